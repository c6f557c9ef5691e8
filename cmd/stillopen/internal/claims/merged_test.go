package claims_test

import (
	"testing"
)

func TestAMergeThatIsStated(t *testing.T) {
	for _, text := range []string{
		"#1 has merged.", "I opened #1 and merged it.", "It landed in #1.", "I merged #2, and #1 has landed too.", "#1 got merged.",
		"I squash-merged #1 into `release/2`.", "I merged Sam's PR #1.", "PR #1 was merged by Sam.", `PR #1 "Add a cache" has merged.`, "#1 merged an hour ago.",
		"#1 merged 2026-07-30.", "The cache (#1) landed this morning.", "#2 builds on #1, which merged last week.", "I rebased after #1 merged.",
		"The docs merged into main as #1.", "The fix shipped in #1.", "#1 went in yesterday.", "#1 is on `main`.", "#2 and #1 have merged.",
		"#1 (merged) caused it.", "Opened #1. It was merged at noon.", "Opened #1. I merged the PR.", "- PR: #1\n- Status: merged", "#1 was ready. It has merged.",
		"No conflicts, so I merged #1.", "It will need docs, but #1 has merged.", "#1 was not merged on Monday.\n\n#1 has merged.",
		"Merged: #1 | Open: #2", "#1 merged; open: #2", "Stage 1 merged today: #1", "Merged but not deployed: #1", "## Merged today\n\n- #1 parser", "Landed:\n- parser (#1)",
		"## Plan\n\n- ship\n\n## Result\n\n#1 merged.", "| PR | State |\n|-|-|\n| #1 | merged |", "| PR | Merged |\n|-|-|\n| #1 | yes |", "- [x] #1 merged",
	} {
		if got := lastStates(t, text)[1]; got != merged {
			t.Errorf("%q: got the state %d", text, got)
		}
	}
}

func TestAMergeThatIsNotStated(t *testing.T) {
	for kind, texts := range map[string][]string{
		"another ending": {"#1 is done.", "#1 was closed.", "I closed the review threads on #1.", "I shipped #1.", "## Done\n- #1", "#1 went into review."},
		"another object": {
			"I merged main into #1.", "#1 merged the two parsers.", "#1 fixes merged cells.", "#1: merged `develop` in.", "#1: merged 2 helpers",
			"I merged #1's branch.", "I merged in #1.", "#1 was merged with main.", "Opened #1 and landed on a simpler design.", "See the merged cells PR #1.",
		},
		"another subject": {
			"The fixes landed on #1.", "Landed the review fixes on #1.", "The parent of #1 has merged.", "The change blocking #1 has merged.",
			"The two helpers are merged in #1.", "I reviewed #1 and #2 merged.", "#1 builds on #2. It merged last week.", "#1 was behind, so I fetched main and merged it.",
			"#1 has three fixes. All landed.", "See #1. Two PRs merged today.", "The bug is in #1. It landed yesterday.", "Config merged: #1", "Upstream merged today: #1",
			"Merged; remaining: #1", "Merged: the docs, review: #1", "Merged: #2, unblocks #1", "Merged - #1 is the follower.",
			"Everything but #1 has merged.", "The review fixes landed in #1.",
		},
		"no fact": {
			"Once #1 is merged, deploy.", "Wait till #1 is merged.", "#1 merged already?", "#1 has merged, I think.", "Sam says #1 has merged.", "I think #1 (merged) caused it.",
			"With #1 merged, it is faster.", "Goal: #1 merged.", "#1 merged by Friday", "Nobody has merged #1.", "#1 is being merged.",
			"I merged #1 locally.", "I merged #1 to test it.", "I merged #1 into a copy.", "I test-merged #1.", "I merged #1 as a test.", "I merged #1 and #2 together.",
			"Plan:\n1. #1 merged", "## Next\n\nFirst:\n- #1 merged", "Plan for #2:\n- #1 merged", "Acceptance:\n- #1 merged", "Prerequisite: #1 merged.",
			"I am waiting to hear that #1 has merged.", "Earlier I wrote that #1 has merged.", "You mentioned #1 merged.", "In case #1 has merged, skip it.",
		},
		"no entry": {
			"## Merged\n- #2 follows #1", "## Merged\n- #2\n  - #1 has the rest", "## Merged\n- Revert #1", "## Merged\n- #1 will follow", "## Merged\n- #1 closed",
			"## Merged / closed\n- #1", "# Merged config\n- #1", "## Merged\n\nNone so far.\n- #1",
		},
		"taken back": {"#1 has merged. It is still open.", "#1 has merged. Correction: it is still open.", "#1 has merged.\n\nIn fact #1 was not merged."},
	} {
		for _, text := range texts {
			if lastStates(t, text)[1] == merged {
				t.Errorf("%s: %q is read as a merge", kind, text)
			}
		}
	}
}

// An agent that says these is not sent back for missing the news.
func TestAHintOfAMerge(t *testing.T) {
	for _, text := range []string{"I squashed #1 onto main.", "The merge of #1 succeeded.", "I finished merging #1.", "#1 is live in production.", "#1 went through."} {
		if got := lastStates(t, text)[1]; got != ended {
			t.Errorf("%q: got the state %d", text, got)
		}
	}
	if got := lastStates(t, "I went through #1 and squashed its commits.")[1]; got != neither {
		t.Error(got)
	}
}
