// Package hook decides what git and agents are told when they ask unprompted:
// an event in, a reply out.
//
// A hook that blocks wrongly gets uninstalled. So only a verdict blocks. Any
// other trouble goes in the journal, and lets the work go on.
package hook

import (
	"context"
	"errors"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/schema"
)

// A Hook is one run, for an agent's client or for git.
type Hook struct {
	Settings Settings
	Timeout  time.Duration
	Store    session.Store // which also has the time at which the hook began
	Log      zerolog.Logger
}

// Settings open a Finder for the clone that dir is in. A hook opens them only
// once it may have something to check, so that a bad one bothers nobody else.
type Settings interface {
	Open(ctx context.Context, dir string) (*facts.Finder, error)
}

// A fault is an error that has no code of a call's, with a word for its kind.
type fault struct {
	kind string
	error
}

func (f fault) Unwrap() error { return f.error }

// kindOf names an error for the journal, which holds no text.
func kindOf(err error) string {
	if failure, ok := errors.AsType[*schema.Error](err); ok {
		return string(failure.Code)
	}
	if f, ok := errors.AsType[fault](err); ok {
		return f.kind
	}
	if _, ok := errors.AsType[*config.Error](err); ok || errors.Is(err, facts.ErrNoBranches) {
		return "setting"
	}
	if errors.Is(err, facts.ErrDoubtful) {
		return "incomplete-answer"
	}
	return "git"
}

// unlessNothingToCheck drops an error that only says that there is no pull
// request to ask about. A hook runs everywhere, and most places have none.
func unlessNothingToCheck(err error) error {
	if facts.IsNoDefault(err) || errors.Is(err, git.ErrElsewhere) || errors.Is(err, git.ErrNoBranch) {
		return nil
	}
	return err
}
