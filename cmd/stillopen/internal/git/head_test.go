package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/git/gittest"
)

func TestHeadIsReadWithoutGit(t *testing.T) {
	expect := func(dir, want string) {
		t.Helper()
		if branch, sure := git.Head(dir); fmt.Sprint(branch, " ", sure) != want {
			t.Errorf("%s: %q, %t; want %s", dir, branch, sure, want)
		}
	}
	var h gittest.History
	c := gittest.New(t)
	root := h.Add(1, 1)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": root})
	deep, tree := filepath.Join(c.Dir, "a", "b"), filepath.Join(c.Dir, "tree")
	if err := os.MkdirAll(deep, 0o755); err != nil {
		t.Fatal(err)
	}
	c.Git("", "worktree", "add", "-b", "fix/login", tree)
	expect(deep, "main true")
	expect(tree, "fix/login true")
	expect(filepath.Join(c.Dir, "missing"), " false")
	c.Git("", "switch", "--detach")
	expect(deep, " true")
	if err := os.WriteFile(filepath.Join(c.Dir, ".git", "HEAD"), []byte("ref: refs/heads/.invalid\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(deep, ".invalid false")
	t.Setenv("GIT_DIR", "elsewhere")
	expect(tree, " false")
}
