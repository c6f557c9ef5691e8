// Package hook decides what git and agents are told when they ask unprompted:
// an event in, a decision out.
//
// A hook that blocks wrongly gets uninstalled. So only a verdict blocks. Any
// other trouble is an error, which the caller reports and lets pass.
package hook

import (
	"context"
	"errors"
	"fmt"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/schema"
)

// Settings open a Finder for the clone that dir is in. A hook opens them only
// once it may have something to check, so that a bad one bothers nobody else.
type Settings interface {
	Open(dir string) (*facts.Finder, error)
}

// Within runs a hook's work, and returns inside the timeout whatever the work
// does: it may panic, or wait on input that never ends.
func Within[T any](ctx context.Context, timeout time.Duration, work func(context.Context) (T, error)) (T, error) {
	// The work's own deadline comes first, so that it can say what was slow.
	margin := min(timeout/20, 100*time.Millisecond)
	ctx, cancel := context.WithTimeout(ctx, timeout-2*margin)
	defer cancel()
	type outcome struct {
		decision T
		err      error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		bug := schema.Attempt(func() error {
			o.decision, o.err = work(ctx)
			return nil
		})
		if bug != nil {
			o.err = bug
		}
		done <- o
	}()
	select {
	case o := <-done:
		return o.decision, o.err
	case <-time.After(timeout - margin):
		return *new(T), fmt.Errorf("the hook ran out of time after %s (--timeout)", timeout)
	}
}

// unlessNothingToCheck drops an error that only says that there is no pull
// request to ask about. A hook runs everywhere, and most places have none.
func unlessNothingToCheck(err error) error {
	if facts.IsNoDefault(err) || errors.Is(err, git.ErrElsewhere) || errors.Is(err, git.ErrNoBranch) {
		return nil
	}
	return err
}
