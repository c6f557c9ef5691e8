package install

import (
	"os"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/rogpeppe/go-internal/txtar"

	"stillopen/cmd/stillopen/internal/clients"
)

// eachRelease runs a test in a home that an earlier release set up. The Setup is the one that release had.
func eachRelease(t *testing.T, test func(*testing.T, Setup)) {
	host := []string{"--host", "git.example.com"}
	for name, had := range map[string]Setup{
		"e6e30b7-plain": {Binary: "/opt/stillopen/bin/stillopen"},
		"e6e30b7-host":  {Binary: "/opt/stillopen/bin/stillopen", Flags: host},
		"474ef2f-host":  {Binary: "/opt/Mona's tools/stillopen", Flags: host},
	} {
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
			check(t, err)
			files := tree{}
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
			}
			var codex struct {
				Servers map[string]struct {
					EnvVars []string `toml:"env_vars"`
				} `toml:"mcp_servers"`
			}
			check(t, toml.Unmarshal([]byte(files[codexConfig]), &codex))

			s := newSetup(t, files)
			check(t, os.Chmod(s.path(prePush), 0o755))
			s.Binary = had.Binary
			s.Flags = had.Flags
			s.Variables = codex.Servers[clients.ServerName].EnvVars
			test(t, s)
		})
	}
}

// applyAll runs every client, none of which may take an entry for the user's. It returns the files afterwards.
func (s Setup) applyAll(t *testing.T) tree {
	t.Helper()
	for _, name := range []string{claudeSettings, codexConfig, geminiSettings, prePush} {
		report := s.apply(name)
		check(t, report.errors()...)
		notes := strings.Join(report.Notes, "\n")
		equal(t, notes, strings.Contains(notes, "left alone"), false)
	}
	return readTree(t, s.Home.Dir)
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
		s.Variables = append(s.Variables, "STILLOPEN_NEW")
		fresh := s
		fresh.Home.Dir = t.TempDir()
		want := fresh.applyAll(t)

		s.Flags = nil // they are kept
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
		before := settingsOf(t, codexHooks, readTree(t, s.Home.Dir)[codexHooks])
		mentions(t, s.apply(codexConfig).Changes[0].Advice, "/hooks")
		after := settingsOf(t, codexHooks, readTree(t, s.Home.Dir)[codexHooks])
		equal(t, "only appended", extends(after, before), true)
		equal(t, "events", len(after["hooks"].(map[string]any)), 5)
	})
}

// Release 474ef2f wrote the entry on one line wherever the user's layout allowed no table.
func TestAnEarlierReleasesInlineEntry(t *testing.T) {
	const entry = `stillopen = { command = "/old/stillopen", args = ["stdio"], env_vars = ["GH_TOKEN"] }`
	for with, without := range map[string]string{
		"mcp_servers = {ENTRY}\n":                  "mcp_servers = {}\n",
		"mcp_servers = {ENTRY, docs = {} }\n":      "mcp_servers = { docs = {} }\n",
		"mcp_servers = {ENTRY,\n  docs = {},\n}\n": "mcp_servers = {\n  docs = {},\n}\n",
		"mcp_servers = {docs = {}, ENTRY }\n":      "mcp_servers = {docs = {} }\n",
		"[mcp_servers]\nENTRY\ndocs = {}\n":        "[mcp_servers]\ndocs = {}\n",
		"a = 1\nmcp_servers.ENTRY\nb = 2\n":        "a = 1\nb = 2\n",
	} {
		s := newSetup(t, tree{codexConfig: strings.Replace(with, "ENTRY", entry, 1)})
		updated := strings.NewReplacer("/old/", "/opt/bin/", `"GH_TOKEN"`, `"GH_TOKEN", "GITHUB_TOKEN"`).Replace(entry)
		equal(t, "updated", s.must(t, codexConfig)[codexConfig], strings.Replace(with, "ENTRY", updated, 1))
		equal(t, "removed", s.removing().must(t, codexConfig), tree{codexConfig: without})
	}
}
