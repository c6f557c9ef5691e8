package hook

import (
	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
)

// briefing is the table for what an agent is told before it acts: at a start, at
// a prompt, and between two tools. Every row that fits applies.
func (t *turn) briefing(s *subject) []finding {
	told := s.memory.Told
	starts := t.Moment == agent.Start
	followed := s.named || s.memory.Watched
	var found []finding

	switch {
	case s.current && s.HasEnded() && (starts || !told.Has(itsBranch())):
		found = append(found, endedBranch(s))
	case followed && s.HasEnded() && !told.Has(itsEnd()):
		found = append(found, hasEnded(s))
	}
	if s.memory.Watched && !s.current && !told.Has(lateCommits(s)...) {
		found = append(found, leftBehind(s))
	}

	baseIsNew := (s.named || s.memory.Watched && s.HasEnded()) && !told.Has(itsBase(s))
	if s.Place.Where == landing.Stranded && (baseIsNew || s.current && starts) {
		found = append(found, deadBase(s))
	}

	if s.State != github.Open {
		return found
	}
	if s.said.Claims.Has(claims.Merged) && verify.Judge(claims.Merged, s.Reads).Verdict == verify.Refuted {
		found = append(found, notMergedYet(s))
	}
	for _, trouble := range verify.Troubles() {
		if trouble.In(s.Standing) == github.Yes && !told.Has(troubleAtHead(s, trouble)) {
			found = append(found, inTrouble(s, trouble).to(theAgent))
		}
	}
	return found
}
