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

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/schema"
)

// A Hook is one run, for an agent's client or for git.
type Hook struct {
	Settings Settings
	Timeout  time.Duration
	Cache    string // the folder of the notes and the journal; "" if there is none
	Program  string // as it was named, which tells setup's copy of a hook from a team's
	Now      time.Time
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

// within runs a hook's work, and returns inside the timeout whatever the work
// does: it may panic, or wait on input that never ends.
func within[T any](ctx context.Context, timeout time.Duration, work func(context.Context) (T, error)) (T, error) {
	// The work's own deadline comes first, so that it can say what it has learned.
	margin := min(timeout/20, 100*time.Millisecond)
	ctx, cancel := context.WithTimeout(ctx, timeout-2*margin)
	defer cancel()
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		bug := schema.Attempt(func() error {
			result, err = work(ctx)
			return nil
		})
		if bug != nil {
			err = bug
		}
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-time.After(timeout - margin):
		return *new(T), fault{"timeout", errors.New("the hook ran out of time (--timeout)")}
	}
}

// briefly is [within] for work that decides nothing, such as writing to a disk that may hang.
func briefly(ctx context.Context, timeout time.Duration, work func()) {
	_, _ = within(ctx, timeout, func(context.Context) (any, error) {
		work()
		return nil, nil
	})
}

// unlessNothingToCheck drops an error that only says that there is no pull
// request to ask about. A hook runs everywhere, and most places have none.
func unlessNothingToCheck(err error) error {
	if facts.IsNoDefault(err) || errors.Is(err, git.ErrElsewhere) || errors.Is(err, git.ErrNoBranch) {
		return nil
	}
	return err
}
