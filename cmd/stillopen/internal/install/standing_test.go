package install

import (
	"os"
	"testing"
)

// expect judges the client that a file belongs to as status does: with no flags, and here with no claude on PATH.
func (s Setup) expect(t *testing.T, name string, standing Standing, flags ...string) {
	t.Helper()
	s.Flags = nil
	s.LookPath = programAt("")
	plan := s.plan(name)
	equal(t, name+"'s standing", plan.Standing(), standing)
	equal(t, name+"'s flags", plan.Held, flags)
}

func (s Setup) addClaudesServer(t *testing.T) {
	tree{claudeState: savedByClaude(s.Binary, s.Flags...)}.write(t, s.Home.Dir)
}

func TestAClientIsJudgedWithTheFlagsThatItHolds(t *testing.T) {
	for _, name := range everyFile() {
		s := newSetup(t, nil)
		s.expect(t, name, NotSetUp)

		s.Flags = []string{"--host", "git.example.com", "--server", "https://mcp.example.com/it's?a=b&c"}
		s.must(t, name)
		s.addClaudesServer(t)
		s.expect(t, name, SetUp, s.Flags...)

		s.Binary = "/new/stillopen"
		s.expect(t, name, OutOfDate, s.Flags...)
	}
}

func TestAClientThatLacksAPartIsOutOfDate(t *testing.T) {
	for _, name := range []string{codexConfig, codexHooks, copilotHooks, cursorServers} {
		s := newSetup(t, nil)
		s.must(t, name)
		check(t, os.Remove(s.path(name)))
		s.expect(t, name, OutOfDate)
	}
	s := newSetup(t, nil)
	s.must(t, claudeSettings)
	s.expect(t, claudeSettings, OutOfDate) // it has no server
}

func TestEntriesThatDisagreeEachKeepTheirFlags(t *testing.T) {
	s := newSetup(t, nil)
	s.Flags = []string{"--host", "a.example.com"}
	config := s.must(t, codexConfig)[codexConfig]
	s.Flags = []string{"--server", "https://b.example.com"}
	s.must(t, codexConfig)
	tree{codexConfig: config}.write(t, s.Home.Dir)
	s.expect(t, codexConfig, SetUp, "--host", "a.example.com")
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
		s.Variables = append(s.Variables, "STILLOPEN_NEW")
		s.expect(t, codexConfig, OutOfDate, s.Flags...)
		s.expect(t, geminiSettings, OutOfDate, s.Flags...)
	})
}

func TestTheUsersOwnEntryIsSetUp(t *testing.T) {
	for name, text := range map[string]string{
		claudeSettings: `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "with-token stillopen hook agent"}]}]}}`,
		codexConfig:    "[mcp_servers.stillopen]\nurl = 'https://mcp.example.com/mcp'\n",
	} {
		s := newSetup(t, tree{name: text})
		s.expect(t, name, SetUp)
		s.must(t, name)
		s.addClaudesServer(t)
		s.expect(t, name, SetUp)
	}
}

func TestGitIsSetUpOnlyIfItWouldRunTheHook(t *testing.T) {
	const (
		theirs = "#!/bin/sh\nstillopen hook pre-push \"$@\" || exit\nmake test\n"
		ours   = "#!/bin/sh\n/old/stillopen hook pre-push \"$@\"\n"
		other  = "#!/bin/sh\nmake test\n"
	)
	husky := tree{".husky/pre-push": theirs, ".husky/_/pre-push": other}
	for name, c := range map[string]struct {
		files                 tree
		executable, hooksPath string
		want                  Standing
		says                  string
	}{
		"the user's":                   {tree{prePush: theirs}, prePush, "", SetUp, "already"},
		"the user's, not executable":   {tree{prePush: theirs}, "", "", NotSetUp, "chmod +x"},
		"another":                      {tree{prePush: other}, prePush, "", NotSetUp, "Add this line"},
		"ours, hidden":                 {tree{prePush: ours}, prePush, "empty", NotSetUp, "Add this line"},
		"ours, in a path that is set":  {tree{prePush: ours}, prePush, "hooks", OutOfDate, ""},
		"in a path that is set":        {tree{"team/pre-push": theirs}, "team/pre-push", "team", SetUp, "already"},
		"there, not executable":        {tree{"team/pre-push": theirs}, "", "team", NotSetUp, "chmod +x"},
		"under a file, in a worktree":  {tree{".git": "gitdir: elsewhere"}, "", ".git/hooks", NotSetUp, "Add this line"},
		"husky":                        {husky, ".husky/_/pre-push", ".husky/_", SetUp, "already"},
		"husky, not executable":        {husky, ".husky/pre-push", ".husky/_", NotSetUp, "chmod +x"},
		"husky, in a worktree":         {tree{".husky/pre-push": theirs}, ".husky/pre-push", ".husky/_", NotSetUp, "Run husky"},
		"a folder that is not husky's": {tree{"_/pre-push": theirs}, "_/pre-push", "_", SetUp, "already"},
		"one that cannot be read":      {tree{"team/pre-push/inside": ""}, "", "team", Unreadable, ""},
	} {
		s := newSetup(t, c.files)
		if c.executable != "" {
			check(t, os.Chmod(s.path(c.executable), 0o755))
		}
		if c.hooksPath != "" {
			c.hooksPath = s.path(c.hooksPath)
		}
		plan := s.Git(s.path("hooks"), c.hooksPath)
		equal(t, name, plan.Standing(), c.want)
		if c.says != "" {
			mentions(t, plan.Notes, c.says)
		}
		equal(t, name+", with hooks off", s.Git(s.path("hooks"), os.DevNull).Standing(), NotSetUp)
	}
}

func TestAFileThatCannotBeReadIsNamed(t *testing.T) {
	for name, files := range map[string]tree{
		claudeSettings: {claudeSettings: "{"}, codexConfig: {codexConfig: "a ="}, codexHooks: {codexHooks: "[]"},
		geminiSettings: {geminiSettings + "/inside": ""}, prePush: {prePush + "/inside": ""},
	} {
		s := newSetup(t, files)
		mentions(t, s.plan(name).errors(), s.path(name))
		s.expect(t, name, Unreadable)
	}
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
