package hook_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/github/githubtest"
)

const day = 24 * time.Hour

func TestAFalseClaimIsSentBackEveryTime(t *testing.T) {
	a := newAgent(t)
	const stale = "The work is in #16129.\n\n#16129 is ready to merge.\n\n#16133 is open, and so is #16129."
	for range 2 {
		a.expectOnly("block: .*\n- acme/board#16129 is called open, but merged at 2026-07-30T04:49:00Z.\n.*whole message again.*meant something else", stop(stale))
	}
	a.expect("block", stop("\x1b[1m#16129\x1b[0m is open."))
	a.expectRequests(3)
	a.expect("", stop(stale).with("hook_event_name", "PreToolUse"))
	a.expect("", stop("All tests pass."))
	a.expectRequests(0)
}

func TestAClaimCountsOverAPlainMentionBeforeIt(t *testing.T) {
	a := newAgent(t)
	a.end(16133, "MERGED", time.Minute)
	a.expectOnly("block: .*#16133 is called open", stop("The work is in #16133.\n\n#16133 is ready to merge."))
}

func TestNewsIsToldOnce(t *testing.T) {
	a := newAgent(t)
	a.end(20001, "MERGED", -8*day)
	for number := 20002; number <= 20006; number++ {
		a.end(number, "MERGED", time.Minute)
	}
	a.end(20007, "CLOSED", time.Minute)
	a.end(20008, "CLOSED", time.Minute)
	a.Store.Now = a.Store.Now.Add(time.Hour)
	a.expect("", start("resume")) // which does not move the beginning

	a.expect("", stop("The work is in #20001."))
	a.expect("", stop("The work is in #20002.").with("hook_event_name", "SubagentStop"))
	a.expect("block: .*#20002 is called open", stop("#20002 is open.").with("hook_event_name", "SubagentStop"))
	a.expect("block: .*acme/board#20002 merged at 2026-12-01T12:01:00Z, which the text does not say", stop("The work is in #20002."))
	a.expect("", stop("The work is in ACME/board#20002."))
	a.expect("block: .*#20007 was closed without merging, which", stop("I am watching #20007."))

	// What the agent has said itself, or was told for a claim, is no news either. A mere hint of a merge is not enough.
	a.expect("", stop("#20003 has merged.\n\n#20008 was closed.\n\n#20005 has shipped."))
	a.expect("block", stop("#20004 is open."))
	a.expectOnly("block: .*#20005", stop("The work is in #20003, #20004, #20005 and #20008."))
	a.expect("", stop(`{"summary": "PR #20006 has merged."}`))
}

func TestItHasMergedIsReadTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAgent(t)
		began := time.Now()
		a.expectOnly("block: .*#16133 is called merged, but is open", stop("I merged #16133."))
		if a.expectRequests(2); time.Since(began) != 2*time.Second {
			t.Error(time.Since(began))
		}
		// The agent's word made nothing known.
		a.end(16133, "MERGED", time.Minute)
		a.expect("block: .*#16133 merged at", stop("Pushed two more commits to #16133."))

		a.damage = func(body []byte) []byte { // GitHub lags behind a merge
			a.end(16140, "MERGED", time.Minute)
			return body
		}
		a.expect("", stop("I merged #16140."))

		a.requests.Store(0)
		a.damage = func(body []byte) []byte { return body[:len(body)/int(a.requests.Load())] }
		a.expect("user: stillopen could not check: github-unavailable", stop("I merged #16141."))
	})
}

func TestClosedIsNotMergedButSomeBotsDoThat(t *testing.T) {
	a := newAgent(t)
	a.expect("brief", prompt("See #16130."))
	a.expect("block: .*#16130 is called merged, but was closed", stop("#16130 has landed."))
	a.expect("", stop("#16130 has landed."))
}

