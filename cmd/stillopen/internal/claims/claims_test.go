package claims_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/schema"
)

// home is the default repository of every text here.
var home = schema.Repo{Owner: "acme", Name: "any"}

// A state is the chief thing that a text says of a pull request.
type state int

const (
	neither state = iota
	open
	ended
	merged
)

func stateOf(m claims.Mention) state {
	switch {
	case m.Claims.Has(claims.Open):
		return open
	case m.Claims.Has(claims.Merged):
		return merged
	case m.SaidEnded:
		return ended
	default:
		return neither
	}
}

// lastStates returns the state of each number, by its last claim.
func lastStates(t *testing.T, text string) map[int]state {
	found := map[int]state{}
	for _, m := range read(t, text).Mentions {
		if m.Claims != 0 || found[m.Number] == neither {
			found[m.Number] = stateOf(m)
		}
	}
	return found
}

func read(t testing.TB, text string) claims.Reading {
	t.Helper()
	reading, err := claims.Read(text, "github.com")
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

// describe lists the mentions in a text, each as show gives it.
func describe(t *testing.T, text string, show func(claims.Mention) string) string {
	var shown []string
	for _, m := range read(t, text).Mentions {
		shown = append(shown, show(m))
	}
	return strings.Join(shown, " ")
}

func TestReferences(t *testing.T) {
	const url = "https://github.com/a/b/pull/7"
	for want, texts := range map[string][]string{
		"#7?": {
			"#7", "(#7)", "**#7**", "_#7_", `\#7`, "`#7`", "`` #7 ``", "见#7", "#7's", "#7.", `"see #7"`, "[#7]", "<b>#7</b>", "# #7",
			"1. #7", "- a\n\n    #7", "a\n    #7", "```\n#1\n```\n#7", "~~#1~~ #7", "<!--\n\n#1\n--> #7", "> #1\n\n#7", "a ` #7", "~5 and #7 and ~6",
		},
		"#7": {"PR 7", "pr #7", "PR#7", "Pull request 7", "PR **#7**", "`PR 7`", "PR 7, 3 checks left", "issue #1 and PR #7"},
		"a/b#7": {
			"a/b#7", "`a/b#7`", "_a/b#7_", url, url + ".", url + "/files#r1", "<" + url + ">", "`" + url + "`", "PR:" + url, "**" + url + "**",
			"github.com/a/b/pull/7", "https://api.github.com/repos/a/b/pulls/7", "https://WWW.GitHub.com/a/b/pull/7", "[#1](" + url + ")", "[[x] #1](" + url + ` "title")`,
			"[#1][a]\n\n[A]: " + url, "[#1]\n\n[#1]: " + url, `<a href="` + url + `">#1</a>`,
		},
		"#7 #9":       {"PRs 7 and 9", "PRs #7, #9", "PRs 7-9", "PRs 7 and 9, 2 of which fail", "pull requests 7/9", "PRs #7, #9, 2 approvals"},
		"#7? #9?":     {"#7/#9", "#7-#9", "#7–9", "#7...#9"},
		"a/b#7 a/b#9": {"a/b#7-9"},
		"": {
			"7", "#0", "#07", "#7f", "#7.1", "#99999999999", "JIRA#7", "&#7;", "a/b/c#7", "example.com/#7", "https://example.com/a/b#7", "SPR 7", "PR7",
			"a PR 5 minutes ago", "PR 2026-01-02", "Open PRs: 7", "issue #7", "Issues #7 and #9", "step #7",
			"https://github.com/a/b/issues/7", "https://example.com/a/b/pull/7", "https://github.com.example.com/a/b/pull/7",
			"[#7](https://example.com)", "[#7](#7)", "[#7]\n\n[#7]: https://github.com/a/b/issues/7", `<a href="https://example.com">#7</a>`,
			"`#7 is open`", "``a ` #7``", "`a`` #7 b`", "```\n    ```\n#7", "`a\n#7`", "```\n#7", "~~~\n```\n#7\n~~~", "````\n```\n#7\n````", "- a\n  ```\n  #7\n  ```", "    #7", "\t#7", "- a\n\n      #7",
			"> #7", "> a\n#7", "- > #7", "<!-- #7 -->", "a <!-- b\n#7 -->", "~~#7~~", "~~a\n#7~~", "<del>#7</del>", "<s>#7</s>",
			"<pre>\n#7\n</pre>", "<code>see #7</code>", "<blockquote>#7</blockquote>",
			"| Issue | Title |\n|-|-|\n| #7 | a |",
		},
	} {
		for _, text := range texts {
			got := describe(t, text, func(m claims.Mention) string {
				if m.MayBeIssue {
					return m.String() + "?"
				}
				return m.String()
			})
			if got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestATextWithNoReferenceCostsNoMemory(t *testing.T) {
	allocations := testing.AllocsPerRun(1, func() {
		if reading, err := claims.Read("All 12 tests pass, and I split 2 helpers in v1.3.", "github.com"); err != nil || reading.Mentions != nil {
			t.Error(reading, err)
		}
	})
	if allocations > 0 {
		t.Error(allocations)
	}
}

func TestLines(t *testing.T) {
	text := "#1\r\n\r\n```\n#9\n```\na `b\nc` #7 ~~d\ne~~\n#9\n<!--\n--> #11\n\nTitle #13\n===\n| a |\n|---|\n| #17 |\n- [f\ng](h) #19"
	if got := describe(t, text, func(m claims.Mention) string { return fmt.Sprint(m.Line, m.Ref) }); got != "1 #1 7 #7 9 #9 11 #11 13 #13 17 #17 19 #19" {
		t.Error(got)
	}
}

func TestStates(t *testing.T) {
	for want, texts := range map[string][]string{
		"open": {
			"#1 is\nstill open.", "#1 hasn’t actually been merged.", "I did not merge #1.", "#1 can be merged.", "#1 for the parser is open.",
			"Can you review #1?", "Let me know if you want me to merge #1.", "- [ ] #1 merged", "Blocked by #1.", "After #1 is merged, deploy.",
			"I've created a pull request: #1", "Ready for review:\n\n#1", "Pushed to #1. It's ready for another look.", "#1 [DRAFT] parser",
			"- PR: #1\n- Branch: a\n- Status: open", "## Open PRs\n\nAs of today.\n\n- #1 parser", "## Merged\n\n- #1 is still open",
			"## Done\n\nPlease review #1.", "✅ Opened #1", "| Open | #1 |", "PR | Merged\n--|--\n#1 | not yet", "#1 is open; I merged `main` into it.",
			"#1 is open. I merged the latest changes.", "#1 is open. Once it is merged, deploy.", "#1: open, merged: false", "#1 is open and fails closed.",
			"#1 is not ready.", "#1: auto-merge enabled", "Opened as #1.", "In the morning please review #1.",
			"#1 has a fix. Once merged, it needs a deploy.", "#1 is open and I merged the base into the branch.",
			"#1 is active.", "#1 needs a second review.", "#1: changes requested", "#1 is in the merge queue.", "PR #1 opened.", "#1 is fine, please merge.",
		},
		"ended": {
			"#1 was automatically closed when its branch was deleted.", "Thanks for merging #1.", "| PR | State |\n|-|-|\n| #1 | ❌ Closed |",
			"#1 got merged.", "#1 was ready. In the end Sam merged it.", "PR #1 merge `5a0169`", "After #1 was merged, it broke.", "Now that #1 is merged, go on.", "#1 isn't open anymore.", "#1 is on `main`.",
			"#1 was closed, not merged.", "#1 is ready to merge. It has merged.", "The state of #1 is `MERGED`.", "I can confirm #1 is merged.",
			"Merge pull request #1 from a/b", "- [x] Merge #1", "- Merge #1 — done", "| Complete | #1 |", "## Done\n\n- parser (#1)",
			"## Shipped\n\n### Parser\n\nThe fix is in #1.", "| PR | Merged |\n|-|-|\n| #1 | Jan 5 |", "### #1 parser\n\n**Status:** Merged",
			"## What shipped\n\n- #1", "#1: merge commit `5a0169`",
		},
		"neither": {
			"#1 was open.", "Is #1 still open?", "Check whether #1 is merged.", "#1 may be open.", `He wrote "#1 is open".`, "#1 needs no review.",
			"Two comments on #1 are still open.", "#1 added a retry; the follow-up is waiting for review.", "I managed to merge #1.",
			"I took #1 into a new branch, which is ready for review.", "I read #1 and opened a PR.", "#1 is waiting for a release.",
			"- #1 fix: open files lazily", "- #1: draft mode", "#1 — deployment: pending", "- [x] Review #1", "Done — #1", "Done.\n\n- #1",
			"## Open questions\n\n- #1 left a default", "## In progress\n\n- a follow-up to #1", "## Open PRs\n\nBackground:\n\n- #1",
			"## Open PRs\n\nNone.\n\n#1 has the history.", "## Open / merged\n\n- #1", "## Open PRs\n\n## Notes\n\n- #1", "## Done\n\n- pushed to #1",
			"| Bug | Cause | Status |\n|-|-|-|\n| crash | added in #1 | open |", "# The connection closed early\n\n#1 has a trace.",
			"I merged the base into #1.", "#1 makes the gate fail closed.", "Maybe #1 is open.", "Confirm that #1 is merged.", "#1 would have merged.",
		},
		"open neither":  {"## Open PRs\n\n- #1 follows #2", "## Open PRs\n\n- #1\n  - #2 has the design", "Opened #1; #2 has the design.", "#1, which builds on #2, is open."},
		"ended neither": {"**Merged**\n#1\n**Notes**\n#2", "# One merged\n\n#1\n\n## Notes\n\n#2"},
		"ended open":    {"I merged #1, and #2 is open.", "Merged #1, please merge #2.", "Merged: #1 | Open: #2", "#1 merged\n#2 open"},
		"open open":     {"#1 (parser) and #2 (docs) are open.", "Neither #1 nor #2 has merged.", "See #1 and #2. Both are drafts, and they are in review."},
		"ended ended":   {"#1 (parser), #2 (docs) merged."},
	} {
		for _, text := range texts {
			if got := describe(t, text, func(m claims.Mention) string { return [...]string{"neither", "open", "ended", "ended"}[stateOf(m)] }); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestAStatusLineSpeaksOnlyOfARecentPullRequest(t *testing.T) {
	for between, want := range map[int]state{7: open, 8: neither} {
		text := "PR: #1\n" + strings.Repeat("Another line\n", between) + "Status: open"
		if got := read(t, text).Mentions[0]; stateOf(got) != want {
			t.Errorf("after %d lines: got %v, want %d", between, got, want)
		}
	}
}

func TestTooManyMentions(t *testing.T) {
	most := "PRs " + strings.Repeat("1,", claims.MaxMentions)
	if got := len(read(t, most+" and issue #2").Mentions); got != claims.MaxMentions {
		t.Errorf("got %d mentions", got)
	}
	if _, err := claims.Read(most+"1", "github.com"); err == nil || !strings.Contains(err.Error(), "split it") {
		t.Errorf("one more: got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, p := range load(f, "testdata/claims.jsonl")[:150] {
		if !p.isHeldOut() {
			f.Add(p.Text)
		}
	}
	f.Add("- [x] `a/b#1` ~~#2~~ <a href=\"b\">#3</a> [#4][c] (“#5”)\n\n[c]: a/b\n<!--\n-->\n> d\n```")
	f.Add(`The PR's 'done': [{"url": "a/b#1", "state": "MERGED", "c": {"d": "I merged \"#2\"?"}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		lines, last := strings.Split(text, "\n"), 1
		for _, m := range read(t, text).Mentions {
			if m.Line < last || m.Line > len(lines) || m.Number < 1 {
				t.Fatalf("%+v after line %d", m, last)
			}
			// A link's target may stand on another line, or be escaped.
			if m.Repo.IsZero() && !strings.Contains(lines[m.Line-1], fmt.Sprint(m.Number)) {
				t.Fatalf("%+v is not on its line", m)
			}
			last = m.Line
		}
	})
}

func TestThePR(t *testing.T) {
	type flags struct{ namesThePR, hasEnding bool }
	for want, texts := range map[flags][]string{
		{true, false}: {
			"The PR is waiting for CI.", "The PR is not merged yet.", "Done. This pull request needs a review.", "See the **PR**'s checks.", "I updated the\nPR.",
			"The PR is 3 commits behind.", "Once the PR is merged, deploy.", `{"summary": "The PR is up.", "merged": false}`,
		},
		{true, true}: {
			"I merged the PR.", "Sam closed this PR.", "The PR is fine. Its parent has landed.", `The PR shows "Merged".`, `{"summary": "See the PR.", "merged": true}`,
			"The PR follows #1 (merged).",
		},
		{false, true}: {"The PR #1 has merged."},
		{false, false}: {
			"The PR #16133 is open.", "The PR 1 is open.", "The PR (#1) is open.", "The PR: https://example.com/1", "The PR is at https://github.com/a/b/pull/1",
			"The PR [#1](https://github.com/a/b/pull/1)", "The PR a/b#1", "The PRs are open.", "The pull requests are open.", "The price", "I merged two helpers.", "Bathe PR", "`the PR`", "```\nthe PR\n```",
		},
	} {
		for _, text := range texts {
			reading := read(t, text)
			if got := (flags{reading.NamesThePR, reading.HasEnding}); got != want {
				t.Errorf("%q: got %+v, want %+v", text, got, want)
			}
		}
	}
}

func TestThePRIsNotAReferenceThatWasMadeInPassing(t *testing.T) {
	for text, want := range map[string]state{
		"I merged main (one conflict, from the export in #1) and marked the PR ready for review.": neither,
		"I fixed a conflict (caused by #1). The PR is ready for review.":                          neither,
		"I took the helper from #1 into my branch, and the PR is ready for review.":               neither,
		"The fix is in #1, and it is ready for review.":                                           open,
		"I opened a PR (#1), and it is ready for review.":                                         open,
	} {
		if got := lastStates(t, text)[1]; got != want {
			t.Errorf("%q: got the state %d", text, got)
		}
	}
}

func TestAReadingSurvivesJSON(t *testing.T) {
	want := read(t, "a/b#1 has merged. #1 and PR 2 in the docs repo are open, and the PR is green.")
	stored, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got claims.Reading
	if err := json.Unmarshal(stored, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s gives %+v, %v", stored, got, err)
	}
}
