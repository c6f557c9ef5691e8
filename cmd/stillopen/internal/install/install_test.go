package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func everyFile() []string {
	return []string{claudeSettings, codexConfig, codexHooks, geminiSettings, prePush}
}

func TestANewHomeIsLeftWithNoFiles(t *testing.T) {
	for _, name := range everyFile() {
		s := newSetup(t, nil)
		dry := s
		dry.DryRun = true
		planned := dry.apply(name)
		entries, err := os.ReadDir(s.Home)
		check(t, err)
		equal(t, "entries after a dry run", len(entries), 0)
		equal(t, "report", s.apply(name).Files, planned.Files)
		equal(t, "asks for trust", strings.Contains(strings.Join(planned.Notes, ""), "/hooks"), false)
		equal(t, "outcome", planned.Files[0].Outcome, Created)

		dry.Remove = true
		equal(t, name+" is there", dry.must(t, name)[name] != "", true)
		equal(t, "files", s.removing().must(t, name), tree{})
	}
}

func TestEntriesFollowTheFilesLayout(t *testing.T) {
	s := newSetup(t, tree{
		claudeSettings: "{\n\t\"permissions\": {\"allow\": []} // none yet\n}\n",
		codexConfig:    "model = 'm'\n",
	})
	s.Binary, s.Flags = "/Mona's/stillopen", []string{"--host", "git.example.com"}
	want := `{
	"permissions": {"allow": ["mcp__stillopen__list_pull_requests"]}, // none yet
	"hooks": {
		"SessionStart": [
			{
				"hooks": [
					{
						"type": "command",
						"command": "test ! -x '/Mona'\\''s/stillopen' || '/Mona'\\''s/stillopen' hook agent --host git.example.com || true",
						"timeout": 30
					}
				]
			}
		],
		"UserPromptSubmit": [
`
	equal(t, claudeSettings, s.must(t, claudeSettings)[claudeSettings][:len(want)], want)
	equal(t, codexConfig, s.must(t, codexConfig)[codexConfig], `model = 'm'

[mcp_servers.stillopen]
command = "/Mona's/stillopen"
args = ["stdio", "--host", "git.example.com"]
env_vars = ["GH_TOKEN", "GITHUB_TOKEN"]
`)
}

func TestAFileThatCannotBeParsedIsLeftAlone(t *testing.T) {
	for _, c := range []struct{ name, text, says string }{
		{geminiSettings, "{\n\"ui\": ", "not valid JSON at line 3"},
		{geminiSettings, "\xff\xfe{\x00}\x00", "not valid JSON"},
		{geminiSettings, "[]", "does not hold a JSON object"},
		{geminiSettings, `{"hooks": []}`, `"hooks" is not an object`}, // after the server went in
		{geminiSettings, `{"mcpServers": null}`, `"mcpServers" is not an object`},
		{claudeSettings, `{"permissions": {"allow": "all"}}`, `"permissions.allow" is not an array`},
		{codexHooks, `{"hooks": {"Stop": {}}}`, `"hooks.Stop" is not an array`},
		{codexConfig, "a = 1\nb = \n", "not valid TOML (line 2"},
		{codexConfig, "a = 1\na = 2\n", "not valid TOML"},
		{codexConfig, "[[mcp_servers]]\n", `"mcp_servers" is not a table`},
	} {
		s := newSetup(t, tree{c.name: c.text})
		mentions(t, s.apply(c.name).Errors, s.path(c.name), c.says)
		equal(t, c.name, readTree(t, s.Home)[c.name], c.text)
	}
}

