package install

import (
	"cmp"
	"io/fs"
	"os"
	"testing"
)

func TestLinksAndModesStay(t *testing.T) {
	for _, before := range []tree{{"dotfiles/gemini.json": "{}"}, {}} { // the second link dangles
		s := newSetup(t, before)
		check(t, os.MkdirAll(s.path("dotfiles/gemini"), 0o755),
			os.Symlink("dotfiles/gemini", s.path(".gemini")),
			os.Symlink("../gemini.json", s.path(geminiSettings)))
		mode := fs.FileMode(0o600)
		if len(before) > 0 {
			mode = 0o664
			check(t, os.Chmod(s.path(geminiSettings), mode))
		}

		after := s.must(t, geminiSettings)
		equal(t, "count of files", len(after), 1)
		mentions(t, []string{after["dotfiles/gemini.json"]}, "hook agent")
		info, err := os.Stat(s.path(geminiSettings))
		check(t, err)
		equal(t, "mode", info.Mode(), mode)

		equal(t, "files", s.removing().must(t, geminiSettings), tree{"dotfiles/gemini.json": cmp.Or(before["dotfiles/gemini.json"], "{}\n")})
		target, _ := os.Readlink(s.path(geminiSettings))
		equal(t, "link", target, "../gemini.json")
	}
}

func TestNothingIsDeletedThroughALink(t *testing.T) {
	s := newSetup(t, nil)
	s.must(t, codexConfig) // which leaves the files as a client's new layout would: with no sign that they were there before
	check(t, os.Rename(s.path(".codex"), s.path("dotfiles")), os.Symlink("dotfiles", s.path(".codex")))
	equal(t, "files", s.removing().must(t, codexConfig), tree{"dotfiles/config.toml": "", "dotfiles/hooks.json": "{}\n"})
}

func TestALinkThatLeadsToNoFileIsRefused(t *testing.T) {
	for target, says := range map[string]string{"../unmounted/settings.json": "no such file", "settings.json": "symbolic links", ".": "not a regular file"} {
		s := newSetup(t, nil)
		check(t, os.Mkdir(s.path(".gemini"), 0o755), os.Symlink(target, s.path(geminiSettings)))
		mentions(t, s.apply(geminiSettings).errors(), says)
		equal(t, "files", readTree(t, s.Home.Dir), tree{})
	}
}

func TestAReadOnlyFileIsRefusedOnlyIfItNeedsAChange(t *testing.T) {
	s := newSetup(t, tree{geminiSettings: "{}"})
	after := s.must(t, geminiSettings)
	check(t, os.Chmod(s.path(geminiSettings), 0o444))
	s.must(t, geminiSettings)
	mentions(t, s.removing().apply(geminiSettings).errors(), "read-only")
	equal(t, "files", readTree(t, s.Home.Dir), after)
}

func TestAChangeMadeMeanwhileIsNotOverwritten(t *testing.T) {
	s := newSetup(t, tree{geminiSettings: "{}"})
	plan := s.plan(geminiSettings)
	theirs := tree{geminiSettings: `{"theme": "dark"}`}
	theirs.write(t, s.Home.Dir)
	plan.Apply(t.Context())
	mentions(t, plan.errors(), "meanwhile")
	equal(t, "files", readTree(t, s.Home.Dir), theirs)
}

func TestNoFileOfTheUsersIsDeleted(t *testing.T) {
	backups := tree{}
	for _, name := range []string{".settings.json.1229112625", ".settings.json.stillopen-tmp-1", "settings.json1229112625"} {
		backups[".claude/"+name] = "{}"
	}
	s := newSetup(t, backups)
	s.must(t, claudeSettings)
	equal(t, "files", s.removing().must(t, claudeSettings), backups)
}
