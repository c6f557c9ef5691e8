package hook_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github/githubtest"
)

// openOnBranch gives the current branch the pull request 20001, and returns what changes it.
func (a *worker) openOnBranch() (change func(func(*githubtest.PullRequest))) {
	pull := githubtest.PullRequest{Number: 20001, State: "OPEN", HeadRefName: "fix", HeadRefOid: a.commit(), Checks: "SUCCESS"}
	a.Put("acme/board", pull)
	return func(edit func(*githubtest.PullRequest)) {
		edit(&pull)
		a.Put("acme/board", pull)
	}
}

func failing(p *githubtest.PullRequest) { p.Checks = "FAILURE" }

func TestTroubleIsToldOnceUntilItClearsOrTheHeadChanges(t *testing.T) {
	a := newAgent(t)
	change := a.openOnBranch()
	const told = "brief: .*#20001 is open, and its checks are failing.$"
	change(failing)
	a.expectOnly(told, prompt("Go on."))
	a.expect("", prompt("Go on."))
	a.expect("", stop("Die Änderung steckt in #20001."))

	a.token = githubtest.NoChecks // which clears nothing
	a.expect("", prompt("Go on."))
	a.token = "token"
	a.expect("", prompt("Go on."))

	change(func(p *githubtest.PullRequest) { p.Checks = "PENDING" })
	a.expect("", prompt("Go on."))
	change(failing)
	a.expectOnly(told, tool("git push"))
	change(func(p *githubtest.PullRequest) { p.HeadRefOid = a.commit() })
	a.expectOnly(told, prompt("Go on."))

	a.commit()
	change(func(p *githubtest.PullRequest) { p.Mergeable = "CONFLICTING" })
	a.expectOnly("brief: .*has conflicts with its base. That is about older code", prompt("Go on."))
}

func TestTroubleThatTheAgentHasNotHeardOfIsToldToTheUserOnce(t *testing.T) {
	a := newAgent(t)
	a.openOnBranch()(func(p *githubtest.PullRequest) { p.ReviewDecision = "CHANGES_REQUESTED" })
	a.expect("", stop("Fertig."))
	a.expectOnly("user: .*#20001 is open, and a review requests changes", stop("El PR #20001 está listo."))
	a.expect("", stop("El PR #20001 está listo."))
	a.expectOnly("brief: .*requests changes", prompt("Go on."))
}

func TestOnlyTheLatestTwentyAreWatchedForTrouble(t *testing.T) {
	a := newAgent(t)
	var all strings.Builder
	for n := 20000; n <= 20020; n++ {
		a.end(n, "OPEN", 0)
		fmt.Fprintf(&all, "#%d ", n)
	}
	a.expect("", stop(all.String()))
	for n := 20000; n <= 20001; n++ {
		a.Put("acme/board", githubtest.PullRequest{Number: n, State: "OPEN", Checks: "FAILURE"})
	}
	a.expectOnly("brief: .*#20001 is open, and its checks are failing", prompt("See #9."))
}

func TestARefutedClaimIsSentBackOnceForEachHead(t *testing.T) {
	a := newAgent(t)
	change := a.openOnBranch()
	a.expect("", stop("CI is green."))
	change(failing)
	a.expect("", stop("CI is green on #20001.").with("hook_event_name", "SubagentStop"))
	a.expectOnly("block: .*#20001 is called green, but its checks are failing", stop("CI is green."))
	a.expect("", prompt("Go on.")) // it has just heard of that trouble
	a.expect("", start("resume"))
	for range 2 {
		a.expectOnly("user: .*#20001 is called green, but", stop("CI is green on #20001."))
	}
	change(func(p *githubtest.PullRequest) { p.HeadRefOid = a.commit() })
	a.expectOnly("block", stop("CI is green."))
}

func TestADoubtIsToldToTheUserOnceAndWhatCannotBeReadToNobody(t *testing.T) {
	a := newAgent(t)
	change := a.openOnBranch()
	change(func(p *githubtest.PullRequest) { p.Checks = "PENDING" })
	a.expectOnly("user: .*#20001 is called green, which is in doubt: its checks have not finished", stop("CI is green on #20001."))
	a.expect("", stop("CI is green on #20001."))

	change(failing)
	a.token = githubtest.NoChecks
	a.expect("", stop("CI is green on #20001."))
	a.token = "token"
	a.expectOnly("block", stop("CI is green on #20001.")) // the doubt used up no send-back
}

func TestABranchThatGoesToAnotherHostHasNoPullRequestForALooseClaim(t *testing.T) {
	a := newAgent(t)
	a.openOnBranch()(failing)
	a.clone.Configure("remote.origin.url=https://example.com/acme/board")
	a.expect("block: .*#20001 is called green", stop("The work is in acme/board#20001.\n\nIt was hard.\n\nAll checks pass."))
}

func TestALooseClaimFindsItsPullRequestOrIsPassedOver(t *testing.T) {
	for _, tc := range []struct {
		onBranch   bool
		text, want string
	}{
		{true, "CI is green.", "block: .*#20001 is called green"},
		{true, "#16129 has merged.\n\nI then fixed the parser.\n\nAll checks pass.", "block: .*#20001 is called green"},
		{true, "This fixes #9.\n\nAll checks pass.", "block: .*#20001 is called green"},
		{true, "I looked at #16133.\n\nAll checks pass.", ""},
		{true, "I looked at acme/nope#1.\n\nAll checks pass.", ""},
		{true, "In acme/api I looked at PR #7.\n\nAll checks pass.", ""},
		{false, "CI is green.", ""},
		{false, "The work is in #20001.\n\nIt was hard.\n\nAll checks pass.", "block: .*#20001 is called green"},
		{false, "The work is in #20001 and #16133.\n\nIt was hard.\n\nAll checks pass.", "user: [^#]*#20001 is open, and its checks"},
	} {
		a := newAgent(t)
		a.openOnBranch()(failing)
		if !tc.onBranch {
			a.clone.Git("", "symbolic-ref", "HEAD", "refs/heads/main")
		}
		a.expect(tc.want, stop(tc.text))
	}
}

func TestPushedIsCheckedInTheCloneAndAllowsForLag(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pushed = "I pushed the fix to #20001."
		a := newAgent(t)
		change := a.openOnBranch()
		a.expect("", stop(pushed))

		tip := a.commit()
		time.AfterFunc(time.Second, func() { a.clone.Git("", "update-ref", "refs/remotes/origin/fix", tip) })
		a.expect("", stop(pushed)) // the push ended between the two reads

		a.commit()
		a.clone.Git("", "symbolic-ref", "HEAD", "refs/heads/main")
		began := time.Now()
		a.expectOnly("block: .*#20001 is called pushed, but its local branch has commits that GitHub lacks", stop(pushed))
		if time.Since(began) != 2*time.Second {
			t.Error(time.Since(began))
		}

		change(func(p *githubtest.PullRequest) { p.HeadRefOid = strings.Repeat("f", 40) })
		a.expect("", stop(pushed)) // the clone lacks its head
	})
}
