package hook

import (
	"context"
	"errors"
	"time"

	"stillopen/schema"
)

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
