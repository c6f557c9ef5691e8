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

	// A wait is one to two times this, and doubles: under 1.2 s in all.
	firstWait = 200 * time.Millisecond
)

// A backoff rides out the passing faults of one request.
type backoff struct {
	faults int
}

// again reports whether to resend a request that failed, and first waits if
// so. x is nil if the request got no HTTP answer.
func (b *backoff) again(ctx context.Context, x *Exchange, failure *schema.Error) bool {
	if !passing(x, failure) {
		return false
	}
	if b.faults++; b.faults >= maxAttempts {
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

// passing reports whether a failure is a dropped connection, a 503, or a quick
// 502 or 504. A slow one is too-heavy, and GitHub charges extra for each.
func passing(x *Exchange, failure *schema.Error) bool {
	if x == nil {
		return errors.Is(failure, errDropped)
	}
	return failure.Code == schema.GitHubUnavailable && (x.badGateway() || x.Status == http.StatusServiceUnavailable)
}
