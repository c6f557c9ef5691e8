package hook_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

// An upstream is the fake GitHub, with a count of its requests.
type upstream struct {
	*githubtest.GitHub
	requests atomic.Int64
	before   func() // each request
	delay    func(request string) time.Duration
	damage   func(body []byte) []byte
}

func newUpstream() *upstream { return &upstream{GitHub: githubtest.New()} }

func (u *upstream) RoundTrip(r *http.Request) (*http.Response, error) {
	u.requests.Add(1)
	if u.before != nil {
		u.before()
	}
	if u.delay != nil {
		body, _ := io.ReadAll(r.Body) // it is in memory
		r.Body = io.NopCloser(bytes.NewReader(body))
		select {
		case <-time.After(u.delay(string(body))):
		case <-r.Context().Done():
		}
	}
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	resp, err := u.GitHub.RoundTrip(r)
	if err == nil && u.damage != nil {
		body, _ := io.ReadAll(resp.Body) // it is in memory
		resp.Body = io.NopCloser(strings.NewReader(string(u.damage(body))))
	}
	return resp, err
}

// settings open a Finder whose default repository is that of the clone in dir, or else the event's.
type settings struct {
	*upstream
	dir, token string
}

func (s settings) Open(_ context.Context, dir string) (*facts.Finder, error) {
	if s.token == "" {
		return nil, errors.New("a bad setting")
	}
	client := github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: s.upstream, Credential: github.Token(s.token, "GH_TOKEN")})
	return &facts.Finder{Source: client, Host: "github.com", Timeout: time.Minute, Dir: cmp.Or(s.dir, dir), Command: s}, nil
}

func (settings) NamedRepo() (schema.Repo, error) { return schema.Repo{}, nil }
func (settings) Note(string)                     {}

const boardURL = "https://github.com/acme/board"