func TestAFarNumberIsPassedOver(t *testing.T) {
	a := newAgent(t)
	a.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "OPEN"})
	a.end(3, "MERGED", -31*day)
	a.end(4, "MERGED", -29*day)
	a.end(5, "OPEN", 0)
	a.end(9999, "CLOSED", -31*day)
	a.end(10000, "CLOSED", -31*day)
	a.expect("", stop("#3 is still open.\n\nPR 9999 is open.\n\nSee #5."))
	for _, message := range []string{"acme/board#3 is open.", "See acme/board#3.\n\n#3 is open.", "#4 is open.", "#10000 is open."} {
		a.expect("block", stop(message))
	}
	a.end(5, "MERGED", -31*day)
	a.expect("", prompt("Go on.")) // it was not watched

	a.end(6, "OPEN", 0)
	a.expect("", stop("See acme/board#6."))
	a.end(6, "MERGED", -31*day)
	a.expect("block", stop("#6 is open."))
	a.Put("acme/board", githubtest.PullRequest{Number: 7, State: "MERGED", HeadRefName: "fix", HeadRefOid: a.commit()})
	a.expect("block", stop("#7 is open."))
	a.expect("block", stop("#7 is open.").with("agent_id", "helper"))
}

func TestWhereWordingLeavesADoubtTheUserIsToldOnce(t *testing.T) {
	a := newAgent(t)
	a.end(16133, "MERGED", -6*day)
	a.end(16140, "MERGED", -8*day)
	a.end(16141, "CLOSED", -day)
	a.expectOnly("user: .*#16133 merged", stop("Two items are in your court: #16133 and #16140."))
	a.expect("", stop("See #16133."))
	a.expect("brief: .*#16133 merged", prompt("What about #16133?"))

	a.expect("block: .*#16129 is called open.*#16141 was closed.*right.$", stop("See #16141.\n\n#16129 is open."))
	a.expect("", prompt("What about #16141?"))
}

func TestThePRIsTheCurrentBranchs(t *testing.T) {
	for message, want := range map[string]string{
		"The PR is waiting for CI.": "block: .*#20001 is called open", "I merged the PR.": "", "The tests pass.": "", "The PR #16133 is open.": "",
	} {
		a := newAgent(t)
		a.Put("acme/board", githubtest.PullRequest{Number: 20001, State: "MERGED", HeadRefName: "fix", HeadRefOid: a.commit(), MergedAt: a.Store.Now.Add(time.Minute)})
		a.expect(want, stop(message))
	}
}

func TestLateCommitsAreSentBackOnce(t *testing.T) {
	a := newAgent(t)
	a.Put("acme/board", githubtest.PullRequest{Number: 20001, State: "MERGED", HeadRefName: "fix", HeadRefOid: a.commit()})
	a.expect("", stop("Done."))
	late := a.commit()
	a.expect("", stop("Done.").with("hook_event_name", "SubagentStop"))
	a.expect("block: .*#20001 is called open.*later commits.*\n  git cherry-pick --keep-redundant-commits "+late[:12]+"\n", stop("#20001 is ready for review."))
	a.commit()
	a.expect("", stop("Done."))
}

func TestADeadBaseIsSentBackWhileOpenAndOnceMerged(t *testing.T) {
	a := newAgent(t)
	child := githubtest.PullRequest{Number: 20002, State: "OPEN", BaseRefName: "a", MergedAt: a.Store.Now.Add(-time.Minute)}
	a.Put("acme/board", child,
		githubtest.PullRequest{Number: 20001, State: "MERGED", HeadRefName: "a"},
		githubtest.PullRequest{Number: 20003, State: "MERGED", BaseRefName: "a", MergedAt: a.Store.Now.Add(-time.Minute)})
	a.expect("", stop("#20003 has merged.")) // before the session, so it is history
	a.expectRequests(1)
	a.expect("block: .*#20002 would merge into a, which goes nowhere.*#20001", stop("I opened #20002."))
	for range 2 {
		a.expect("", stop("#20002 is open."))
	}
	child.State = "MERGED"
	a.Put("acme/board", child)
	a.expectOnly("block: .*#20002 merged into a, .*did not arrive through it", stop("#20002 has merged."))
	a.expect("", stop("#20002 has merged."))
}

const stale = "#16129 is ready to merge."

func afterAgent(text string) event {
	return event{"hook_event_name": "AfterAgent", "prompt_response": text}
}

