package install

import (
	"context"
	"encoding/json"
	"os"
	"testing"
)

// inspect judges the client that a file belongs to, with no claude on PATH. It fails if that changes a file.
func (s Setup) inspect(t *testing.T, name string) Inspection {
	t.Helper()
	before := readTree(t, s.Home)
	found := s.Inspect(func(s Setup) Report {
		if name == claudeSettings {
			return s.Claude(context.Background(), "")
		}
		return s.apply(name)
	})
	equal(t, "files", readTree(t, s.Home), before)
	return found
}

func (s Setup) expect(t *testing.T, name string, standing Standing, flags ...string) {
	t.Helper()
	found := s.inspect(t, name)
	check(t, found.Errors...)
	equal(t, name+"'s standing", found.Standing, standing)
	equal(t, name+"'s flags", found.Flags, flags)
}

// addClaudesServer does what "claude mcp add" would.
func (s Setup) addClaudesServer(t *testing.T) {
	state, err := json.Marshal(map[string]any{"mcpServers": map[string]any{serverName: s.server()}})
	check(t, err)
	tree{".claude.json": string(state)}.write(t, s.Home)
}

func TestAClientIsJudgedWithTheFlagsThatItHolds(t *testing.T) {
	for _, name := range everyFile() {
		s := newSetup(t, nil)
		s.expect(t, name, NotSetUp)

		earlier := s
		earlier.Flags = []string{"--host", "git.example.com", "--server", "https://mcp.example.com/it's?a&b"}
		earlier.must(t, name)
		earlier.addClaudesServer(t)
		s.expect(t, name, SetUp, earlier.Flags...)

		s.Binary = "/new/stillopen"
		s.expect(t, name, OutOfDate, earlier.Flags...)
	}
}

func TestAClientThatLacksAPartIsOutOfDate(t *testing.T) {
	for _, name := range []string{codexConfig, codexHooks} {
		s := newSetup(t, nil)
		s.must(t, name)
		check(t, os.Remove(s.path(name)))
		s.expect(t, name, OutOfDate)
	}
	s := newSetup(t, nil)
	s.must(t, claudeSettings)
	s.expect(t, claudeSettings, OutOfDate) // it has no server
}

func TestEntriesThatDisagreeAreOutOfDateAndLoseNoFlag(t *testing.T) {
	s := newSetup(t, nil)
	s.Flags = []string{"--host", "a.example.com"}
	config := s.must(t, codexConfig)[codexConfig]
	s.Flags = []string{"--host", "b.example.com", "--server", "https://b.example.com"}
	s.must(t, codexConfig)
	tree{codexConfig: config}.write(t, s.Home)
	s.expect(t, codexConfig, OutOfDate, "--host", "a.example.com", "--server", "https://b.example.com")
}

func TestAnEarlierReleasesClientsAreOutOfDate(t *testing.T) {
	eachRelease(t, func(t *testing.T, s Setup) {
		s.addClaudesServer(t)
		s.expect(t, prePush, SetUp, s.Flags...)
		for _, name := range []string{claudeSettings, codexConfig, geminiSettings} {
			s.expect(t, name, OutOfDate, s.Flags...)
			s.must(t, name)
			s.expect(t, name, SetUp, s.Flags...)
		}
		s.Variables = append(s.Variables, "STILLOPEN_SERVER")
		s.expect(t, codexConfig, OutOfDate, s.Flags...)
		s.expect(t, geminiSettings, OutOfDate, s.Flags...)
	})
}

func TestTheUsersOwnEntryIsSetUp(t *testing.T) {
	const script = "#!/bin/sh\nstillopen hook pre-push \"$@\" || exit\nmake test\n"
	for name, text := range map[string]string{
		claudeSettings: `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "with-token stillopen hook agent"}]}]}}`,
		codexConfig:    "[mcp_servers.stillopen]\nurl = 'https://mcp.example.com/mcp'\n",
		prePush:        script,
	} {
		s := newSetup(t, tree{name: text})
		s.expect(t, name, SetUp)
		s.must(t, name)
		s.addClaudesServer(t)
		s.expect(t, name, SetUp)
	}

	s := newSetup(t, tree{prePush: "#!/bin/sh\nmake test\n", ".husky/pre-push": script})
	s.expect(t, prePush, NotSetUp)
	check(t, os.Remove(s.path(prePush)))
	s.must(t, prePush) // which core.hooksPath then hides
	for hooksPath, want := range map[string]Standing{s.path(".husky/_"): SetUp, s.path("empty"): NotSetUp, os.DevNull: NotSetUp} {
		equal(t, hooksPath, s.Inspect(func(s Setup) Report { return s.Git(s.path("hooks"), hooksPath) }).Standing, want)
	}
}

func TestAFileThatCannotBeReadIsNamedAndOutOfDate(t *testing.T) {
	for name, files := range map[string]tree{
		claudeSettings: {claudeSettings: "{"}, codexConfig: {codexConfig: "a ="}, codexHooks: {codexHooks: "[]"},
		geminiSettings: {geminiSettings + "/inside": ""}, prePush: {prePush + "/inside": ""},
	} {
		s := newSetup(t, files)
		found := s.inspect(t, name)
		mentions(t, found.Errors, s.path(name))
		equal(t, name, found.Standing, OutOfDate)
	}
	s := newSetup(t, tree{".husky/pre-push/inside": ""})
	mentions(t, s.Inspect(func(s Setup) Report { return s.Git(s.path("hooks"), s.path(".husky")) }).Errors, s.path(".husky/pre-push"))
}

func TestAReadOnlyFileIsJudgedAsAnyOther(t *testing.T) {
	s := newSetup(t, tree{geminiSettings: "{}"})
	check(t, os.Chmod(s.path(geminiSettings), 0o444))
	s.expect(t, geminiSettings, NotSetUp)

	check(t, os.Chmod(s.path(geminiSettings), 0o644))
	s.must(t, geminiSettings)
	check(t, os.Chmod(s.path(geminiSettings), 0o444))
	s.expect(t, geminiSettings, SetUp)
	s.Binary = "/new/stillopen"
	s.expect(t, geminiSettings, OutOfDate)
}
