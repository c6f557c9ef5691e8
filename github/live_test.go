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
	if pulls, err := c.AskBranch(ctx, Branch{Repo: repo, Head: repo, Name: name, Number: merged}); err != nil || len(pulls.Ended) != 1 {
		t.Errorf("a branch's pull request, by number: %+v, %v", pulls, err)
	}
	if pulls, err := c.AskBranch(ctx, Branch{Repo: repo, Head: repo, Name: "no-such-branch"}); err != nil || pulls.Doubtful {
		t.Errorf("a branch's pull requests, by name: %+v, %v", pulls, err)
	}
	for _, stacks := range []bool{false, true} {
		got, err := c.AskPulls(ctx, Numbers{Repo: repo, Numbers: []int{merged}, Stacks: stacks})
		if err != nil || got.Newest < merged || got.Pulls[0].State != "MERGED" || got.Pulls[0].Base == "" {
			t.Errorf("a pull request's base, with stacks %t: %+v, %v", stacks, got, err)
		}
	}
	req.Repo.Name = "no-such-repository"
	if _, err := c.Ask(ctx, req, ""); codeOf(err) != schema.RepositoryNotFound {
		t.Errorf("a missing repository: %v", err)
	}
}
