package install

import (
	"os"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/rogpeppe/go-internal/txtar"
)

// eachRelease runs a test in a home that an earlier release set up. The Setup is the one that release had.
func eachRelease(t *testing.T, test func(*testing.T, Setup)) {
	for name, flags := range map[string][]string{"e6e30b7-plain": nil, "e6e30b7-host": {"--host", "git.example.com"}} {
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
			check(t, err)
			files := tree{}
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
			}
			var codex struct {
				Servers map[string]server `toml:"mcp_servers"`
			}
			check(t, toml.Unmarshal([]byte(files[codexConfig]), &codex))

			s := newSetup(t, files)
			check(t, os.Chmod(s.path(prePush), 0o755))
			s.Binary = "/opt/stillopen/bin/stillopen"
			s.Flags = flags
			s.Variables = codex.Servers[serverName].EnvVars
			test(t, s)
		})
	}
}

// applyAll runs every client, none of which may take an entry for the user's. It returns the files afterwards.
func (s Setup) applyAll(t *testing.T) tree {
	t.Helper()
	for _, name := range []string{claudeSettings, codexConfig, geminiSettings, prePush} {
		report := s.apply(name)
		check(t, report.Errors...)
		notes := strings.Join(report.Notes, "\n")
		equal(t, notes, strings.Contains(notes, "left alone"), false)
	}
	return readTree(t, s.Home)
}

func TestAnEarlierReleasesEntriesAreRemovedWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, s Setup) {
		s.Flags = nil
		equal(t, "files", s.removing().applyAll(t), tree{})
	})
}

func TestAnEarlierReleasesEntriesAreBroughtUpToDate(t *testing.T) {
	eachRelease(t, func(t *testing.T, s Setup) {
		s.Binary = "/usr/bin/stillopen"
		s.Variables = append(s.Variables, "STILLOPEN_SERVER", "STILLOPEN_SERVER_TOKEN")
		fresh := s
		fresh.Home = t.TempDir()
		want := fresh.applyAll(t)

		got := s.applyAll(t)
		equal(t, prePush, got[prePush], want[prePush])
		for _, name := range []string{claudeSettings, codexConfig, codexHooks, geminiSettings} {
			equal(t, name, settingsOf(t, name, got[name]), settingsOf(t, name, want[name]))
		}
		equal(t, "after removing", s.removing().applyAll(t), tree{})
	})
}

// Codex trusts a hook by its position and its content, so the old ones must keep both.
func TestAnUpgradeOnlyAppendsToCodexsHooks(t *testing.T) {
	eachRelease(t, func(t *testing.T, s Setup) {
		before := settingsOf(t, codexHooks, readTree(t, s.Home)[codexHooks])
		mentions(t, s.Codex().Notes, "/hooks")
		after := settingsOf(t, codexHooks, readTree(t, s.Home)[codexHooks])
		equal(t, "only appended", extends(after, before), true)
		equal(t, "events", len(after["hooks"].(map[string]any)), 4)
	})
}
