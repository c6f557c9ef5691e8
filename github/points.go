package github

import (
	"encoding/hex"
	"strconv"
	"time"
)

// Points is what GitHub reports to be left of a credential's hourly budget.
type Points struct {
	// Credential tells one budget from another, and reveals no token. An App
	// has one for each installation.
	Credential string

	Remaining int
	Limit     int // zero if GitHub did not say
	Reset     time.Time
}

// points returns the zero Points unless x says what is left, and until when.
func (x *Exchange) points(id budgetID) Points {
	left, err := strconv.ParseUint(x.Header.Get("X-Ratelimit-Remaining"), 10, 31)
	if err != nil {
		return Points{}
	}
	until, err := strconv.ParseInt(x.Header.Get("X-Ratelimit-Reset"), 10, 64)
	if err != nil {
		return Points{}
	}
	limit, _ := strconv.Atoi(x.Header.Get("X-Ratelimit-Limit"))
	return Points{Credential: hex.EncodeToString(id[:8]), Remaining: int(left), Limit: limit, Reset: time.Unix(until, 0)}
}
