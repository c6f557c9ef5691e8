package install

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestSomeoneElsesPushHookIsLeftAlone(t *testing.T) {
	s := newSetup(t, nil)
	ours, line := s.must(t, prePush)[prePush], s.pushLine(nil)
	for text, says := range map[string]string{
		"#!/bin/sh\nmake test\n": line, "": line, ours + "make test\n": "has a line",
		"#!/bin/sh\nstillopen hook pre-push \"$@\"\n":                  "has a line",
		"#!/bin/sh\n/old/stillopen hook pre-push\n":                    "has a line",
		"/old/stillopen hook pre-push \"$@\"\n":                        "has a line",
		"#!/bin/sh\nexec /src/stillopen/lint hook pre-push \"$@\"\n":   line,
		"## stillopen hook pre-push\ntrue # stillopen hook pre-push\n": line,
		strings.ReplaceAll(ours, s.Binary, "/opt/lint"):                line,
	} {
		tree{prePush: text}.write(t, s.Home.Dir)
		mentions(t, s.apply(prePush).Notes, says)
		equal(t, "files", s.removing().must(t, prePush), tree{prePush: text})
	}

	check(t, os.Remove(s.path(prePush)))
	mentions(t, s.Git(s.path("hooks"), s.path(".husky")).Notes, "core.hooksPath", line)
	mentions(t, s.Git(s.path("hooks"), os.DevNull).Notes, "turns git's hooks off", line)
	check(t, os.Symlink("../shared", s.path(prePush)))
	mentions(t, s.apply(prePush).Notes, line)
	check(t, os.RemoveAll(s.path("hooks")), os.Symlink(".", s.path("hooks")))
	mentions(t, s.apply(prePush).Notes, line)
	equal(t, "files", readTree(t, s.Home.Dir), tree{})
}

func TestOurPushHookIsMadeExecutableAgain(t *testing.T) {
	s := newSetup(t, nil)
	s.must(t, prePush)
	check(t, os.Chmod(s.path(prePush), 0o644))
	equal(t, "outcome", s.apply(prePush).outcomes()[0], Changed)
	_, err := exec.LookPath(s.path(prePush))
	check(t, err)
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

func TestOnWindowsGitRunsAHookOfAnyMode(t *testing.T) {
	s := newSetup(t, tree{prePush: "stillopen hook pre-push\n"})
	s.Windows = true
	equal(t, "standing", s.plan(prePush).Standing(), SetUp)
}

func TestRemovingWithAPathToTheClonesOwnHooks(t *testing.T) {
	s := newSetup(t, tree{prePush: "stillopen hook pre-push\n"})
	mentions(t, s.removing().Git(s.path("hooks"), s.path("hooks")).Notes, "out yourself")
}
