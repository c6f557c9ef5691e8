// Package git asks a clone which repository it is of, where a branch is pushed,
// which commits are a branch's own, and whether a branch has some work.
//
// It runs git 2.34 or later. Unless it is told to fetch, it changes nothing and
// connects to nothing. When git or ssh fails, its error is returned and nothing
// is guessed.
package git

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"stillopen/cmd/stillopen/internal/program"
)

// ErrNoClone means that a folder is in no clone.
var ErrNoClone = errors.New("this folder is not in a git clone")

// A Clone is a local repository, as its configuration stood when it was opened.
// It is safe for concurrent use.
type Clone struct {
	dir, host string
	config    map[string][]string
	remotes   []*remote // by name
	aliases   *sync.Map // see sshHost
}

// Open reads the clone that dir is in, or with "" the working directory. Only
// what is on the GitHub host counts as a repository.
func Open(ctx context.Context, dir, host string) (*Clone, error) {
	c := &Clone{dir: dir, host: host, config: map[string][]string{}, aliases: new(sync.Map)}
	config, err := c.git(ctx, "config", "--list", "-z")
	for entry := range strings.SplitSeq(config, "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		c.config[key] = append(c.config[key], value)
	}
	if err == nil && c.setting("core.repositoryformatversion") == "" { // git config succeeds outside a clone too, so ask why it found none
		_, err = c.git(ctx, "rev-parse", "--git-dir")
	}
	// A worktree whose clone is gone gets these words too, but without the bracket.
	if err != nil && strings.Contains(err.Error(), "not a git repository (") {
		return nil, ErrNoClone
	} else if err != nil {
		return nil, err
	}
	c.readRemotes()
	return c, nil
}

func (c *Clone) command(ctx context.Context, args ...string) *program.Command {
	cmd := program.New(ctx, c.dir, "git", args...)
	cmd.Env = append(cmd.Env,
		"GIT_ALLOW_PROTOCOL=",     // or a partial clone would fetch a commit that it lacks
		"GIT_LITERAL_PATHSPECS=0", // some editors set it for git and its hooks
	)
	return cmd
}

func (c *Clone) git(ctx context.Context, args ...string) (string, error) {
	return c.command(ctx, args...).Text()
}

// revList gives git its revisions on standard input, since there may be thousands.
func (c *Clone) revList(ctx context.Context, revisions []string, options ...string) *program.Command {
	cmd := c.command(ctx, slices.Concat([]string{"rev-list", "--stdin"}, options)...)
	cmd.Stdin = strings.NewReader(strings.Join(revisions, "\n") + "\n")
	return cmd
}

// Settings returns all the values of a key, which is given in lower case.
func (c *Clone) Settings(key string) []string { return c.config[key] }

// setting returns the value that counts, or "". git lists a key's first and
// last parts in lower case.
func (c *Clone) setting(key string) string {
	if values := c.config[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}
