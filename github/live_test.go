package github

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"testing"
	"time"

	"stillopen/schema"
)

// TestLive fails if github.com stops taking our query, or changes how it
// reports a missing pull request or repository. Its token has a variable of
// its own, so that `make test` never spends the one in someone's shell.
func TestLive(t *testing.T) {
	token := os.Getenv("STILLOPEN_LIVE_TOKEN")
	if token == "" {
		t.Skip("set STILLOPEN_LIVE_TOKEN to ask github.com")
	}
	repo, err := schema.ParseRepo(cmp.Or(os.Getenv("STILLOPEN_LIVE_REPO"), "cli/cli"), "github.com")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	c := NewClient(Config{Endpoint: "https://api.github.com/graphql", Transport: http.DefaultTransport, UserAgent: "stillopen/live-test"})

	req := schema.Request{Repo: repo, State: schema.Merged, Limit: 5}
	listed, err := c.Ask(ctx, req, token)
	if err != nil || listed.Result.Count == 0 {
		t.Fatalf("listing merged pull requests: %+v, %v", listed.Result, err)
	}
	merged := listed.Result.PullRequests[0].Number
	req.BelievedOpen = []int{merged, 99999999}
	checked, err := c.Ask(ctx, req, token)
	if err != nil {
		t.Fatal(err)
	}
	if got := verdicts(checked.Result.Belief); got[merged] != "MERGED" || got[99999999] != "not-found" {
		t.Errorf("got %v from %s", got, checked.Exchange.Body)
	}
	req.Repo.Name = "no-such-repository"
	if _, err := c.Ask(ctx, req, token); codeOf(err) != schema.RepositoryNotFound {
		t.Errorf("a missing repository: %v", err)
	}
}
