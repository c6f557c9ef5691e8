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
