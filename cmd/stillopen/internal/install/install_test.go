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
	return []string{claudeSettings, codexConfig, codexHooks, geminiSettings, copilotHooks, cursorHooks, prePush}
}

func TestANewHomeIsLeftWithNoFiles(t *testing.T) {
	for _, name := range everyFile() {
		s := newSetup(t, nil)
		planned := s.plan(name)
		entries, err := os.ReadDir(s.Home.Dir)
		check(t, err)
		equal(t, "entries after planning", len(entries), 0)
		equal(t, "outcome", planned.outcomes()[0], Created)
		equal(t, name+" is there", s.must(t, name)[name] != "", true)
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
						"command": "test ! -x '/Mona'\"'\"'s/stillopen' || '/Mona'\"'\"'s/stillopen' hook agent --host git.example.com || true",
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
		{geminiSettings, "\xff\xfe{\x00}\x00", "not UTF-8"},
		{geminiSettings, "[]", "does not hold a JSON object"},
		{geminiSettings, `{"hooks": []}`, `"hooks" is not an object`},
		{geminiSettings, `{"mcpServers": null}`, `"mcpServers" is not an object`}, // after the hooks went in
		{claudeSettings, `{"permissions": {"allow": "all"}}`, `"permissions.allow" is not an array`},
		{codexHooks, `{"hooks": {"Stop": {}}}`, `"hooks.Stop" is not an array`},
		{codexConfig, "a = 1\nb = \n", "not valid TOML (line 2"},
		{codexConfig, "a = 1\na = 2\n", "not valid TOML"},
		{codexConfig, "[[mcp_servers]]\n", `"mcp_servers" is not a table`},
	} {
		s := newSetup(t, tree{c.name: c.text})
		mentions(t, s.apply(c.name).errors(), s.path(c.name), c.says)
		equal(t, c.name, readTree(t, s.Home.Dir)[c.name], c.text)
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
			entry(`"command": "stillopen", "trust": true, "args": ["stdio"]`),
			entry(like + `"args": ["stdio", "--host"]`),
			entry(like + `"args": ["stdio"], "env": {"WORK": "$WORK"}`),
			entry(like + `"args": ["stdio"], "tools": ["*"]`),
			`{"mcpServers": {"stillopen-work": {` + like + `"args": ["stdio"]}}}`,
			`{"mcpServers": {"stillopen2": {"command": "docker", "args": ["run", "-i", "acme/stillopen:1", "stdio"]}}}`,
		},
		copilotServers: {
			entry(`"type": "local", "command": "/old/stillopen", "args": ["stdio"], "tools": []`),
			entry(`"type": "sse", "command": "/old/stillopen", "args": ["stdio"]`),
			entry(`"command": "/old/stillopen", "args": ["stdio"], "env": {"GH_TOKEN": "${GH_TOKEN}"}`),
			entry(`"command": "/old/stillopen", "args": ["stdio"], "env": {"STILLOPEN_REPO": "${STILLOPEN_REPO}"}`),
		},
		codexConfig: {
			"[mcp_servers.stillopen]\n",
			"[mcp_servers.stillopen]\ncommand = 'stillopen'\nargs = ['stdio']\n",
			"[mcp_servers.stillopen_work]\ncommand = 'sh'\nargs = ['-c', 'stillopen stdio']\n",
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
				check(t, report.errors()...)
				mentions(t, report.Notes[:min(1, len(report.Notes))], "The server stillopen", s.path(name), "left alone")
			}
			equal(t, "files", readTree(t, s.Home.Dir), tree{name: text})
		}
	}
}

func TestAHookOfTheUsersIsNotDoubled(t *testing.T) {
	for _, handler := range []string{
		`{"type": "command", "command": "/bin/stillopen-with-token.sh hook agent"}`,
		`{"type": "command", "command": "test ! -x /bin/vpn || /old/stillopen hook agent"}`,
		`{"type": "command", "command": "stillopen hook agent"}`,
		`{"type": "command", "command": "/old/stillopen hook agent --repo acme/board"}`,
		`{"type": "command", "command": "/old/stillopen hook agent --host $HOST"}`,
		`{"type": "command", "command": "/old/stillopen hook agent --host \"$HOST\""}`,
		`{"type": "command", "command": "/old/stillopen hook agent 2>>/tmp/log"}`,
		`{"type": "command", "command": "/old/stillopen hook agent", "env": {"GH_TOKEN": "$GH_TOKEN"}}`,
		`{"type": "command", "command": "GH_TOKEN=$(pass gh) stillopen hook agent"}`,
		`{"type": "command", "command": "test ! -x /old/stillopen || /old/stillopen hook agent || true", "statusMessage": "Checking"}`,
	} {
		text := `{"hooks": {"Stop": [{"hooks": [` + handler + `]}]}}`
		s := newSetup(t, tree{claudeSettings: text})
		mentions(t, s.apply(claudeSettings).Notes, "hook for Stop", "left alone")
		equal(t, "hooks", strings.Count(readTree(t, s.Home.Dir)[claudeSettings], "hook agent"), 5)
		equal(t, "files", s.removing().must(t, claudeSettings), tree{claudeSettings: text})
	}
}