func TestAServerOfTheUsersIsLeftAlone(t *testing.T) {
	const table = "[mcp_servers.stillopen]\ncommand = \"/old/stillopen\"\n"
	entry := func(members string) string { return `{"mcpServers": {"stillopen": {` + members + `}}}` }
	const like = `"command": "/old/stillopen", "trust": true, `
	for name, texts := range map[string][]string{
		geminiSettings: {
			entry(`"type": "http", "url": "https://mcp.example.com/mcp"`),
			entry(`"command": "/bin/stillopen-with-token.sh", "args": ["stdio"]`),
			entry(`"command": "/bin/with-token", "trust": true, "args": ["stdio"]`),
			entry(`"command": "/old/stillopen", "trust": false, "args": ["stdio"]`),
			entry(like + `"args": []`),
			entry(like + `"args": ["stdio", "--repo", "acme/board"]`),
			entry(like + `"args": ["stdio"], "env": {"GH_TOKEN": "$WORK_TOKEN"}`),
			entry(like + `"args": ["stdio"], "cwd": "/src"`),
			entry(like + `"args": ["stdio"] /* why */`),
			`{"mcpServers": {"stillopen": /* why */ {` + like + `"args": ["stdio"]}}}`,
			`{"mcpServers": {"stillopen": null}}`,
		},
		codexConfig: {
			"[mcp_servers.stillopen]\n",
			"[mcp_servers.stillopen]\nurl = 'https://mcp.example.com/mcp'\n",
			table + "args = ['stdio']\nenabled = false\n",
			table + "args = ['stdio']\nenv_vars = ['WORK_TOKEN']\n",
			table + "# why\nargs = ['stdio']\n",
			table + "args = ['stdio']\n[mcp_servers.stillopen.env]\nGH_HOST = 'git.example.com'\n",
			"[mcp_servers]\nstillopen = {command = '/old/stillopen', args = ['stdio'], cwd = '/src'}\n",
			"mcp_servers.stillopen.command = '/old/stillopen'\nmodel = 'm'\nmcp_servers.stillopen.args = ['stdio']\n",
		},
	} {
		for _, text := range texts {
			s := newSetup(t, tree{name: text})
			for _, s := range []Setup{s, s.removing()} {
				report := s.apply(name)
				check(t, report.Errors...)
				mentions(t, report.Notes[:min(1, len(report.Notes))], "The server stillopen", s.path(name), "left alone")
			}
			equal(t, "files", readTree(t, s.Home), tree{name: text})
		}
	}
}

func TestAHookOfTheUsersIsNotDoubled(t *testing.T) {
	for _, handler := range []string{
		`{"type": "command", "command": "/bin/stillopen-with-token.sh hook agent"}`,
		`{"type": "command", "command": "test ! -x /bin/vpn || /old/stillopen hook agent"}`,
		`{"type": "command", "command": "GH_TOKEN=$(pass gh) stillopen hook agent"}`,
		`{"type": "command", "command": "test ! -x /old/stillopen || /old/stillopen hook agent || true", "statusMessage": "Checking"}`,
	} {
		text := `{"hooks": {"Stop": [{"hooks": [` + handler + `]}]}}`
		s := newSetup(t, tree{claudeSettings: text})
		mentions(t, s.apply(claudeSettings).Notes, "hook for Stop", "left alone")
		equal(t, "hooks", strings.Count(readTree(t, s.Home)[claudeSettings], "hook agent"), 4)
		equal(t, "files", s.removing().must(t, claudeSettings), tree{claudeSettings: text})
	}
}

func TestWhatWasAddedAfterSetupStays(t *testing.T) {
	const ours = `{"type": "command", "command": "test ! -x /old/stillopen || /old/stillopen hook agent || true", "timeout": 90}`
	for with, without := range map[string]string{
		`[{"hooks": [OURS, 1]}]`:                `[{"hooks": [ 1]}]`,
		`[{"matcher": "", "hooks": [OURS]}]`:    `[{"matcher": "", "hooks": []}]`,
		`[{"hooks": [OURS]},{"hooks": [OURS]}]`: `[]`,
		"[\n// why\n{\"hooks\": [OURS]}\n]":     "[\n// why\n]",
	} {
		wrap := func(groups string) string {
			return `{"hooks": {"Stop": ` + strings.ReplaceAll(groups, "OURS", ours) + `}}`
		}
		s := newSetup(t, tree{codexHooks: wrap(with)})
		moved, _, _ := strings.Cut(s.must(t, codexHooks)[codexHooks], "SessionStart")
		mentions(t, []string{moved}, s.Binary, `"timeout": 90`)
		equal(t, "files", s.removing().must(t, codexHooks), tree{codexHooks: wrap(without)})
	}

	const trust = "\n[hooks.state.a]\ntrusted_hash = 'b'\n"
	s := newSetup(t, tree{codexConfig: "a = 1\n"})
	tree{codexConfig: s.must(t, codexConfig)[codexConfig] + trust}.write(t, s.Home)
	equal(t, "files", s.removing().must(t, codexConfig), tree{codexConfig: "a = 1\n" + trust})
}

