package bench

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"time"

	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

// An upstream answers every request at once with the same bytes: the fake
// GitHub's answer to one case.
type upstream struct {
	*httptest.Server
	request     schema.Request
	query       string // the body that stillopen sends
	connections atomic.Int64
}

func newUpstream(ctx context.Context, rows, numbers int) (*upstream, error) {
	up := &upstream{request: schema.Request{Repo: schema.Repo{Owner: "acme", Name: "big"}, State: schema.Open, Limit: rows}}
	fake := githubtest.New()
	for n := 1001; n <= 1400; n++ {
		if len(up.request.BelievedOpen) < numbers {
			up.request.BelievedOpen = append(up.request.BelievedOpen, n)
		}
		if n%7 != 0 { // every seventh is an issue
			fake.Put("acme/big", githubtest.PullRequest{
				Number: n, State: []string{"MERGED", "OPEN", "MERGED", "CLOSED", "OPEN"}[n%5], Author: "builder-agent",
				Title:     fmt.Sprintf("Retry the nightly export when the bucket is busy (part %d)", n),
				Reviewers: []string{"review-agent"}[:n%2],
			})
		}
	}
	client := github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: fake, Credential: github.Token("bench-token", "")})
	answer, err := client.Ask(ctx, up.request, "")
	if err != nil {
		return nil, err
	}
	body, reset := answer.Exchange.Body, fmt.Sprint(time.Now().Add(time.Hour).Unix())
	up.query = string(answer.Exchange.RequestBody)

	up.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		w.Header().Set("X-Github-Request-Id", "BENCH:0001")
		w.Header().Set("X-Ratelimit-Limit", "5000")
		w.Header().Set("X-Ratelimit-Remaining", "4999")
		w.Header().Set("X-Ratelimit-Reset", reset)
		_, _ = w.Write(body)
	}))
	up.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			up.connections.Add(1)
		}
	}
	up.Start()
	return up, nil
}
