package hook

import (
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

// A subject is one pull request: what is true of it, what was said of it, and what has been told.
type subject struct {
	facts.Fact
	said   claims.Mention
	memory *session.Pull

	named   bool // the text has its number
	asThePR bool // the text says "the PR", and means this one
	current bool // it is the current branch's

	// standsIn is set if it was the current branch's, until that was rebased past its merge.
	standsIn bool

	// stillOwed is set if the user was told what the agent should have been sent back for.
	stillOwed bool
}

func (s *subject) mentioned() bool { return s.named || s.asThePR }

// subjects returns the pull requests that were asked about, and the current branch's.
func (t *turn) subjects() []*subject {
	var all []*subject
	byRef := map[schema.Ref]*subject{}
	add := func(fact facts.Fact) *subject {
		// A branch that was moved past its merge may have been started afresh. That is
		// no reason to send an agent back, or to move it off the branch that it is on.
		if fact.Late.Restarted && (t.Moment == agent.Stop || fact.From.Name == t.branch.Push.Name) {
			fact.Late = landing.Late{}
		}
		if byRef[fact.Key()] == nil {
			byRef[fact.Key()] = &subject{Fact: fact, memory: t.note.Of(fact.Ref)}
			all = append(all, byRef[fact.Key()])
		}
		return byRef[fact.Key()]
	}
	for _, q := range t.asked {
		add(t.known.Of(q.Ref))
	}
	for _, m := range t.mentions {
		if s := byRef[m.Key()]; s != nil {
			s.said = m
			s.named = true
		}
	}

	namesThePR := t.Moment == agent.Stop && t.reading.NamesThePR
	if t.branch.Pull.State != "" {
		s := add(t.known.Of(t.branch.Pull.Ref))
		s.current = true
		s.asThePR = namesThePR
		t.bindClaimsOfThePR(s)
	} else if standIn, found := t.standIn(); found {
		s := add(standIn)
		s.standsIn = true
		s.asThePR = namesThePR
	}
	if s := t.meantByLooseClaims(all); s != nil {
		s.said.Claims |= t.reading.Unbound &^ verify.OfState()
	}
	return all
}

// standIn returns the watched pull request that had the current branch's name,
// if the branch has been rebased past its merge. The agent still calls it "the PR".
func (t *turn) standIn() (fact facts.Fact, found bool) {
	if relation, _ := t.branch.Relation(); relation != landing.Reused || len(t.branch.Own.Commits) == 0 {
		return fact, false
	}
	for _, p := range t.branch.Pulls {
		if t.note.Of(p.Ref).Watched {
			fact.Pull = p
			return fact, true
		}
	}
	return fact, false
}

// bindClaimsOfThePR gives the current branch's pull request what is claimed of the state of "the PR".
func (t *turn) bindClaimsOfThePR(s *subject) {
	if t.reading.Unbound.Has(claims.Open) && !s.said.SaidEnded {
		s.said.Claims |= claims.SetOf(claims.Open)
	}
	// In a message that gives a number, "the PR has merged" is more likely about that one.
	if t.reading.Unbound.Has(claims.Merged) && (t.Moment != agent.Stop || len(t.reading.Mentions) == 0) {
		s.said.Claims |= claims.SetOf(claims.Merged)
	}
}

// meantByLooseClaims returns the pull request that a claim such as "CI is green"
// is about, or nil if the message could mean more than one.
func (t *turn) meantByLooseClaims(all []*subject) *subject {
	var current *subject
	var others []*subject
	for _, s := range all {
		if s.current {
			current = s
		} else if s.named && s.Doubt != schema.NotFound {
			others = append(others, s)
		}
	}
	mayBeOpen := func(s *subject) bool { return !s.HasEnded() }
	switch {
	case t.passedOver:
		return nil
	case current != nil && !slices.ContainsFunc(others, mayBeOpen):
		return current
	case current == nil && unlessNothingToCheck(t.branch.Err) == nil && len(others) == 1:
		return others[0]
	default:
		return nil
	}
}

// isFar reports whether a bare number is too low and too old to be meant as this
// repository's pull request. It is more likely an item of a list: "#3 is still open".
func (t *turn) isFar(s *subject) bool {
	const farAfter = 30 * 24 * time.Hour
	since := s.Ended
	if s.State == github.Open {
		since = s.Created
	}
	// A cassette or a server does not say when one was closed, and a wrong block costs more than a miss.
	old := since.IsZero() && s.State == github.Closed || !since.IsZero() && t.now.Sub(since) > farAfter
	return s.said.Bare && !s.memory.Watched && !s.current && 2*s.Number < s.Newest && old
}

// isNews reports whether a pull request has ended since the agent could have known it to be open.
func (t *turn) isNews(s *subject) bool {
	return s.HasEnded() && (s.memory.SeenOpen || s.Ended.After(t.note.Began))
}