func TestItSendsBackOnceInATurnAndThenTellsTheUser(t *testing.T) {
	a := newAgent(t)
	again := func(text string) event { return stop(text).with("stop_hook_active", true) }
	a.expect("block", stop(stale))
	a.expect("", tool("git push"))
	a.expect("user: .*#16134 is called open", again("#16134 is open."))
	a.expect("", again("#16129 has merged."))
	a.expect("block", stop(stale))

	// Another hook's block sets the flag too.
	a.expect("", stop("Done."))
	a.expect("block", again(stale))
	a.expect("user", again(stale))
	a.expect("", start("resume"))
	a.expect("block", again(stale))

	subagent := func() event { return stop(stale).with("hook_event_name", "SubagentStop") }
	a.expect("block", subagent().with("agent_type", "Explore"))
	a.expect("", subagent().with("agent_type", ""))
	a.expect("user", subagent().with("stop_hook_active", true))
}

func TestWhatTheUserHeardInItsPlaceIsStillNewsToTheAgent(t *testing.T) {
	a := newAgent(t)
	a.expect("block", stop(stale+"\n\nSee #16133."))
	a.end(16133, "MERGED", time.Minute)
	a.expect("user: .*#16133 merged", stop("See #16133.").with("stop_hook_active", true))
	a.expect("brief: .*#16133 merged", prompt("Go on."))
}

func TestOurOwnReasonBeginsNoTurnAndAnAnsweredMessageIsNotReadAgain(t *testing.T) {
	a := newAgent(t)
	reason := a.expect("block", afterAgent(stale))
	a.expect("", event{"hook_event_name": "BeforeAgent", "prompt": reason})
	a.expect("user: .*#16129", afterAgent(stale))
	a.expect("", afterAgent(stale+"\nSorry, that is done."))
	a.expectOnly("user: .*#16134", afterAgent(stale+"\n#16134 is open."))
	a.expect("", event{"hook_event_name": "BeforeAgent", "prompt": "Go on."})
	a.expect("block", afterAgent(stale))
}

func TestOnlyAClaimThatCouldNotBeCheckedBothersTheUser(t *testing.T) {
	a := newAgent(t)
	a.expect("user: stillopen could not check: acme/board#9 is called open, and could not be checked: not-found", stop("PR 9 is still open."))
	a.expect("user: .*#9 is called merged, and could not be checked", stop("I merged PR 9."))
	a.expect("", stop("#9 is still open."))
	a.expect("block: .*#16129.*user: .*repository-not-found", stop("acme/nope#1 is open. #16129 is open."))
	for token, trouble := range map[string]string{githubtest.Revoked: "unauthorized: ", "": "a bad setting"} {
		a.token = token
		a.expect("user: stillopen could not check: "+trouble, stop("#16129 is open."))
		a.expect("", stop("See #16129."))
	}

	a.token = "token"
	a.clone.Configure()
	a.expect("", stop("#16129 is open."))
	a.clone.Configure("core.repositoryformatversion=99")
	a.expect("user: stillopen could not check: no repository", stop("#16129 is open."))
	a.expect("", stop("See #16129."))
}

func TestTwoCopiesSendBackAtOneStopOnly(t *testing.T) {
	a := newAgent(t)
	for _, want := range []string{"block", "user", "user", "user"} {
		a.expect(want, afterAgent(stale))
	}

	// The second copy finds that the news has been told, and must not take its stop for a new turn.
	a.expect("", prompt("See #16133."))
	a.end(16133, "MERGED", time.Minute)
	a.expect("block", stop("See #16133."))
	a.expect("", stop("See #16133."))
	a.expect("user", stop(stale).with("stop_hook_active", true))
}

func TestAMessageAndItsStopMayComeApartInEitherOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAgent(t)
		a.client = "cursor"
		spoke := func(turn, text string) event {
			return event{"hook_event_name": "afterAgentResponse", "generation_id": turn, "text": text}
		}
		stopped := func(turn string) event {
			return event{"hook_event_name": "stop", "generation_id": turn, "status": "completed"}
		}
		a.expect("", spoke("1", "In the secret repo, #16134 is open.\n\n"+stale))
		for _, path := range a.age(0) {
			if note, _ := os.ReadFile(path); strings.Contains(string(note), "secret") {
				t.Errorf("the note holds text: %s", note)
			}
		}
		a.expectOnly("block: .*#16129", stopped("1"))

		time.AfterFunc(time.Second, func() { a.expect("", spoke("2", "#16134 is open.")) })
		a.expectOnly("block: .*#16134", stopped("2"))

		began := time.Now()
		if a.expect("", stopped("3")); time.Since(began) != 2*time.Second {
			t.Error(time.Since(began))
		}
	})
}