func TestAHookOfTheUsersElsewhereIsNotDoubled(t *testing.T) {
	const hook = `[{"matcher": "Bash", "hooks": [{"type": "command", "command": "/old/stillopen hook agent"}]}]`
	for _, c := range []struct {
		name, text, written, lacks string
		ours                       int
	}{
		{claudeSettings, `{"hooks": {"PostToolUse": ` + hook + `}}`, claudeSettings, "PostToolBatch", 4},
		{codexHooks, `{"hooks": {"PostToolUse": ` + hook + `}}`, codexHooks, `"PostToolUse": [` + "\n", 4},
		{codexConfig, "[[hooks.Stop]]\nhooks = [{type = 'command', command = 'stillopen hook agent'}]\n", codexHooks, `"Stop"`, 4},
		{".copilot/hooks/mine.json", `{"hooks": {"Stop": [{"bash": "/old/stillopen hook agent --client copilot"}]}}`, copilotHooks, `"Stop"`, 3},
	} {
		s := newSetup(t, tree{c.name: c.text})
		written := s.must(t, c.name)[c.written]
		equal(t, "hooks of ours", strings.Count(written, s.Binary+" hook agent"), c.ours)
		equal(t, written, strings.Contains(written, c.lacks), false)
		mentions(t, s.removing().apply(c.name).Notes, s.path(c.name), "left alone")
		equal(t, "files", readTree(t, s.Home.Dir), tree{c.name: c.text})
	}
}

func TestWhatWasAddedAfterSetupStays(t *testing.T) {
	const ours = `{"type": "command", "command": "test ! -x /old/stillopen || /old/stillopen hook agent || true", "timeout": 90.0}`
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
	for before, after := range map[string]string{"a = 1\n": "a = 1\n" + trust, "": trust[1:]} {
		s := newSetup(t, nil)
		if before != "" {
			tree{codexConfig: before}.write(t, s.Home.Dir)
		}
		tree{codexConfig: s.must(t, codexConfig)[codexConfig] + trust}.write(t, s.Home.Dir)
		equal(t, "files", s.removing().must(t, codexConfig), tree{codexConfig: after})
	}
}

func TestAFileThatAClientLaidOutAfreshIsStillKnown(t *testing.T) {
	s := newSetup(t, tree{geminiSettings: `{"theme": "dark"}`})
	var text bytes.Buffer
	check(t, json.Indent(&text, []byte(s.must(t, geminiSettings)[geminiSettings]), "", "    "))
	tree{geminiSettings: text.String()}.write(t, s.Home.Dir)
	equal(t, "outcome", s.apply(geminiSettings).outcomes()[0], Unchanged)
	equal(t, "files", s.removing().must(t, geminiSettings), tree{geminiSettings: "{\n    \"theme\": \"dark\"\n}"})
}

func TestOfARepeatedKeyTheLastIsEdited(t *testing.T) {
	s := newSetup(t, tree{codexHooks: `{"hooks": {}, "hooks": {}}`})
	mentions(t, []string{s.must(t, codexHooks)[codexHooks]}, `{"hooks": {}, "hooks": {"SessionStart"`)

	s = newSetup(t, nil)
	pasted := strings.Replace(s.must(t, codexHooks)[codexHooks], `"SubagentStop"`, `"Stop": [], "SubagentStop"`, 1)
	tree{codexHooks: pasted}.write(t, s.Home.Dir)
	equal(t, "with our Stop hidden by a second", s.plan(codexHooks).Standing(), OutOfDate)
}

func TestALaterVersionUpdatesTheVariablesAndTimeout(t *testing.T) {
	s := newSetup(t, nil)
	earlier := s
	earlier.Variables = []string{"GH_TOKEN", "STILLOPEN_GONE"}
	earlier.must(t, geminiSettings)
	earlier.must(t, codexConfig)
	s.Variables, s.Timeout = append(s.Variables, "GH_NEW"), time.Minute
	s.must(t, geminiSettings)
	files := s.must(t, codexConfig)
	equal(t, "Gemini's entries", strings.Count(files[geminiSettings], `"GH_NEW": "${GH_NEW:-}"`), 5)
	equal(t, "Gemini's timeouts", strings.Count(files[geminiSettings], `"timeout": 60000,`), 4)
	mentions(t, []string{files[codexConfig]}, `"GH_NEW"]`)
}

