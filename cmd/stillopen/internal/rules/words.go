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
