package claims_test

import (
	"testing"

	"stillopen/cmd/stillopen/internal/claims"
)

func TestQuotationsAndJSON(t *testing.T) {
	const one, two = `"url": "https://github.com/a/b/pull/1"`, `"url": "https://github.com/a/b/pull/2"`
	for want, texts := range map[string][]string{
		"neither": {
			"The rule fires on '#1 is still open'.", "It says ‘#1 isn’t merged’.", "It says “#1 is open”.", "He wrote \"#1 is\nstill open\".",
			`The fixture "see #1" is ready for review.`, `{"a": "he wrote \"#1 is open\""}`, `{"summary": "PR #1 is not merged yet."}`, `{"a": "the “cache” PR #1 is open"}`,
			`{` + one + `, "merged": false}`, `{` + one + `, "mergedAt": null, "state": "OPEN"}`, `{"merged_at": null, "closed_at": "", ` + one + `}`,
			`{` + one + `, "mergeable": "MERGEABLE"}`, `#1 fixes the "connection reset" error.`,
		},
		"hinted": {
			`{"summary": "PR #1 has merged."}`, `{` + one + `, "state": "MERGED"}`, "{\n    \"state\": \"closed\",\n    \"labels\": [{\"a\": 1}, {}],\n    " + one + "\n}",
			`{"mergedAt": "2026-07-30T09:00:00Z", ` + one + `}`, `{"pr": {` + one + `}, "merged": true}`, `{'pr': '#1', 'state': 'MERGED'}`,
			`{` + one + `, "summary": "It has merged."}`, `The bot wrote '#1 has merged'.`, `#1 shows as "Merged".`, `Merged "Fix the cache (#1)".`,
		},
		"hinted neither": {`[{"state": "MERGED", ` + one + `}, {"state": "OPEN", ` + two + `}]`, `{"summary": "#1 has merged. #2 is open."}`},
		"neither hinted": {"[\n  {\n    " + one + ",\n    \"state\": \"OPEN\"\n  },\n  {\n    \"state\": \"MERGED\",\n    " + two + "\n  }\n]"},
		"open": {
			"It's done and #1 is open, at the users' request.", "`a`'s fix is in, and #1 is open for the users' sake.", "I showed 'em #1 is open, for the users' sake.",
			`The 5" screen works, #1 is open, and so does the 7" one.`, `PR "#1" is open.`, `An odd " mark, and #1 is open.`, `An odd "mark, and #1 is open, "really".`,
		},
		"open hinted":   {"#1 is open.\n\nThe log says '#1 has merged'."},
		"merged":        {`#1 has merged, with the "cache" fix.`},
		"hinted merged": {"See #1, it's good. #1 has merged."},
	} {
		for _, text := range texts {
			got := describe(t, text, func(m claims.Mention) string {
				if stateOf(m) == ended {
					return "hinted"
				}
				return [...]string{"neither", "open", "ended", "merged"}[stateOf(m)]
			})
			if got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}
