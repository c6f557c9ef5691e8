package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyOurTemporaryFilesAreDeleted(t *testing.T) {
	ours := []string{"stillopen-tmp-7", "stillopen-tmp-2026013109", "123456789", "1234567890", "3976431285", "4294967295"}
	theirs := []string{
		"", "bak", "swp", "1", "4194303", "20260101", "202601011", "2026013109", "2601310915", "3101202609", "1767225600",
		"20260131091500", "4294967296", "0123456789", "123456789.bak", "stillopen-tmp-7.bak",
	}
	for _, name := range everyFile() {
		stem := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)) + "."
		kept := tree{name + ".123456789": "", filepath.Dir(name) + "/123456789": "", filepath.Dir(name) + "/.other.123456789": ""}
		for _, suffix := range theirs {
			kept[stem+suffix] = "mine"
		}
		s := newSetup(t, kept)
		installed := s.must(t, name)
		left := tree{}
		for _, suffix := range ours {
			left[stem+suffix] = "secret"
		}

		left.write(t, s.Home)
		dry := s
		dry.DryRun = true
		equal(t, "files after a dry run", len(dry.must(t, name)), len(installed)+len(ours))
		equal(t, "notes", strings.Count(strings.Join(s.apply(name).Notes, ""), "Deleted "+s.path(stem)), len(ours))
		equal(t, "after a run that changes nothing else", readTree(t, s.Home), installed)

		left.write(t, s.Home)
		equal(t, "after removing", s.removing().must(t, name), kept)
	}
}

func TestLeftoversGoOnBothSidesOfALinkButNoLinkOrFolderDoes(t *testing.T) {
	s := newSetup(t, tree{"dot[files]/g.json": "{}", "dot[files]/.g.json.123456789": "", ".gemini/.settings.json.123456789": ""})
	link := s.path(".gemini/.settings.json.987654321")
	folder := s.path(".gemini/.settings.json.876543219")
	check(t, os.Symlink("../dot[files]/g.json", s.path(geminiSettings)), os.Symlink("settings.json", link), os.Mkdir(folder, 0o755))
	equal(t, "files", s.removing().must(t, geminiSettings), tree{"dot[files]/g.json": "{}"})
	check(t, os.Remove(link), os.Remove(folder))
}

func TestLeftoversGoBesideAFileThatIsLeftAlone(t *testing.T) {
	want := tree{geminiSettings: "{", prePush: "#!/bin/sh\nmake test\n"}
	s := newSetup(t, want)
	tree{".gemini/.settings.json.stillopen-tmp-1": "", "hooks/.pre-push.stillopen-tmp-1": ""}.write(t, s.Home)
	mentions(t, s.Gemini().Errors, "not valid JSON")
	equal(t, "files", s.must(t, prePush), want)
}
