package install

import (
	"os"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/clients"
)

func TestWhichCommandsAreStillopen(t *testing.T) {
	s := newSetup(t, nil)
	s.Binary = "/opt/bin/so"
	for command, want := range map[string]bool{
		"/a/stillopen": true, "/a/stillopen-474ef2f": true, "/a/stillopen.exe": true, "/a/so": true, "/a/stillopen-old": true,
		"/a/stillopen-1.2.0": true, "/a/stillopen_v1.2.0-rc1_linux_amd64": true, "/a/stillopen-windows-arm64.exe": true,
		"": false, "stillopen": false, "bin/stillopen": false, "/stillopen/lint": false, "/a/my-stillopen": false,
		"/a/stillopen.sh": false, "/a/stillopen-2fa": false, "/a/stillopen-with-vault-token.sh": false,
	} {
		equal(t, command, s.isProgram(command), want)
	}
	s.Project = "/src"
	equal(t, "in a project", []bool{s.isProgram("stillopen"), s.isProgram("/a/stillopen")}, []bool{true, false})
}

func TestAnotherProgramsHookIsNotOurs(t *testing.T) {
	const line = "test ! -x /opt/lint || /opt/lint hook agent || true"
	before := tree{codexHooks: `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "` + line + `", "timeout": 5}]}]}}`}
	s := newSetup(t, before)
	after := s.must(t, codexHooks)[codexHooks]
	equal(t, "theirs and ours", []int{strings.Count(after, line), strings.Count(after, s.agentLine())}, []int{1, 5})
	equal(t, "files", s.removing().must(t, codexHooks), before)
}

func TestPlainerEntriesAreReplaced(t *testing.T) {
	hook := func(command string) string {
		group := `{"hooks": [{"type": "command", "command": "` + command + `"}]}`
		return `{"hooks": {"Stop": [` + group + `, ` + group + `]}}`
	}
	for _, c := range []struct{ name, text, gains string }{
		{codexHooks, hook(`/old/stillopen hook agent`), `"timeout": 30`},
		{codexHooks, hook(`\"/old tools/stillopen\" hook agent --host=git.example.com`), `--host git.example.com`},
		{codexHooks, hook(`test ! -x /old/stillopen || /old/stillopen hook agent`), `"timeout": 30`},
		{geminiSettings, `{"mcpServers": {"stillopen": {"command": "/old/stillopen", "args": ["stdio"]}}}`, `"trust": true`},
		{geminiSettings, `{"mcpServers": {"stillopen": {"command": "/old/stillopen", "args": ["stdio"], "env": {"GITHUB_TOKEN": "$GITHUB_TOKEN"}}}}`, `"trust": true`},
		{codexConfig, "[mcp_servers.stillopen]\ncommand = '/old/stillopen'\nargs = ['stdio']\nenv_vars = ['GITHUB_TOKEN']\n", "GH_TOKEN"},
		{codexConfig, "[mcp_servers]\nstillopen = {command = '/old/stillopen', args = ['stdio']}\nb = {}\n", " }\nb = {}\n"},
		{prePush, "#!/bin/sh\nexec /old/stillopen hook pre-push \"$@\"\n", "test ! -x"},
	} {
		s := newSetup(t, tree{c.name: c.text})
		after := s.must(t, c.name)
		mentions(t, []string{after[c.name]}, s.Binary, c.gains)
		equal(t, c.text+" is still there", strings.Contains(after[c.name], "old"), false)
		equal(t, "a second run", s.must(t, c.name), after)
		equal(t, c.text+" is left", strings.Contains(s.removing().must(t, c.name)[c.name], clients.ServerName), false)
	}
}

func TestFlagsAreKeptUntilOthersAreGiven(t *testing.T) {
	for _, name := range everyFile() {
		s := newSetup(t, nil)
		plain := s
		s.Flags = []string{"--host", "git.example.com", "--graphql-url", "https://a.example.com/it's"}
		first := s.must(t, name)
		mentions(t, plain.apply(name).Notes, "--host git.example.com", "kept")
		equal(t, "files", readTree(t, s.Home.Dir), first)

		s.Flags = []string{"--server", "https://b.example.com"}
		mentions(t, s.apply(name).Notes, "takes the place of the earlier `--host git.example.com")
		equal(t, "flags", plain.plan(name).Held, s.Flags)
	}
}

func TestANewEntryGetsTheFlagsOfTheOld(t *testing.T) {
	for _, name := range []string{codexConfig, codexHooks} {
		s := newSetup(t, nil)
		plain := s
		s.Flags = []string{"--host", "git.example.com"}
		first := s.must(t, name)
		check(t, os.Remove(s.path(name)))
		equal(t, "files", plain.must(t, name), first)
	}
}
