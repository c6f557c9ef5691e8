package github

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"stillopen/schema"
)

// fetchTimeout bounds a fetch, unless the call that began it has a later deadline.
const fetchTimeout = 20 * time.Second

// A heldToken is a token that is kept until it is refused or expires, and is
// renewed in the background before that. Concurrent calls that have none share
// one fetch, and its failure.
type heldToken struct {
	mu       sync.Mutex
	current  token
	fetching *fetch
}

type fetcher func(context.Context) (token, *schema.Error)

// A fetch belongs to no one call. It goes on for as long as any waits for it,
// so that a slow one is not begun again by each call in turn.
type fetch struct {
	waiters int // a background renewal starts at 1, so that no call's leaving cancels it
	cancel  context.CancelFunc

	done    chan struct{}
	token   token
	failure *schema.Error
}

// get returns the held token, or waits for a new one if there is none, or if
// it is the one that GitHub has just refused.
func (h *heldToken) get(ctx context.Context, refused string, fetchToken fetcher) (token, *schema.Error) {
	held, f := h.join(ctx, refused, fetchToken)
	if f == nil {
		return held, nil
	}
	select {
	case <-f.done:
		return f.token, f.failure
	case <-ctx.Done():
	}
	if h.leave(f) {
		<-f.done // or a gh that the fetch started could outlive the command
		if f.failure != nil && f.failure.Code == schema.NoCredential {
			return token{}, f.failure
		}
	}
	return token{}, unanswered(ctx, ctx.Err())
}

// join returns the token if it is good, and otherwise the fetch to wait for.
func (h *heldToken) join(ctx context.Context, refused string, fetchToken fetcher) (token, *fetch) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.current.value == refused || passed(h.current.expires) {
		h.current = token{}
	}
	good := h.current.value != ""
	if h.fetching == nil && (!good || passed(h.current.renewAt)) {
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), max(fetchTimeout, time.Until(deadline)))
		h.fetching = &fetch{cancel: cancel, done: make(chan struct{})}
		if good {
			h.fetching.waiters++
		}
		go h.run(ctx, h.fetching, fetchToken)
	}
	if good {
		return h.current, nil
	}
	h.fetching.waiters++
	return token{}, h.fetching
}

// leave ends f if nobody else waits for it, and reports whether it did.
func (h *heldToken) leave(f *fetch) (last bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f.waiters--
	if f.waiters > 0 {
		return false
	}
	f.cancel()
	if h.fetching == f {
		h.fetching = nil
	}
	return true
}

func (h *heldToken) run(ctx context.Context, f *fetch, fetchToken fetcher) {
	bug := schema.Attempt(func() error {
		f.token, f.failure = fetchToken(ctx)
		return nil
	})
	f.failure = cmp.Or(bug, f.failure)
	if renewalFailed := h.finish(f); renewalFailed { // no call waits for a renewal, so only the log can tell
		zerolog.Ctx(ctx).Warn().Err(f.failure).AnErr("cause", f.failure.Cause).Msg("a token could not be renewed, and serves until it expires")
	}
}

// finish keeps f's token, and reports whether it failed to replace a good one.
func (h *heldToken) finish(f *fetch) (renewalFailed bool) {
	defer close(f.done)
	h.mu.Lock()
	defer h.mu.Unlock()
	f.cancel()
	if h.fetching != f {
		return false // every call stopped waiting for it
	}
	h.fetching = nil
	if f.failure == nil {
		h.current = f.token
		return false
	}
	// The old token, if any, still works. Try again halfway to its expiry.
	h.current.renewAt = time.Now().Add(time.Until(h.current.expires) / 2)
	return h.current.value != ""
}

// empty reports whether h neither has a token nor is getting one.
func (h *heldToken) empty() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.current.value == "" && h.fetching == nil
}
