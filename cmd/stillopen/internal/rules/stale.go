package rules

import (
	"time"
)

// A Finding is what a rule has to say of one pull request.
type Finding struct {
	Kind  Kind
	Claim Claim
	Fact
}

// A Kind is a kind of [Finding]. The zero Kind is that there is nothing to say.
type Kind string

// The kinds.
const (
	Holds     Kind = "holds"     // a claim is true
	Wrong     Kind = "wrong"     // a claim is false
	Unchecked Kind = "unchecked" // GitHub gave no verdict on a claim
	News      Kind = "news"      // it has ended lately, and the text does not say so
)

// Stale reports whether the text is out of date here.
func (f Finding) Stale() bool { return f.Kind == Wrong || f.Kind == News }

// judgeClaim is the table for a mention that makes a claim.
func judgeClaim(m Mention, f Fact) Kind {
	switch {
	case f.NotFound() && m.MayBeIssue:
		return ""
	case !f.Settled():
		return Unchecked
	case f.Ended():
		return Wrong
	default:
		return Holds
	}
}

// A Scan is the rule for a report.
type Scan struct {
	MergedAfter time.Time // a later merge is news; if it is zero, none is
}

// Needs reports whether a mention could be stale, and so must be looked up.
func (s Scan) Needs(m Mention) bool {
	return m.Claim != NoClaim || !s.MergedAfter.IsZero() && !m.SaidEnded
}

// Judge is the table for a mention.
func (s Scan) Judge(m Mention, f Fact) Finding {
	found := Finding{Claim: m.Claim, Fact: f}
	switch {
	case m.Claim != NoClaim:
		found.Kind = judgeClaim(m, f)
	case s.Needs(m) && f.State == Merged && f.EndedAt.After(s.MergedAfter):
		found.Kind = News
	}
	return found
}
