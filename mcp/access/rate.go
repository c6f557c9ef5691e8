package access

import (
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"stillopen/schema"
)

// maxCallers bounds the table of rates. The caller who has been quiet longest
// is forgotten, and starts again with a full burst.
const maxCallers = 10_000

// Rates gives each caller a token bucket.
type Rates struct {
	perMinute int

	mu      sync.Mutex
	callers *simplelru.LRU[string, *rate.Limiter]
}

// NewRates allows each caller perMinute calls a minute, and as many at once. Zero is no limit.
func NewRates(perMinute int) *Rates {
	callers, _ := simplelru.NewLRU[string, *rate.Limiter](maxCallers, nil) // fails only for a size below 1
	return &Rates{perMinute: perMinute, callers: callers}
}

// Spend takes one call from the caller's budget. A refused call costs nothing.
func (r *Rates) Spend(caller string) error {
	if r.perMinute == 0 {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket, ok := r.callers.Get(caller)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(r.perMinute)/60, r.perMinute)
		r.callers.Add(caller, bucket)
	}
	now := time.Now()
	if bucket.AllowN(now, 1) {
		return nil
	}
	return &schema.Error{
		Code:      schema.RateLimited,
		LimitedBy: "rate",
		Message:   fmt.Sprintf("this server allows each caller %d calls a minute (--rate), and one call can check %d numbers.", r.perMinute, schema.MaxBelieved),
		RetryIn:   time.Duration((1 - bucket.TokensAt(now)) / float64(bucket.Limit()) * float64(time.Second)),
	}
}
