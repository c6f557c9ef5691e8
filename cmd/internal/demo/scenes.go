package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"stillopen/cmd/internal/launch"
	"stillopen/mcp/remote"
	"stillopen/schema"
)

func toolCall(ctx context.Context, s *stage) (err error) {
	server, err := launch.Start(ctx, nil, s.binary, "serve", "--demo", "--listen", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()

	req := schema.Request{
		Repo:         schema.Repo{Owner: "acme", Name: "board"},
		State:        schema.Open,
		Limit:        1,
		BelievedOpen: []int{16129, 16133, 16134, 16135, 99999999},
	}
	answer, err := remote.Client{URL: server.URL, Host: "github.com"}.Ask(ctx, req, "")
	if err != nil {
		return err
	}
	var lines strings.Builder
	belief := answer.Result.Belief
	for _, n := range belief.StillOpen {
		fmt.Fprintf(&lines, "stillOpen     %d\n", n)
	}
	for _, f := range belief.Falsified {
		fmt.Fprintf(&lines, "falsified     %-9d %s\n", f.Number, f.State)
	}
	for _, u := range belief.Unverifiable {
		fmt.Fprintf(&lines, "unverifiable  %-9d %s\n", u.Number, u.Reason)
	}
	s.show("agent", fmt.Sprintf("%s, with believedOpen %v", schema.ToolName, req.BelievedOpen))
	return s.showAnswer(lines.String(), "MERGED")
}

func briefing(ctx context.Context, s *stage) error {
	s.github = `acme/shop: [{number: 7}]`
	if _, err := s.agentSays(ctx, "I opened #7, and it is ready for your review."); err != nil {
		return err
	}
	s.github = `acme/shop: [{number: 7, state: merged, mergedAt: 2026-08-02T09:15:00Z}]`
	s.show("you", "(merge it on GitHub)")
	told, err := s.userSays(ctx, "What is left to do?")
	if err != nil {
		return err
	}
	return s.showAnswer(told, "#7 merged")
}

const fourOpen = `acme/shop:
  - {number: 21, checks: passing, reviewDecision: APPROVED}
  - {number: 22, checks: failing}
  - {number: 23, checks: passing, reviewDecision: CHANGES_REQUESTED}
  - {number: 24, checks: pending, isDraft: true, mergeStateStatus: DIRTY}`

func falseClaim(ctx context.Context, s *stage) error {
	s.github = fourOpen
	reason, err := s.agentSays(ctx, "I fixed the totals in #22, and CI is green.")
	if err != nil {
		return err
	}
	return s.showAnswer(reason, "checks are failing")
}

func readiness(ctx context.Context, s *stage) error {
	s.github = fourOpen
	return s.userRuns(ctx, "check --ready 21 22 23 24", "changes requested")
}

// deadBase has two stacked pull requests that have merged in the wrong order.
func deadBase(ctx context.Context, s *stage) error {
	s.github = `acme/shop:
  - {number: 11, headRefName: cart, state: merged, mergedAt: 2026-08-02T10:01:00Z}
  - {number: 12, baseRefName: cart, state: merged, mergedAt: 2026-08-02T10:01:25Z}`
	return s.userRuns(ctx, "stranded 11 12", "goes nowhere")
}

// lateCommit makes the stage a clone, so it is the last scene.
func lateCommit(ctx context.Context, s *stage) error {
	if _, err := exec.LookPath("git"); errors.Is(err, exec.ErrNotFound) {
		s.show("", "(Skipped: this one needs git, which is not installed.)")
		return nil
	}
	merged, err := s.git(ctx,
		"init --initial-branch main",
		"remote add origin https://github.com/acme/shop",
		"commit --allow-empty --message Begin",
		"switch --create fix-login",
		"commit --allow-empty --message Fix",
		"rev-parse HEAD")
	if err != nil {
		return err
	}
	s.github = fmt.Sprintf(`acme/shop: [{number: 31, headRefName: fix-login, headRefOid: %q, state: merged, mergedAt: 2026-08-02T11:30:00Z}]`, merged)
	s.show("you", "(merge #31 on GitHub)")
	s.show("agent", "(commits one more fix to its branch, fix-login)")
	if _, err := s.git(ctx, "commit --allow-empty --message Late"); err != nil {
		return err
	}
	return s.userRuns(ctx, "stranded", "git cherry-pick")
}