func TestEachClientGetsItsEvents(t *testing.T) {
	for name, want := range map[string][]string{
		claudeSettings: {"PostToolBatch", "SessionStart", "Stop", "SubagentStop", "UserPromptSubmit"},
		codexHooks:     {"PostToolUse", "SessionStart", "Stop", "SubagentStop", "UserPromptSubmit"},
		geminiSettings: {"AfterAgent", "AfterTool", "BeforeAgent", "SessionStart"},
		copilotHooks:   {"PostToolUse", "SessionStart", "Stop", "UserPromptSubmit"},
		cursorHooks:    {"afterAgentResponse", "beforeSubmitPrompt", "postToolUse", "sessionStart", "stop"},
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
		equal(t, config, strings.Contains(strings.Join(s.apply(codexConfig).Notes, ""), "harmless"), want)
		equal(t, "notes on removing", s.removing().apply(codexConfig).Notes, nil)
	}
}

func TestVariablesMoveTheFiles(t *testing.T) {
	s, dir := newSetup(t, nil), t.TempDir()
	s.Home.Getenv = func(name string) string { return dir + "/" + name }
	var paths []string
	for _, name := range []string{claudeSettings, codexConfig, geminiSettings, copilotHooks} {
		for _, c := range s.apply(name).Changes {
			paths = append(paths, strings.TrimPrefix(c.Path, dir))
		}
	}
	equal(t, "paths", paths, []string{
		"/CLAUDE_CONFIG_DIR/settings.json", "/CLAUDE_CONFIG_DIR/.claude.json",
		"/CODEX_HOME/hooks.json", "/CODEX_HOME/config.toml", "/GEMINI_CLI_HOME/.gemini/settings.json",
		"/COPILOT_HOME/hooks/stillopen.json", "/COPILOT_HOME/mcp-config.json",
	})
	equal(t, "the home", readTree(t, s.Home.Dir), tree{})
}

func TestCopilotAndCursorGetOnlyWhatTheyDocument(t *testing.T) {
	s := newSetup(t, nil)
	s.Flags = []string{"--server", "https://a"}
	s.Variables = append(s.Variables, "GH_HOST")
	s.must(t, copilotHooks)
	files := s.must(t, cursorHooks)
	const line = "test ! -x /opt/bin/stillopen || /opt/bin/stillopen hook agent --client "
	const server = `{"mcpServers":{"stillopen":{"args":["stdio","--server","https://a"],"command":"/opt/bin/stillopen",`
	for name, want := range map[string]string{
		copilotHooks:   `"UserPromptSubmit":[{"bash":"` + line + `copilot --server https://a || true","timeoutSec":30,"type":"command"}]},"version":1}`,
		cursorHooks:    `"stop":[{"command":"` + line + `cursor --server https://a","timeout":30}]},"version":1}`,
		copilotServers: server + `"tools":["*"],"type":"local"}}}`,
		cursorServers:  server + `"env":{"GH_TOKEN":"${env:GH_TOKEN}","GITHUB_TOKEN":"${env:GITHUB_TOKEN}"}}}}`,
	} {
		mentions(t, []string{marshal(settingsOf(t, name, files[name]))}, want)
	}

	equal(t, "has //", strings.Contains(files[cursorHooks], "//"), false)
	tree{cursorHooks: strings.ReplaceAll(files[cursorHooks], `\/`, "/")}.write(t, s.Home.Dir)
	equal(t, "after a formatter has brought // back", s.must(t, cursorHooks), files)
}

func TestCursorsVersionStaysWithTheUsersHooks(t *testing.T) {
	for _, text := range []string{`{"version": 1}`, `{"version": 1, "hooks": {}}`, "{\n  \"version\": 1,\n  \"hooks\": {\"stop\": [{}]}\n}\n"} {
		s := newSetup(t, tree{cursorHooks: text})
		equal(t, "versions", strings.Count(s.must(t, cursorHooks)[cursorHooks], "version"), 1)
		equal(t, "files", s.removing().must(t, cursorHooks), tree{cursorHooks: text})
	}
}

func TestOnWindowsOnlyAClientWithShGetsHooks(t *testing.T) {
	for name, want := range map[string]bool{claudeSettings: true, codexHooks: false, geminiSettings: false, cursorHooks: false} {
		s := newSetup(t, nil)
		s.Windows = true
		equal(t, name, strings.Contains(s.must(t, name)[name], "hook agent"), want)
		equal(t, name+" is explained", strings.Contains(strings.Join(s.plan(name).Notes, ""), "Windows"), !want)
	}
}

