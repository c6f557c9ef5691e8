package rules

import "fmt"

// These words may reach an agent. So they hold nothing that a stranger could
// have written, such as a title: the agent might obey it.

// Verdict returns the state, and the time of a merge: "merged at TIME".
func (f Fact) Verdict() string {
	if f.MergedAt != "" {
		return string(f.State) + " at " + f.MergedAt
	}
	return string(f.State)
}

// Ending says which pull request has ended, and how: "acme/board#12, which merged at TIME".
func (f Fact) Ending() string { return fmt.Sprintf("%s, which %s", f.Ref, f.fate()) }

func (f Fact) fate() string {
	switch f.State {
	case Open:
		return "is open"
	case Closed:
		return "was closed without merging"
	default:
		return f.Verdict()
	}
}

// String says what was found, in a sentence with no full stop.
func (f Finding) String() string {
	switch {
	case f.Kind == Wrong && f.Said.Claim == CalledOpen:
		return fmt.Sprintf("%s is called open, but %s", f.Ref, f.Verdict())
	case f.Kind == Wrong:
		return fmt.Sprintf("%s is called merged, but %s", f.Ref, f.fate())
	case f.Kind == Unchecked:
		return fmt.Sprintf("%s is called %s, and could not be checked: %s", f.Ref, f.Said.Claim, f.State)
	case f.Kind == News || f.Kind == Recent:
		return fmt.Sprintf("%s %s, which the text does not say", f.Ref, f.fate())
	case f.Kind == EndedBranch:
		return fmt.Sprintf("The current branch is that of %s. Commits pushed to it will not land, so new work needs a new branch from the updated base", f.Ending())
	case f.Kind == LeftBehind:
		return fmt.Sprintf("The current branch is that of %s. It has later commits, which did not arrive through that pull request", f.Ending())
	case f.Kind == DeadBase && f.State == Open:
		return fmt.Sprintf("%s %s. Give it another base, or its work will not land", f.Ref, f.Place().Why(plainName))
	case f.Kind == DeadBase:
		return fmt.Sprintf("%s %s. So its work did not arrive through it, and needs a new pull request unless someone has landed it again", f.Ref, f.Place().Why(plainName))
	default:
		return fmt.Sprintf("%s %s", f.Ref, f.fate())
	}
}

// plainName withholds a name that could be words for an agent to obey.
func plainName(branch string) string {
	if IsPlain(branch) {
		return branch
	}
	return "a branch"
}

// Why says what became of the work, in a phrase that starts with a verb. show
// makes a branch's name safe for its reader.
func (p Place) Why(show func(name string) string) string {
	first := p.Path[0]
	var why string
	switch {
	case !first.Settled():
		return "could not be checked"
	case first.State == Closed:
		return "did not merge into " + show(first.Base)
	case first.State == Open:
		why = "would merge into " + show(first.Base)
	default:
		why = "merged into " + show(first.Base)
	}
	for _, next := range p.Path[1:] {
		verb := "merged"
		if next.State == Open {
			verb = "would merge"
		}
		why += fmt.Sprintf(", which %s into %s through %s", verb, show(next.Base), next.Ref)
	}
	switch p.Where {
	case Stranded:
		return fmt.Sprintf("%s, which goes nowhere: it is the branch of %s", why, p.Dead.Ending())
	case Unknown:
		return why + ", and could not be followed from there"
	default:
		return why
	}
}
