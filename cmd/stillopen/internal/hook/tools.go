package hook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/schema"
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

// theCurrentOne stands for the current branch's pull request among [mergesIn].
const theCurrentOne = ""

// mergesIn returns the pull requests that the agent has asked to merge, each as it would be written in a text.
func mergesIn(calls []agent.ToolCall) []string {
	var merges []string
	for _, call := range calls {
		if strings.Contains(call.Name, "merge_pull_request") && call.Number > 0 {
			merges = append(merges, reference(call.Owner+"/"+call.Repo, call.Number)...)
		}
		if !strings.Contains(call.Command, "gh pr merge") {
			continue
		}
		for _, words := range simpleCommands(call.Command) {
			merges = append(merges, mergeIn(words)...)
		}
	}
	return merges
}

// simpleCommands cuts a shell's line at its operators, into words without their quotes.
func simpleCommands(line string) [][]string {
	token := regexp.MustCompile(`(\d*[<>]|[;&|()\n])|(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s;&|()<>"'])+`)
	commands := [][]string{nil}
	for _, match := range token.FindAllStringSubmatch(strings.ReplaceAll(line, "\\\n", " "), -1) {
		if isOperator := match[1] != ""; isOperator {
			commands = append(commands, nil)
			continue
		}
		last := len(commands) - 1
		commands[last] = append(commands[last], strings.Trim(match[0], `"'`))
	}
	return commands
}

// mergeIn returns what a command merges, if it is gh pr merge. It returns
// nothing for a branch's name or a variable, since those cannot be looked up.
func mergeIn(words []string) []string {
	at := slices.Index(words, "gh")
	if at < 0 || len(words) < at+3 || words[at+1] != "pr" || words[at+2] != "merge" {
		return nil
	}
	var repo, target string
	for _, word := range words[:at] {
		if value, ok := strings.CutPrefix(word, "GH_REPO="); ok {
			repo = value
		}
	}
	for args := words[at+3:]; len(args) > 0; args = args[1:] {
		flag, value, hasValue := strings.Cut(args[0], "=")
		takesValue := slices.Contains(strings.Fields("-R --repo -b --body -F --body-file -t --subject -A --author-email --match-head-commit"), flag)
		if takesValue && !hasValue && len(args) > 1 {
			args = args[1:]
			value = args[0]
		}
		switch {
		case flag == "--disable-auto", flag == "--help", flag == "-h":
			return nil
		case flag == "-R", flag == "--repo":
			repo = value
		case !strings.HasPrefix(flag, "-"):
			target = args[0]
		}
	}

	number, isNumber := schema.ParseNumber(strings.TrimPrefix(target, "#"))
	switch {
	case isNumber:
		return reference(repo, number)
	case strings.Contains(target, "/pull/"):
		return []string{target}
	case target == "" && repo == "":
		return []string{theCurrentOne}
	default:
		return nil
	}
}

// reference returns nothing if a repository is given and is not OWNER/NAME.
func reference(repo string, number int) []string {
	if _, err := schema.ParseRepo(repo, ""); err != nil && repo != "" {
		return nil
	}
	return []string{fmt.Sprintf("%s#%d", repo, number)}
}