func TestAFileThatAClientLaidOutAfreshIsStillKnown(t *testing.T) {
	s := newSetup(t, tree{geminiSettings: `{"theme": "dark"}`})
	var text bytes.Buffer
	check(t, json.Indent(&text, []byte(s.must(t, geminiSettings)[geminiSettings]), "", "    "))
	tree{geminiSettings: text.String()}.write(t, s.Home)
	equal(t, "outcome", s.apply(geminiSettings).Files[0].Outcome, Unchanged)
	equal(t, "files", s.removing().must(t, geminiSettings), tree{geminiSettings: "{\n    \"theme\": \"dark\"\n}"})
}

func TestOfARepeatedKeyTheLastIsEdited(t *testing.T) {
	s := newSetup(t, tree{codexHooks: `{"hooks": {}, "hooks": {}}`})
	mentions(t, []string{s.must(t, codexHooks)[codexHooks]}, `{"hooks": {}, "hooks": {"SessionStart"`)
}

func TestALaterVersionUpdatesTheVariablesAndTimeout(t *testing.T) {
	s := newSetup(t, nil)
	s.must(t, geminiSettings)
	s.must(t, codexConfig)
	s.Variables, s.Timeout = append(s.Variables, "GH_NEW"), time.Minute
	s.must(t, geminiSettings)
	files := s.must(t, codexConfig)
	equal(t, "Gemini's entries", strings.Count(files[geminiSettings], `"GH_NEW": "${GH_NEW:-}"`), 4)
	equal(t, "Gemini's timeouts", strings.Count(files[geminiSettings], `"timeout": 60000,`), 3)
	mentions(t, []string{files[codexConfig]}, `"GH_NEW"]`)
}

func TestEachClientGetsItsEvents(t *testing.T) {
	for name, want := range map[string][]string{
		claudeSettings: {"SessionStart", "Stop", "SubagentStop", "UserPromptSubmit"},
		codexHooks:     {"SessionStart", "Stop", "SubagentStop", "UserPromptSubmit"},
		geminiSettings: {"AfterAgent", "BeforeAgent", "SessionStart"},
	} {
		hooks := settingsOf(t, name, newSetup(t, nil).must(t, name)[name])["hooks"].(map[string]any)
		equal(t, name, slices.Sorted(maps.Keys(hooks)), want)
	}
}

func TestCodexsWarningOfHooksInTwoFilesIsExplained(t *testing.T) {
	const trust = "[hooks.state.a]\ntrusted_hash = 'b'\n"
	const hook = "[[hooks.Stop]]\nhooks = [{type = 'command', command = 'say done'}]\n"
	for config, want := range map[string]bool{"": false, "[hooks]\n": false, trust: false, hook: true, trust + hook: true} {
		s := newSetup(t, tree{codexConfig: config})
		equal(t, config, strings.Contains(strings.Join(s.Codex().Notes, ""), "harmless"), want)
		equal(t, "notes on removing", s.removing().Codex().Notes, nil)
	}
}

func TestVariablesMoveTheFiles(t *testing.T) {
	s, dir := newSetup(t, nil), t.TempDir()
	s.Getenv = func(name string) string { return dir + "/" + name }
	var paths []string
	for _, name := range []string{claudeSettings, codexConfig, geminiSettings} {
		for _, f := range s.apply(name).Files {
			paths = append(paths, strings.TrimPrefix(f.Path, dir))
		}
	}
	equal(t, "paths", paths, []string{
		"/CLAUDE_CONFIG_DIR/settings.json", "/CLAUDE_CONFIG_DIR/.claude.json",
		"/CODEX_HOME/config.toml", "/CODEX_HOME/hooks.json", "/GEMINI_CLI_HOME/.gemini/settings.json",
	})
	equal(t, "the home", readTree(t, s.Home), tree{})
}

