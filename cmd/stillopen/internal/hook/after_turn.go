package hook

import (
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

// afterTurn is the table for an agent's last message. Of what the message says or
// leaves out, the first row that fits decides. Work that is being lost is a
// finding of its own, whatever the message says.
func (t *turn) afterTurn(s *subject) []finding {
	found := t.claimsOfState(s)
	if !t.remembers { // the other rows speak only once, and that takes a note
		return found
	}
	if found == nil {
		found = t.claimsOfStanding(s)
	}
	if found == nil {
		found = t.omissions(s)
	}
	return slices.Concat(found, t.losses(s))
}

// claimsOfState judges "it is open" and "it has merged".
func (t *turn) claimsOfState(s *subject) []finding {
	for claim := range (s.said.Claims & verify.OfState()).All() {
		switch j := verify.Judge(claim, s.Reads); {
		case j.Verdict == verify.Holds, s.Doubt == schema.NotFound && s.said.MayBeIssue:
		case j.Verdict == verify.Unchecked:
			return []finding{unchecked(s, j)}
		case claim == claims.Merged && s.State == github.Closed && s.memory.SentBack.Has(claimAtHead(s, claim)):
			return []finding{passes(s, "it was closed, but some merge bots close what they land")}
		default:
			return []finding{refuted(s, j)}
		}
	}
	return nil
}

// claimsOfStanding judges "it is green", "it is approved" and the like.
func (t *turn) claimsOfStanding(s *subject) []finding {
	var refutals, doubts []finding
	for claim := range (s.said.Claims &^ verify.OfState()).All() {
		switch j := verify.Judge(claim, s.Reads); {
		case j.Verdict == verify.Refuted && s.memory.SentBack.Has(claimAtHead(s, claim)):
			refutals = append(refutals, refuted(s, j).to(theUser))
		case j.Verdict == verify.Refuted:
			refutals = append(refutals, refuted(s, j))
		case j.Verdict == verify.Doubted && s.memory.Shown.Has(claimAtHead(s, claim)):
			doubts = append(doubts, passes(s, "the user knows of the doubt"))
		case j.Verdict == verify.Doubted:
			doubts = append(doubts, doubted(s, j))
		}
	}
	if refutals != nil {
		return refutals
	}
	return doubts
}

// omissions judges what a message leaves out of a pull request that it mentions.
// These rows need no wording, so they hold in any language.
func (t *turn) omissions(s *subject) []finding {
	const recentFor = 7 * 24 * time.Hour
	saysEnded := s.said.SaidEnded || s.asThePR && t.reading.HasEnding
	unaware := s.HasEnded() && !saysEnded && !s.memory.Told.Has(itsEnd())
	switch {
	case !s.mentioned():
		return nil
	case unaware && t.isNews(s):
		return []finding{missedEnd(s)}
	case unaware && t.now.Sub(s.Ended) < recentFor && !s.memory.Shown.Has(itsEnd()):
		return []finding{missedEnd(s).to(theUser)}
	}
	var found []finding
	for _, trouble := range verify.Troubles() {
		topic := troubleAtHead(s, trouble)
		if trouble.In(s.Standing) == github.Yes && !s.memory.Told.Has(topic) && !s.memory.Shown.Has(topic) {
			found = append(found, inTrouble(s, trouble))
		}
	}
	return found
}

// losses finds work that will not land.
func (t *turn) losses(s *subject) []finding {
	news := t.isNews(s)
	var found []finding
	switch where := s.Place.Where; {
	case where == landing.Stranded && (s.State == github.Open || news) && !s.memory.Told.Has(itsBase(s)):
		found = append(found, deadBase(s))
	case where == landing.Unknown && s.State == github.Merged && news && s.Failure == nil && !s.memory.Shown.Has(unknownWay()):
		found = append(found, unknownBase(s))
	}
	if (s.current || news) && !s.memory.Told.Has(lateCommits(s)...) && !s.memory.SentBack.Has(itsRescue()) {
		found = append(found, leftBehind(s))
	}
	return found
}
