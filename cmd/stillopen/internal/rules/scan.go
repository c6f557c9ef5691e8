package rules

import "time"

// A Scan is the rule for a report.
type Scan struct {
	MergedAfter  time.Time // a later merge is news; if it is zero, none is
	VerifyMerged bool
}

// Needs reports whether a mention could be stale, and so must be looked up.
func (s Scan) Needs(m Mention) bool {
	return m.Claim == CalledOpen || m.Claim == CalledMerged && s.VerifyMerged || !m.SaidEnded && !s.MergedAfter.IsZero()
}

// Judge is the table for a mention that the scan needs.
func (s Scan) Judge(m Mention, f Fact) Finding {
	found := Finding{Kind: judgeClaim(m, f), Said: m, Fact: f}
	if m.Claim == NoClaim && f.State == Merged && f.EndedAt.After(s.MergedAfter) {
		found.Kind = News
	}
	return found
}
