// Package check asks GitHub about references, texts and branches, for the
// commands that have no MCP client: it groups what is asked, asks, and judges.
package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/github"
	"stillopen/schema"
)

// atOnce is how many calls are made at a time.
const atOnce = 4

// A Checker checks for one run of a command. It keeps no verdict. Its methods
// must not be called concurrently.
type Checker struct {
	Source  github.Source
	Host    string
	Timeout time.Duration // for each call, and for each question to git
	Log     zerolog.Logger

	// NamedRepo returns the default repository if a setting names one. If it
	// returns zero, the default is that of the clone in Dir.
	NamedRepo func() (schema.Repo, error)
	Dir       string // "" is the working directory

	// Note, if not nil, is told what a person should know and is no verdict.
	Note func(string)

	clone    *git.Clone
	branches *git.Branches
	repo     schema.Repo
}

// DefaultRepo returns the repository of a bare number. See [IsNoDefault].
func (c *Checker) DefaultRepo(ctx context.Context) (_ schema.Repo, err error) {
	if !c.repo.IsZero() {
		return c.repo, nil
	}
	if c.repo, err = c.NamedRepo(); err != nil || !c.repo.IsZero() {
		return c.repo, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	clone, err := c.openClone(ctx)
	if err == nil {
		c.repo, err = clone.Repo(ctx)
	}
	if err != nil {
		return schema.Repo{}, fmt.Errorf("no repository: give --repo OWNER/NAME or pull request URLs (%w)", err)
	}
	if clone.Remotes() > 1 {
		c.note("taking %s from the clone's remotes; --repo or `gh repo set-default` chooses another", c.repo)
	}
	return c.repo, nil
}

// IsNoDefault reports whether err says that there simply is no default
// repository, and not that something failed on the way to finding it.
func IsNoDefault(err error) bool {
	return errors.Is(err, git.ErrNoClone) || errors.Is(err, git.ErrNoRepo)
}

func (c *Checker) openClone(ctx context.Context) (_ *git.Clone, err error) {
	if c.clone == nil {
		c.clone, err = git.Open(ctx, c.Dir, c.Host)
	}
	return c.clone, err
}

func (c *Checker) note(format string, args ...any) {
	if c.Note != nil {
		c.Note(fmt.Sprintf(format, args...))
	}
}

// call runs one call to GitHub within the timeout, and logs it. A panic fails
// that call alone.
func (c *Checker) call(ctx context.Context, repo schema.Repo, ask func(context.Context) error) *schema.Error {
	ctx, cancel := context.WithTimeout(c.Log.WithContext(ctx), c.Timeout)
	defer cancel()
	began := time.Now()
	failure := schema.Attempt(func() error { return ask(ctx) })

	level, outcome, cause := zerolog.InfoLevel, "ok", error(nil)
	if failure != nil {
		outcome, cause = string(failure.Code), failure.Cause
		if failure.Code == schema.Internal {
			level = zerolog.ErrorLevel
		}
	}
	c.Log.WithLevel(level).Stringer("repo", repo).Str("outcome", outcome).Dur("duration_ms", time.Since(began)).Err(cause).Msg("call")
	return failure
}
