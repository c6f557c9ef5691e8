package github

import (
	"cmp"
	"context"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// Config says where a [Client] sends its requests, and as whom.
type Config struct {
	Endpoint  string            // the GraphQL URL
	Transport http.RoundTripper // nil: http.DefaultTransport
	UserAgent string            // empty: stillopen

	// Credential is the server's own, for calls that bring no token of their
	// caller's. If it is nil, each call must bring one.
	Credential Credential

	// Standing says that queries may ask for a [Standing]. A GitHub App's tokens
	// can then read checks and commit statuses too, if its installation may.
	Standing bool
}

// A Client is the [Source] that asks GitHub. It is safe for concurrent use,
// and shares no read between calls.
type Client struct {
	cfg      Config
	budgets  *budgets
	decoding *semaphore.Weighted // counts the bytes of the answers that are being decoded

	// lacked is the [fieldSet] that the server has said it does not have. To ask
	// for one again would double the requests to an older Enterprise Server.
	lacked atomic.Uint32
}

// NewClient returns a Client. It looks for no token until the first call.
func NewClient(cfg Config) *Client {
	cfg.Transport = cmp.Or(cfg.Transport, http.DefaultTransport)
	cfg.UserAgent = cmp.Or(cfg.UserAgent, "stillopen")
	return &Client{cfg: cfg, budgets: newBudgets(), decoding: semaphore.NewWeighted(maxDecoding)}
}

// Ask implements [Asker]. ctx bounds the whole call, waits included. A
// callerToken that is not empty is the only one that the call will use.
func (c *Client) Ask(ctx context.Context, req schema.Request, callerToken string) (Answer, error) {
	var result *schema.Result
	answer, failure := c.call(ctx, question{
		repo:         req.Repo,
		body:         wire.Query(req, true),
		withoutTeams: func() []byte { return wire.Query(req, false) },
		read: func(x *Exchange) (answered bool, faults wire.Faults) {
			result, faults = x.result(req)
			return result != nil, faults
		},
	}, callerToken)
	if failure != nil {
		return answer, failure
	}
	answer.Result = result
	return answer, nil
}
