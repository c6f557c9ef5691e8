package github

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"stillopen/schema"
)

const (
	maxAttempts = 3

	// The first wait is 200 to 400 ms, and the second twice that: under 1.2 s in all.
	firstWait = 200 * time.Millisecond
)

// A backoff counts the transient faults of one request, and spaces its attempts.
//
// A retrying transport cannot stand in for it. Whether to resend depends on how
// long the answer took and on the typed errors in its body, and a pause that
// another call has met must be heeded between attempts.
type backoff struct {
	faults int
}

// again reports whether to resend a request that failed, and first waits if
// so. x is nil if the request got no HTTP answer.
func (b *backoff) again(ctx context.Context, x *Exchange, failure *schema.Error) bool {
	if !transient(x, failure) {
		return false
	}
	b.faults++
	if b.faults >= maxAttempts {
		return false
	}
	wait := firstWait << (b.faults - 1)
	select {
	case <-time.After(wait + rand.N(wait)):
		return true
	case <-ctx.Done():
		return false
	}
}

// transient reports whether a failure is a dropped connection, a 503, or a quick
// 502 or 504. A slow one is too-heavy, and GitHub charges extra for each.
func transient(x *Exchange, failure *schema.Error) bool {
	if x == nil {
		return errors.Is(failure, errDropped)
	}
	return failure.Code == schema.GitHubUnavailable && (x.badGateway() || x.Status == http.StatusServiceUnavailable)
}
