package hook

import (
	"slices"
	"strings"
	"unicode"

	"stillopen/cmd/stillopen/internal/agent"
)

// A command's text can mislead, so it only decides when to look, and at what.
// What the agent is told comes from GitHub.

// callsForALook reports whether the agent has just done something that bears on a pull request.
func callsForALook(calls []agent.ToolCall) bool {
	return slices.ContainsFunc(calls, func(call agent.ToolCall) bool {
		has := func(words string) bool { return strings.Contains(call.Command, words) }
		return has("git commit") || has("git push") || has("gh pr") || strings.Contains(call.Name, "pull_request")
	})
}

// createdIn returns a text of the URLs that the making of a pull request printed.
func createdIn(calls []agent.ToolCall) string {
	endsURL := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'`<>()[]\\,", r) }
	var urls []string
	for _, call := range calls {
		if !strings.Contains(call.Command, "gh pr create") && !strings.Contains(call.Name, "create_pull_request") {
			continue
		}
		for word := range strings.FieldsFuncSeq(call.Result(), endsURL) {
			if strings.Contains(word, "/pull/") {
				urls = append(urls, word)
			}
		}
	}
	return strings.Join(urls, "\n\n")
}
