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
func (f Fact) Ending() string {
	if f.State == Closed {
		return fmt.Sprintf("%s, which was closed without merging", f.Ref)
	}
	return fmt.Sprintf("%s, which %s", f.Ref, f.Verdict())
}

// String says what was found, in a sentence with no full stop.
func (f Finding) String() string {
	switch f.Kind {
	case Wrong:
		return fmt.Sprintf("%s is called %s, but %s", f.Ref, f.Claim, f.Verdict())
	case Unchecked:
		return fmt.Sprintf("%s is called %s, and could not be checked: %s", f.Ref, f.Claim, f.State)
	default:
		return fmt.Sprintf("%s %s, which the text does not say", f.Ref, f.Verdict())
	}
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
		why += fmt.Sprintf(", which %s into %s through #%d", verb, show(next.Base), next.Number)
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
