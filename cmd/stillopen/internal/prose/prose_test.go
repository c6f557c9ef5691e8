package prose_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/prose"
)

func sentences(text string) []*prose.Sentence {
	return slices.Collect(prose.Sentences(text, prose.Options{Host: "github.com"}))
}

// show writes each clause in brackets, and a reference with its aside in braces.
func show(clauses []prose.Clause) string {
	var out strings.Builder
	for _, c := range clauses {
		var words []string
		for _, w := range c.Words {
			for _, r := range w.Refs {
				w.Text += fmt.Sprint(r.Number)
				if r.Aside != nil {
					w.Text += "{" + show(r.Aside) + "}"
				}
			}
			words = append(words, w.Text)
		}
		fmt.Fprintf(&out, "[%s]%s", strings.Join(words, " "), c.After)
	}
	return out.String()
}

func TestClauses(t *testing.T) {
	for text, want := range map[string]string{
		"It isn't up, but I'll push.":               "[it is not up]but[i will push].",
		"Won't the pull request merge? No":          "[will not the-pr merge ?]. [no]",
		"Fixed so that it runs, so go":              "[fixed so that it runs]so[go]",
		"#1 (draft), #2 and #3 are up":              "[#1{[draft]}23 are up]",
		"I merged #1, and #2 is open":               "[i merged #1]and[#2 is open]",
		"The cache (#1, #2) and issues #3, #4":      "[the cache #12]and[issues issue]",
		`PR #1 "A title" says "b. c" of 0 or 12`:    "[#1 says _ of 0 or N]",
		"Two on 2026-07-30 ✅ e2e ❌":                 "[N on DATE ☑ _ ☒]",
		"Wrapped\nline of\nText\nNext":              "[wrapped line of text] [next]",
		"| PR | CI | X |\n|-|-|-|\n| #1 | ok | — |": "[pr]|[ci]|[x]| [pr #1]|[ci]:[ok]|",
	} {
		var got []string
		for _, s := range sentences(text) {
			got = append(got, show(s.Clauses))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLeadIns(t *testing.T) {
	for text, want := range map[string]bool{
		"# Open": true, "Open:": true, "**Open**\n- a": true, "Open\n#1": true,
		"Open": false, "Open.\n- a": false, "Open\nNext": false, "Status: open\n- a": false, "#1 open\n- a": false, "- Open\n- #1": false,
	} {
		if got := sentences(text)[0].LeadsIn; got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestRepos(t *testing.T) {
	for text, want := range map[string]string{
		"In a/b, `c/d` and https://github.com/e/f.":  "a/b c/d e/f",
		"The web-app repo and our `api` repository":  "web-app api",
		"The same repo, the weekly report and a/b/c": "",
		"a/1 a/2 a/3 a/4 a/5 a/6 a/7 a/8 a/1":        "a/1 a/2 a/3 a/4 a/5 a/6 a/7 a/8",
		"a/1 a/2 a/3 a/4 a/5 a/6 a/7 a/8 a/9 b/1":    "a/1 a/2 a/3 a/4 a/5 a/6 a/7 a/8 *",
	} {
		if got := strings.Join(sentences(text)[0].Repos, " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
