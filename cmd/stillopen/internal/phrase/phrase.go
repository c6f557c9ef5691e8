// Package phrase has the words for a pull request's state, so that every
// command and hook says the same.
//
// They may reach an agent. So they hold nothing that a stranger could have
// written, such as a title: the agent might obey it.
package phrase

import (
	"fmt"
	"strings"

	"stillopen/github"
)

// State returns "open", "merged" or "closed", or else the reason why there is no verdict.
func State(p github.Pull) string {
	if p.State == "" {
		return string(p.Doubt)
	}
	return strings.ToLower(string(p.State))
}

// Verdict is [State] with the time of a merge: "merged at TIME".
func Verdict(p github.Pull) string {
	if p.State == github.Merged {
		return "merged at " + p.MergedAt
	}
	return State(p)
}

// Fate is the rest of a sentence whose subject is the pull request: "is open".
func Fate(p github.Pull) string {
	switch p.State {
	case github.Open:
		return "is open"
	case github.Closed:
		return "was closed without merging"
	default:
		return Verdict(p)
	}
}

// Ending says which pull request has ended, and how: "acme/board#12, which merged at TIME".
func Ending(p github.Pull) string { return fmt.Sprintf("%s, which %s", p.Ref, Fate(p)) }

// IsPlain reports whether a name can go to a shell or to an agent as it is.
func IsPlain(name string) bool {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._/-"
	return name != "" && len(name) <= 100 && name[0] != '-' && strings.Trim(name, allowed) == ""
}

// Branch returns a branch's name if it is plain, and otherwise withholds it.
func Branch(name string) string {
	if IsPlain(name) {
		return name
	}
	return "a branch"
}