func TestAMergeWhoseWayIsUnknownIsToldToTheUserOnce(t *testing.T) {
	a := newAgent(t)
	a.Put("acme/board", githubtest.PullRequest{Number: 20001, State: "MERGED", BaseRefName: "wip", MergedAt: a.Store.Now.Add(time.Minute)})
	a.damage = func(body []byte) []byte { return bytes.ReplaceAll(body, []byte("pageInfo"), []byte(`"`)) }
	a.expect("", stop("#20001 has merged.")) // a failed lookup bothers nobody
	a.damage = nil
	a.expectOnly("user: .*not known whether the work of acme/board#20001 has arrived. It merged into wip", stop("#20001 has merged."))
	a.expect("", stop("#20001 has merged."))
}

func TestAChildThatWasClosedWithItsBaseIsSentBack(t *testing.T) {
	a := newAgent(t)
	closed := a.Store.Now.Add(time.Minute)
	a.Put("acme/board", githubtest.PullRequest{Number: 20002, State: "CLOSED", BaseRefName: "a", MergedAt: closed, BaseDeletedAt: closed})
	a.expectOnly("block: .*#20002 did not merge into a: GitHub closed it when that branch was deleted", stop("#20002 was closed."))
	a.expect("", stop("#20002 was closed."))
}

func TestLateCommitsOnAnotherBranchComeWithTheNews(t *testing.T) {
	for _, e := range []event{prompt("Go on."), stop("#20001 has merged.")} {
		a := newAgent(t)
		change := a.openOnBranch()
		a.expect("", stop("Done."))
		late := a.commit()
		a.clone.Git("", "symbolic-ref", "HEAD", "refs/heads/main")
		change(func(p *githubtest.PullRequest) { p.State = "MERGED" })
		a.expect("(brief|block): .*#20001.*later commits.*\n  git cherry-pick --keep-redundant-commits "+late[:12], e)
		a.expect("", e)
		a.expect("", stop("#20001 has merged."))
	}
}

func TestABranchThatWasMovedPastItsMergeLosesNothingButHasNoPullRequest(t *testing.T) {
	a := newAgent(t)
	change := a.openOnBranch()
	a.expect("", stop("Done."))
	change(func(p *githubtest.PullRequest) { p.State = "MERGED" })
	merge := a.history.Add(3, 3, a.history[0], a.history[1])
	afresh := a.history.Add(4, 4, merge)
	a.clone.Write(a.history, map[string]*gittest.Commit{"refs/remotes/origin/main": merge, "refs/heads/fix": afresh})

	a.expect("", stop("The tests pass."))
	a.expectOnly("block: .*#20001 merged at .* these commits have no pull request", stop("I rebased, and updated the PR."))
	a.expect("", stop("#20001 has merged."))
}

func TestThePRIsTheCurrentBranchsWhateverElseIsMentioned(t *testing.T) {
	a := newAgent(t)
	a.openOnBranch()(func(p *githubtest.PullRequest) { p.State = "MERGED" })
	a.expectOnly("block: .*#20001 is called open", stop("The PR is ready for review.\n\nSeparately, I looked at #16133."))
}

func TestABadSettingBothersTheUserOnlyWithAClaim(t *testing.T) {
	a := newAgent(t)
	a.commit()
	a.token = ""
	a.expect("", stop("See https://git.example.com/acme/board/pull/7."))
	a.expect("user: .*a bad setting", stop("https://git.example.com/acme/board/pull/7 is ready for review."))
	a.expect("user: .*a bad setting", stop("The PR is ready for review."))
}

func TestLostWorkThatCouldNotBeSentBackIsToldAtTheNextPrompt(t *testing.T) {
	a := newAgent(t)
	a.end(20002, "OPEN", 0)
	a.expect("block", stop(stale+"\n\nSee #20002."))
	a.stacked("MERGED")
	a.expect("user: .*goes nowhere", stop("#20002 has merged.").with("stop_hook_active", true))
	a.expectOnly("brief: .*goes nowhere", prompt("Go on."))
}
