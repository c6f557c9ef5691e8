package github

import (
	"net/http"
	"time"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// An Answer is what a call learned. A call that fails has one too, with no Result.
type Answer struct {
	Result *schema.Result
	Waited time.Duration // for GitHub, over all requests; zero if none was sent

	// Exchange is the call's last. It is nil if there was none, or if replaying it
	// would give another outcome: a 401, say, before a renewal that failed.
	Exchange *Exchange

	// Points is zero unless a live answer to the server's own credential told them.
	Points Points
}

// An Exchange is one request and GitHub's HTTP answer. It holds no token.
type Exchange struct {
	URL         string
	RequestBody []byte

	Status  int
	Header  http.Header
	Body    []byte // empty if it was too large to keep
	Arrived time.Time
	Took    time.Duration
}

// Result reads x as the answer to req, or fails with a [*schema.Error]. The
// request that x answered may have asked for more rows and numbers than req.
func (x *Exchange) Result(req schema.Request) (*schema.Result, error) {
	result, faults := x.result(req)
	if result == nil {
		return nil, x.failure(req.Repo, faults)
	}
	return result, nil
}

// result returns nil unless x holds a whole list.
func (x *Exchange) result(req schema.Request) (*schema.Result, wire.Faults) {
	result, faults := wire.Read(x.Body, req)
	if result == nil || x.Status != http.StatusOK {
		return nil, faults
	}
	if result.Belief != nil {
		result.CheckedAt = x.checkedAt()
	}
	return result, faults
}

func (x *Exchange) checkedAt() string { return x.Arrived.UTC().Format("2006-01-02T15:04:05.000Z") }
