package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Hooks returns the folder of hooks that all of the clone's worktrees share, and
// the folder that core.hooksPath puts in its place in this worktree, or "". That
// one need not exist, and is os.DevNull if the setting turns hooks off.
func (c *Clone) Hooks(ctx context.Context) (own, configured string, err error) {
	common, err := c.line(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir")
	own = filepath.Join(common, "hooks")
	if err != nil || c.config["core.hookspath"] == nil {
		return own, "", err
	}

	// "rev-parse --git-path hooks" would fail for ".git/hooks" in a linked worktree, whose .git is a file.
	configured, err = c.line(ctx, "config", "--type=path", "core.hooksPath")
	switch {
	case configured == "" || configured == "/dev/null":
		return own, os.DevNull, err
	case filepath.IsAbs(configured):
		return own, filepath.Clean(configured), nil
	}
	start, err := c.Top(ctx) // where git runs its hooks
	if err != nil && c.setting("core.bare") == "true" {
		start, err = common, nil
	}
	return own, filepath.Join(start, configured), err
}

// Top returns the folder at the top of this worktree.
func (c *Clone) Top(ctx context.Context) (string, error) {
	top, err := c.line(ctx, "rev-parse", "--show-toplevel")
	return filepath.Clean(top), err
}

// line runs a command that prints one line, and returns it as it is: a path may end in a space.
func (c *Clone) line(ctx context.Context, args ...string) (string, error) {
	out, err := c.git(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}
