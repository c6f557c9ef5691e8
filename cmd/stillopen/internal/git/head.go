package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Head returns the current branch of the clone that dir is in, or "" if there
// is none. It reads .git/HEAD, which takes far less time than starting git, and
// reports whether that could tell.
func Head(dir string) (branch string, sure bool) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || os.Getenv("GIT_DIR") != "" {
		return "", false
	}
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); !errors.Is(err, fs.ErrNotExist) {
			return headIn(dir)
		}
		if dir == filepath.Dir(dir) {
			return "", true
		}
		dir = filepath.Dir(dir)
	}
}

func headIn(top string) (branch string, sure bool) {
	gitDir := filepath.Join(top, ".git")
	if link, err := os.ReadFile(gitDir); err == nil { // in a worktree it is a file, which says where the folder is
		gitDir = strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:"))
	}
	if !filepath.IsAbs(gitDir) {
		gitDir = filepath.Join(top, gitDir)
	}
	head, err := os.ReadFile(filepath.Join(gitDir, "HEAD"))
	_, branch, _ = strings.Cut(strings.TrimSpace(string(head)), "ref: refs/heads/")
	return branch, err == nil && branch != ".invalid" // a clone that keeps its refs in a table has that name here
}
