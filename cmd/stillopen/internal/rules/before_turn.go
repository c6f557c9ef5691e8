package rules

import "cmp"

// beforeTurn is the table for what an agent is told before it acts.
func (t Turn) beforeTurn(s subject) []Finding {
	note := cmp.Or(t.Note, &Note{})
	starts := t.Moment == AtStart

	found := s.finding(Nothing, "")
	switch {
	case s.current && s.Ended() && (starts || t.Note != nil && !note.heard(s.Ref, itsBranch)):
		found = s.finding(EndedBranch, itsBranch).withRescue(t.Branch)
	case s.Ended() && (s.watched || s.mentioned) && !note.heard(s.Ref, ItsEnd):
		found = s.finding(HasEnded, "")
	}
	findings := []Finding{found}

	unheard := (s.mentioned || s.watched && s.State == Merged) && !note.heard(s.Ref, deadBase(s.Fact))
	if (unheard || s.current && starts) && s.Place().Where == Stranded {
		findings = append(findings, s.finding(DeadBase, deadBase(s.Fact)))
	}
	return findings
}
