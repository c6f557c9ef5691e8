package cli

import (
	"errors"
	"strings"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/github"
	"stillopen/github/githubtest"
)

func TestABranchWhosePullRequestCouldBeHiddenIsNotCalledSafe(t *testing.T) {
	var h gittest.History
	tip := h.Add(1, 1)
	clone := gittest.New(t)
	clone.Configure("remote.origin.url=https://github.com/a/b")
	clone.Write(h, map[string]*gittest.Commit{"refs/heads/patch-1": tip})
	clone.Git("", "symbolic-ref", "HEAD", "refs/heads/patch-1")
	fake := githubtest.New()
	client := github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: fake, Credential: github.Token("token", "")})

	for _, tc := range []struct {
		strangers int
		want      error
	}{{100, nil}, {101, exitUnverifiable}} {
		for n := 1; n <= tc.strangers; n++ {
			fake.Put("a/b", githubtest.PullRequest{Number: n, State: "MERGED", HeadRefName: "patch-1", HeadRepo: "zed/b"})
		}
		var said strings.Builder
		finder := &facts.Finder{Source: client, Host: "github.com", Timeout: time.Minute, Dir: clone.Dir, Command: command{}}
		err := new(strandedCmd).currentBranch(t.Context(), System{Stderr: &said}, finder)
		if !errors.Is(err, tc.want) || strings.Contains(said.String(), "strands nothing") != (tc.want == nil) {
			t.Errorf("%d: %v: %s", tc.strangers, err, &said)
		}
	}
}
