package github

import (
	"cmp"
	"context"
	"os"
	"testing"
	"time"

	"stillopen/schema"
)

// TestLive fails if github.com stops taking our queries, or changes how it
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
	c := NewClient(Config{Endpoint: "https://api.github.com/graphql", UserAgent: "stillopen/live-test", Credential: Token(token, "STILLOPEN_LIVE_TOKEN")})

	req := schema.Request{Repo: repo, State: schema.Merged, Limit: 5}
	listed, err := c.Ask(ctx, req, "")
	if err != nil || listed.Result.Count == 0 {
		t.Fatalf("listing merged pull requests: %+v, %v", listed.Result, err)
	}
	merged := listed.Result.PullRequests[0].Number
	req.BelievedOpen = []int{merged, 99999999}
	checked, err := c.Ask(ctx, req, "")
	if err != nil {
		t.Fatal(err)
	}
	if got := verdicts(checked.Result.Belief); got[merged] != "MERGED" || got[99999999] != "not-found" {
		t.Errorf("got %v from %s", got, checked.Exchange.Body)
	}
	name := listed.Result.PullRequests[0].HeadRefName
	found, err := c.Find(ctx, Query{Repo: repo, Numbers: []int{merged}, Branches: []Branch{{repo, name}}, Ended: true, Standing: true, History: true})
	if err != nil {
		t.Fatal(err)
	}
	if p := found.Pulls[0]; found.Newest < merged || p.State != Merged || p.Base == "" || !p.History.Known || p.Stacked == "" {
		t.Errorf("a pull request's details: %+v, with %d the newest", p, found.Newest)
	}
	req.Repo.Name = "no-such-repository"
	if _, err := c.Ask(ctx, req, ""); codeOf(err) != schema.RepositoryNotFound {
		t.Errorf("a missing repository: %v", err)
	}
}
