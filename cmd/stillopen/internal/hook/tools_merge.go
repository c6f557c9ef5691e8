package hook

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

// A merge is an attempt to merge a pull request, in the agent's own words.
type merge struct {
	repo   string // "" for the default one
	target string // a number, a URL, a branch, or "" for the current branch
}

// ref returns the pull request, if a number or a URL names it.
func (m merge) ref(host string) (schema.Ref, bool) {
	number, isNumber := schema.ParseNumber(m.target)
	if !isNumber {
		return refs.ParseURL(m.target, host)
	}
	repo, err := schema.ParseRepo(strings.TrimPrefix(m.repo, host+"/"), host)
	return schema.Ref{Repo: repo, Number: number}, err == nil || m.repo == ""
}

// isOfBranch reports whether the merge is taken for that of the current branch's
// pull request. What a shell would expand is most likely its number.
func (m merge) isOfBranch(current string) bool {
	return m.repo == "" && (m.target == "" || m.target == current || strings.ContainsAny(m.target, "$`"))
}

func isMergeTool(call agent.ToolCall) bool { return strings.Contains(call.Name, "merge_pull_request") }

func mayMerge(call agent.ToolCall) bool {
	return isMergeTool(call) || strings.Contains(call.Command, "gh pr merge")
}

func mergesIn(calls []agent.ToolCall) []merge {
	var merges []merge
	for _, call := range calls {
		switch {
		case isMergeTool(call) && call.Number > 0:
			merges = append(merges, merge{path.Join(call.Owner, call.Repo), strconv.Itoa(call.Number)})
		case isMergeTool(call):
			merges = append(merges, merge{})
		case mayMerge(call):
			for _, words := range simpleCommands(call.Command) {
				if m, ok := ghMerge(words); ok {
					merges = append(merges, m)
				}
			}
		}
	}
	return merges
}

// simpleCommands cuts a shell's line at its operators and comments, into words without their quotes.
func simpleCommands(line string) [][]string {
	const operator, word = `#.*|\d*[<>]|[;&|()\n]`, `(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s;&|()<>"'])+`
	commands := [][]string{nil}
	joined := strings.ReplaceAll(line, "\\\n", " ")
	for _, match := range regexp.MustCompile("("+operator+")|"+word).FindAllStringSubmatch(joined, -1) {
		if isOperator := match[1] != ""; isOperator {
			commands = append(commands, nil)
			continue
		}
		last := len(commands) - 1
		commands[last] = append(commands[last], strings.Trim(match[0], `"'`))
	}
	return commands
}

// ghMerge reads a command, and reports whether it is a gh pr merge that asks for a merge.
func ghMerge(words []string) (m merge, ok bool) {
	at := slices.IndexFunc(words, func(word string) bool { return path.Base(word) == "gh" })
	if at < 0 || len(words) < at+3 || words[at+1] != "pr" || words[at+2] != "merge" {
		return m, false
	}
	for _, word := range words[:at] {
		if value, ok := strings.CutPrefix(word, "GH_REPO="); ok {
			m.repo = value
		}
	}
	takeValues := strings.Fields("-R --repo -b --body -F --body-file -t --subject -A --author-email --match-head-commit")
	for args := words[at+3:]; len(args) > 0; args = args[1:] {
		arg := args[0]
		if slices.Contains(takeValues, arg) && len(args) > 1 {
			args = args[1:]
			arg += "=" + args[0]
		}
		switch {
		case arg == "--disable-auto", arg == "--help", arg == "-h":
			return m, false
		case strings.HasPrefix(arg, "--repo="):
			m.repo = strings.TrimPrefix(arg, "--repo=")
		case strings.HasPrefix(arg, "-R"):
			m.repo = strings.TrimPrefix(arg[len("-R"):], "=")
		case !strings.HasPrefix(arg, "-"):
			m.target = arg
		}
	}
	return m, true
}