func TestAProjectsEntries(t *testing.T) {
	for _, name := range []string{claudeSettings, codexConfig, geminiSettings, copilotHooks, cursorHooks} {
		s := newSetup(t, nil)
		s.Project = t.TempDir()
		equal(t, "the home", s.must(t, name), tree{})
		files := readTree(t, s.Project)
		for path, text := range files {
			equal(t, path+" has a path", strings.Contains(text, "/opt"), false)
			info, err := os.Stat(filepath.Join(s.Project, path))
			check(t, err)
			equal(t, path+"'s mode", info.Mode(), 0o644)
		}
		s.Binary = "/another/machine/stillopen"
		equal(t, "standing", s.plan(name).Standing(), SetUp)
		s.removing().must(t, name)
		equal(t, "after removing", readTree(t, s.Project), tree{})
	}
}

func TestAProjectsLinkCannotLeadIntoTheHome(t *testing.T) {
	s := newSetup(t, tree{geminiSettings: "{}"})
	s.Project = t.TempDir()
	check(t, os.Symlink(s.path(".gemini"), filepath.Join(s.Project, ".gemini")))
	mentions(t, s.apply(geminiSettings).errors(), "leaving the clone")
	equal(t, "the home", readTree(t, s.Home.Dir), tree{geminiSettings: "{}"})
}

func TestAProjectsLinkCannotLeaveThroughAFolderThatSetupMakes(t *testing.T) {
	s := newSetup(t, nil)
	s.Project = s.path("clone")
	check(t, os.Mkdir(s.Project, 0o755), os.Symlink(".claude/../../outside.json", s.path("clone/.mcp.json")))
	mentions(t, s.apply(claudeSettings).errors(), "leads to no file")
	equal(t, "outside.json", readTree(t, s.Home.Dir)["outside.json"], "")
}

func TestClientsThatShareAFileOfServersShareAnEntry(t *testing.T) {
	before := tree{".mcp.json": `{"mcpServers": {}}`}
	s := newSetup(t, before)
	s.Project = s.Home.Dir
	for _, dir := range []string{".cursor", ".github"} {
		check(t, os.Mkdir(s.path(dir), 0o755), os.Symlink("../.mcp.json", s.path(dir+"/mcp.json")))
	}
	sharers := []string{claudeSettings, copilotHooks, cursorHooks}
	first := s.must(t, claudeSettings)[".mcp.json"]
	for _, name := range sharers {
		equal(t, ".mcp.json after "+name, s.must(t, name)[".mcp.json"], first)
	}
	for _, name := range sharers {
		s.removing().must(t, name)
	}
	equal(t, "files", readTree(t, s.Home.Dir), before)
}

func TestATableThatCannotBeAddedIsPrinted(t *testing.T) {
	const config = "mcp_servers = { docs = { command = 'docs' } }\n"
	s := newSetup(t, tree{codexConfig: config})
	errs := s.apply(codexConfig).errors()
	mentions(t, errs, s.path(codexConfig), "yourself")
	equal(t, codexConfig, readTree(t, s.Home.Dir)[codexConfig], config)

	_, printed, _ := strings.Cut(errs[0].Error(), "\n")
	tree{codexConfig: strings.Replace(config, "{", "{"+printed+",", 1)}.write(t, s.Home.Dir)
	equal(t, "standing", s.plan(codexConfig).Standing(), SetUp)
}

func TestACommentAfterCodexsEntryKeepsItsOwnLine(t *testing.T) {
	s := newSetup(t, tree{codexConfig: "a = 1"})
	tree{codexConfig: s.must(t, codexConfig)[codexConfig] + " # why\n"}.write(t, s.Home.Dir)
	equal(t, "files", s.removing().must(t, codexConfig), tree{codexConfig: "a = 1\n\n# why\n"})
}

func TestLinesRunInTheShell(t *testing.T) {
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
		out, status := sh("-c", s.agentLine())
		equal(t, "agent", []any{out, status}, []any{agentSays, 0})
		out, status = sh("-c", `"$0" origin "a b"`, s.path(prePush))
		equal(t, "push", []any{out, status}, []any{pushSays, pushStatus})
	}
	expect("", "", 0) // with no binary
	check(t, os.WriteFile(s.Binary, []byte("#!/bin/sh\nprintf '%s;' \"$@\"; exit 2"), 0o755))
	expect("hook;agent;--graphql-url;http://[::1]/a&b;", "hook;pre-push;--graphql-url;http://[::1]/a&b;origin;a b;", 2)

	s.Binary = filepath.Join("/new", filepath.Base(s.Binary))
	mentions(t, []string{s.must(t, prePush)[prePush]}, s.pushLine(s.Flags))
}
