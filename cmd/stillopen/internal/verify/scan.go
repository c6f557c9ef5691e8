package verify

import (
	"fmt"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/github"
	"stillopen/schema"
)

// A Scan is the rule for what is stale in a report.
type Scan struct {
	Claims      claims.Set // those that are checked
	MergedAfter time.Time  // a later merge is news; if it is zero, none is
}

// Needs reports whether a mention could be stale, and so must be looked up.
func (s Scan) Needs(m claims.Mention) bool {
	return m.Claims&s.Claims != 0 || !m.SaidEnded && !s.MergedAfter.IsZero()
}

// A Remark is what a scan has to say of one claim, or of a merge that the text leaves out.
type Remark struct {
	Claim    string  // "none" for such a merge
	Verdict  Verdict // Holds, Unchecked or Refuted
	Sentence string
}

// Judge returns the remarks on a mention that the scan needs.
func (s Scan) Judge(m claims.Mention, r Reads) []Remark {
	if r.Doubt == schema.NotFound && m.MayBeIssue {
		return nil
	}
	var remarks []Remark
	for claim := range (m.Claims & s.Claims).All() {
		j := Judge(claim, r)
		if j.Verdict == Doubted {
			j.Verdict = Unchecked
		}
		if j.Verdict != Moot {
			remarks = append(remarks, Remark{claim.String(), j.Verdict, j.Sentence(r.Pull)})
		}
	}
	news := r.State == github.Merged && !s.MergedAfter.IsZero() && r.Ended.After(s.MergedAfter)
	if news && !m.SaidEnded && remarks == nil {
		remarks = append(remarks, Remark{"none", Refuted, Omitted(r.Pull)})
	}
	return remarks
}

// Omitted says that a text leaves out a pull request's end. It has no full stop.
func Omitted(p github.Pull) string {
	return fmt.Sprintf("%s %s, which the text does not say", p.Ref, phrase.Fate(p))
}