func TestSomeoneElsesPushHookIsLeftAlone(t *testing.T) {
	s := newSetup(t, nil)
	ours, line := s.must(t, prePush)[prePush], s.line(pushLine)
	for text, says := range map[string]string{
		"#!/bin/sh\nmake test\n": line, "": line, ours + "make test\n": "has a line",
		"#!/bin/sh\nexec /src/stillopen/lint hook pre-push \"$@\"\n":   line,
		"## stillopen hook pre-push\ntrue # stillopen hook pre-push\n": line,
		strings.ReplaceAll(ours, s.Binary, "/opt/lint"):                line,
	} {
		tree{prePush: text}.write(t, s.Home)
		mentions(t, s.apply(prePush).Notes, says)
		equal(t, "files", s.removing().must(t, prePush), tree{prePush: text})
	}

	check(t, os.Remove(s.path(prePush)))
	mentions(t, s.Git(s.path("hooks"), s.path(".husky")).Notes, "core.hooksPath", line)
	mentions(t, s.Git(s.path("hooks"), os.DevNull).Notes, "turns git's hooks off", line)
	check(t, os.Symlink("../shared", s.path(prePush)))
	mentions(t, s.apply(prePush).Notes, line)
	check(t, os.RemoveAll(s.path("hooks")), os.Symlink(".", s.path("hooks")))
	mentions(t, s.apply(prePush).Notes, line)
	equal(t, "files", readTree(t, s.Home), tree{})
}

func TestOurPushHookIsMadeExecutableAgain(t *testing.T) {
	s := newSetup(t, nil)
	s.must(t, prePush)
	check(t, os.Chmod(s.path(prePush), 0o644))
	equal(t, "outcome", s.apply(prePush).Files[0].Outcome, Changed)
	_, err := exec.LookPath(s.path(prePush))
	check(t, err)
}

func TestACommentAfterCodexsEntryKeepsItsOwnLine(t *testing.T) {
	s := newSetup(t, tree{codexConfig: "a = 1"})
	tree{codexConfig: s.must(t, codexConfig)[codexConfig] + " # why\n"}.write(t, s.Home)
	equal(t, "files", s.removing().must(t, codexConfig), tree{codexConfig: "a = 1\n\n# why\n"})
}

func TestLinesInTheShell(t *testing.T) {
	s := newSetup(t, nil)
	s.Binary, s.Flags = s.path(`it's "$HOME" \ %s`+"`id`\n*"), []string{"--graphql-url", "http://[::1]/a&b"}
	s.must(t, prePush)
	sh := func(args ...string) (string, int) {
		out, err := exec.CommandContext(t.Context(), "sh", args...).CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			return string(out), exit.ExitCode()
		}
		check(t, err)
		return string(out), 0
	}
	expect := func(agentSays, pushSays string, pushStatus int) {
		t.Helper()
		out, status := sh("-c", s.line(agentLine))
		equal(t, "agent", []any{out, status}, []any{agentSays, 0})
		out, status = sh("-c", `"$0" origin "a b"`, s.path(prePush))
		equal(t, "push", []any{out, status}, []any{pushSays, pushStatus})
	}
	expect("", "", 0) // with no binary
	check(t, os.WriteFile(s.Binary, []byte("#!/bin/sh\nprintf '%s;' \"$@\"; exit 2"), 0o755))
	expect("hook;agent;--graphql-url;http://[::1]/a&b;", "hook;pre-push;--graphql-url;http://[::1]/a&b;origin;a b;", 2)

	s.Binary = filepath.Join("/new", filepath.Base(s.Binary))
	equal(t, "files", s.must(t, prePush)[prePush], s.line(pushScript))
}
