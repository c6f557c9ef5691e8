package github

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

const (
	testToken = "ghp_testSecret"
	requestID = "X-Github-Request-Id"
)

func request(numbers ...int) schema.Request {
	return schema.Request{Repo: schema.Repo{Owner: "acme", Name: "board"}, State: schema.Open, Limit: 30, BelievedOpen: numbers}
}

// codeOf returns "" for nil.
func codeOf(err error) schema.Code {
	if failure, ok := errors.AsType[*schema.Error](err); ok {
		return failure.Code
	} else if err != nil {
		return schema.Code("untyped: " + err.Error())
	}
	return ""
}

func limitedBy(err error) string {
	if failure, ok := errors.AsType[*schema.Error](err); ok && failure.Code == schema.RateLimited {
		return failure.LimitedBy
	}
	return ""
}

// verdicts returns each number's state or reason. A number that is in two
// buckets gets both, run together.
func verdicts(b *schema.Belief) map[int]string {
	m := map[int]string{}
	for _, n := range b.StillOpen {
		m[n] += "OPEN"
	}
	for _, f := range b.Falsified {
		m[f.Number] += f.State
	}
	for _, u := range b.Unverifiable {
		m[u.Number] += string(u.Reason)
	}
	return m
}

// exchangeWith returns an answer with an empty list, and more members of the repository.
func exchangeWith(lookups, errs string) *Exchange {
	return &Exchange{Status: http.StatusOK, Body: fmt.Appendf(nil, `{"data":{"repository":{"pullRequests":{"nodes":[]}%s}},"errors":[%s]}`, lookups, errs)}
}

type step func(*http.Request) (*http.Response, error)

// A script is a transport that takes its steps in order. After the last, the fake answers.
type script struct {
	fake *githubtest.GitHub

	mu     sync.Mutex
	steps  []step
	tokens []string // of each request
}

func newScript(steps ...step) *script { return &script{fake: githubtest.New(), steps: steps} }

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	next := step(s.fake.RoundTrip)
	s.mu.Lock()
	s.tokens = append(s.tokens, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	if len(s.steps) > 0 {
		next, s.steps = s.steps[0], s.steps[1:]
	}
	s.mu.Unlock()
	return next(r)
}

func (s *script) requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.tokens)
}

func (s step) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }

func answer(status int, body string, headerPairs ...string) step {
	return func(*http.Request) (*http.Response, error) {
		header := http.Header{}
		for i := 0; i+1 < len(headerPairs); i += 2 {
			header.Set(headerPairs[i], headerPairs[i+1])
		}
		return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
}

func failWith(err error) step { return func(*http.Request) (*http.Response, error) { return nil, err } }

func after(delay time.Duration, then step) step {
	return func(r *http.Request) (*http.Response, error) {
		select {
		case <-time.After(delay):
			return then(r)
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
	}
}

func clientOn(transport http.RoundTripper, credential Credential) *Client {
	return NewClient(Config{Endpoint: "https://github.invalid/graphql", Transport: transport, UserAgent: "stillopen/test", Credential: credential})
}

// ask makes a call with the server's default deadline, and returns how it ended.
func ask(ctx context.Context, c *Client, callerToken string) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	_, err := c.Ask(ctx, request(16133), callerToken)
	return err
}
