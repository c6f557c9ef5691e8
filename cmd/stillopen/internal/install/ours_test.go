package install

import (
	"strings"
	"testing"
)

func TestWhichCommandsAreStillopen(t *testing.T) {
	s := newSetup(t, nil)
	s.Binary = "/opt/bin/so"
	for command, want := range map[string]bool{
		"stillopen": true, "/a/stillopen": true, "/a/stillopen.exe": true, "/a/so": true,
		"/a/stillopen-1.2.0": true, "/a/stillopen_v1.2.0-rc1_linux_amd64": true, "/a/stillopen-windows-arm64.exe": true,
		"": false, "bin/stillopen": false, "/stillopen/lint": false, "/a/my-stillopen": false,
		"/a/stillopen.sh": false, "/a/stillopen-2fa": false, "/a/stillopen-with-vault-token.sh": false,
	} {
		equal(t, command, s.isBinary(command), want)
	}
	equal(t, "removing a bare name", s.removing().isBinary("stillopen"), false)
}

func TestAnotherProgramsHookIsNotOurs(t *testing.T) {
	const line = "test ! -x /opt/lint || /opt/lint hook agent || true"
	before := tree{codexHooks: `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "` + line + `", "timeout": 5}]}]}}`}
	s := newSetup(t, before)
	after := s.must(t, codexHooks)[codexHooks]
	equal(t, "theirs and ours", []int{strings.Count(after, line), strings.Count(after, s.line(agentLine))}, []int{1, 4})
	equal(t, "files", s.removing().must(t, codexHooks), before)
}

func TestPlainerEntriesAreReplaced(t *testing.T) {
	hook := func(command string) string {
		group := `{"hooks": [{"type": "command", "command": "` + command + `"}]}`
		return `{"hooks": {"Stop": [` + group + `, ` + group + `]}}`
	}
	for _, c := range []struct{ name, text, gains string }{
		{codexHooks, hook(`/old/stillopen hook agent`), `"timeout": 30`},
		{codexHooks, hook(`\"/old tools/stillopen\" hook agent --host=old.example.com`), `"timeout": 30`},
		{codexHooks, hook(`test ! -x /old/stillopen || /old/stillopen hook agent`), `"timeout": 30`},
		{geminiSettings, `{"mcpServers": {"stillopen": {"command": "/old/stillopen", "args": ["stdio"]}}}`, `"trust": true`},
		{geminiSettings, `{"mcpServers": {"stillopen": {"command": "stillopen", "args": ["stdio"], "env": {"GITHUB_TOKEN": "$GITHUB_TOKEN"}}}}`, `"trust": true`},
		{codexConfig, "[mcp_servers.stillopen]\ncommand = 'stillopen'\nargs = ['stdio']\nenv_vars = ['GITHUB_TOKEN']\n", "GH_TOKEN"},
		{codexConfig, "[mcp_servers]\nstillopen = {command = '/old/stillopen', args = ['stdio']}\nb = {}\n", " }\nb = {}\n"},
		{codexConfig, "[mcp_servers]\nstillopen.command = '/old/stillopen'\nstillopen.args = ['stdio']\n", "\nstillopen = {"},
		{codexConfig, "mcp_servers.stillopen.command = '/old/stillopen'\nmcp_servers.stillopen.args = ['stdio']\na = 1\n", "mcp_servers.stillopen = {"},
		{prePush, "#!/bin/sh\nexec /old/stillopen hook pre-push \"$@\"\n", "test ! -x"},
	} {
		s := newSetup(t, tree{c.name: c.text})
		after := s.must(t, c.name)
		mentions(t, []string{after[c.name]}, s.Binary, c.gains)
		equal(t, c.text+" is still there", strings.Contains(after[c.name], "old"), false)
		equal(t, "a second run", s.must(t, c.name), after)
		equal(t, c.text+" is left", strings.Contains(s.removing().must(t, c.name)[c.name], serverName), false)
	}
}

func TestADroppedFlagIsNamed(t *testing.T) {
	for _, name := range everyFile() {
		s := newSetup(t, nil)
		s.Flags = []string{"--host", "git.example.com", "--graphql-url", "https://a.example.com"}
		s.must(t, name)
		s.Flags = []string{"--graphql-url", "https://b.example.com"}
		notes := strings.Join(s.apply(name).Notes, "\n")
		equal(t, notes, []int{strings.Count(notes, "drops"), strings.Count(notes, "`--host git.example.com`")}, []int{1, 1})
	}
}
