package github

import (
	"cmp"
	"context"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/rs/zerolog"
	"golang.org/x/sync/singleflight"

	"stillopen/schema"
)

// mintTimeout bounds the minting of a token, unless the call that began it has a later deadline.
const mintTimeout = 20 * time.Second

// heldTokens keeps an App's token for each owner until it is refused or
// expires, and renews it in the background before that. Concurrent calls that
// have no token share one attempt to mint it, and its failure.
type heldTokens struct {
	minting singleflight.Group

	mu     sync.Mutex // held to look at an owner's token and then change it
	tokens *lru.Cache[string, token]
}

type minter func(context.Context) (token, *schema.Error)

// get returns owner's token. It waits for a new one only if there is none, or
// if the one that is held has just been refused.
func (h *heldTokens) get(ctx context.Context, owner, refused string, mint minter) (token, *schema.Error) {
	held, usable := h.usable(owner, refused)
	if usable && !passed(held.renewAt) {
		return held, nil
	}
	renewed := h.minting.DoChan(owner, func() (any, error) {
		return h.renew(ctx, owner, mint), nil
	})
	if usable {
		return held, nil
	}
	select {
	case result := <-renewed:
		outcome := result.Val.(renewal)
		return outcome.token, outcome.failure
	case <-ctx.Done():
		return token{}, unanswered(ctx, ctx.Err())
	}
}

// usable returns owner's token, but forgets one that is refused or has expired.
func (h *heldTokens) usable(owner, refused string) (_ token, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	held, ok := h.tokens.Get(owner)
	if ok && (held.value == refused || passed(held.expires)) {
		h.tokens.Remove(owner)
		return token{}, false
	}
	return held, ok
}

type renewal struct {
	token   token
	failure *schema.Error
}

// renew outlasts the call that began it, so that a slow exchange with GitHub
// is not begun again by each call in turn.
func (h *heldTokens) renew(ctx context.Context, owner string, mint minter) (r renewal) {
	if held, ok := h.usable(owner, ""); ok && !passed(held.renewAt) {
		return renewal{token: held} // another renewal ended just before this one began
	}
	deadline, _ := ctx.Deadline()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), max(mintTimeout, time.Until(deadline)))
	defer cancel()

	// A panic on this goroutine would end the process.
	bug := schema.Attempt(func() error {
		r.token, r.failure = mint(ctx)
		return nil
	})
	r.failure = cmp.Or(bug, r.failure)

	h.mu.Lock()
	defer h.mu.Unlock()
	if r.failure == nil {
		h.tokens.Add(owner, r.token)
	} else if old, ok := h.tokens.Get(owner); ok {
		// The old token still works, so no call fails and only the log can tell. Try again halfway to its expiry.
		old.renewAt = time.Now().Add(time.Until(old.expires) / 2)
		h.tokens.Add(owner, old)
		zerolog.Ctx(ctx).Warn().Err(r.failure).AnErr("cause", r.failure.Cause).Msg("a token could not be renewed, and serves until it expires")
	}
	return r
}
