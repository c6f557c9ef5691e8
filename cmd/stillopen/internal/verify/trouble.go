package verify

import (
	"fmt"
	"slices"

	"stillopen/github"
)

// A Trouble is a part of an open pull request's standing that its author must act on.
type Trouble string

// The troubles.
const (
	Conflicts        Trouble = "conflicts"
	ChangesRequested Trouble = "changes requested"
	FailingChecks    Trouble = "checks failing"
)

// Troubles returns all of them.
func Troubles() []Trouble { return []Trouble{Conflicts, ChangesRequested, FailingChecks} }

// In reports whether a standing has the trouble.
func (t Trouble) In(s github.Standing) github.YesNo {
	switch checks := ShownChecks(s.Checks); {
	case t == Conflicts:
		return s.Conflicts
	case t == ChangesRequested && s.Review != "":
		return github.YesIf(s.Review == github.ChangesRequested)
	case t == FailingChecks && checks != "":
		return github.YesIf(checks == github.Failing)
	default:
		return ""
	}
}

// String is the trouble as a clause about the pull request.
func (t Trouble) String() string {
	switch t {
	case Conflicts:
		return "it has conflicts with its base"
	case ChangesRequested:
		return "a review requests changes"
	default:
		return "its checks are failing"
	}
}

// Sentence tells of the trouble. It has no full stop.
func (t Trouble) Sentence(r Read) string {
	return fmt.Sprintf("%s is open, and %s%s", r.Ref, t, olderCode(r, []Trouble{t}))
}

// olderCode is what to add to words about some trouble if the clone is ahead of GitHub.
func olderCode(r Read, trouble []Trouble) string {
	if r.Unpushed == github.Yes && (slices.Contains(trouble, Conflicts) || slices.Contains(trouble, FailingChecks)) {
		return ". That is about older code, since its local branch has unpushed commits"
	}
	return ""
}

// ShownChecks returns checks as users see them: passing, pending, none, failing, or "" for unknown.
func ShownChecks(c github.Checks) github.Checks {
	switch c {
	case github.Unconfirmed:
		return github.Failing
	case github.Superseded:
		return ""
	default:
		return c
	}
}

// Obstacles lists what stands in the way of a merge.
func Obstacles(s github.Standing) []string {
	return labels([]part{
		{"draft", s.Draft == github.Yes},
		{string(Conflicts), Conflicts.In(s) == github.Yes},
		{string(ChangesRequested), ChangesRequested.In(s) == github.Yes},
		{"review required", s.Review == github.ReviewRequired},
		{string(FailingChecks), FailingChecks.In(s) == github.Yes},
		{"checks pending", s.Checks == github.Pending},
	})
}

// Unknowns lists the parts of a standing that could not be read.
func Unknowns(s github.Standing) []string {
	return labels([]part{
		{"draft unknown", s.Draft == ""},
		{"conflicts unknown", s.Conflicts == ""},
		{"review unknown", s.Review == ""},
		{"checks unknown", ShownChecks(s.Checks) == ""},
	})
}

type part struct {
	label   string
	applies bool
}

func labels(parts []part) []string {
	var list []string
	for _, p := range parts {
		if p.applies {
			list = append(list, p.label)
		}
	}
	return list
}
