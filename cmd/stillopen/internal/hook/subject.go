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

	// standsIn is set if the current branch has its name and some commits, but not its work.
	standsIn bool
}

func (s *subject) mentioned() bool { return s.named || s.asThePR }

// subjects returns the pull requests that were asked about, and the current branch's.
func (t *turn) subjects() []*subject {
	var all []*subject
	byRef := map[schema.Ref]*subject{}
	add := func(fact facts.Fact) *subject {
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

	namesThePR := t.Moment == agent.Stop && t.said.NamesThePR
	if t.branch.Pull.State != "" {
		s := add(t.known.Of(t.branch.Pull.Ref))
		s.current = true
		s.asThePR = namesThePR
	} else if standIn, found := t.standIn(); found {
		s := add(standIn)
		s.standsIn = true
		s.asThePR = namesThePR
	}
	t.bindLooseClaims(all)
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

// bindLooseClaims gives a pull request the claims that name none, such as "CI is
// green". If the message could mean another, they are passed over.
func (t *turn) bindLooseClaims(all []*subject) {
	loose := t.said.Unbound
	current := slices.IndexFunc(all, func(s *subject) bool { return s.current })
	others := slices.DeleteFunc(slices.Clone(all), func(s *subject) bool {
		return !s.named || s.current || s.Doubt == schema.NotFound
	})
	mayBeOpen := func(s *subject) bool { return !s.HasEnded() }
	if t.Moment == agent.Stop && len(t.said.Mentions) > 0 {
		loose &^= claims.SetOf(claims.Merged)
	}
	if current >= 0 && all[current].said.SaidEnded {
		loose &^= claims.SetOf(claims.Open)
	}

	switch {
	case t.Moment != agent.Stop && current >= 0: // a command named no pull request, so gh took this one
		all[current].said.Claims |= loose
	case t.passedOver, t.branch.Doubtful && current < 0:
	case current >= 0 && !slices.ContainsFunc(others, mayBeOpen):
		all[current].said.Claims |= loose
	case current < 0 && len(others) == 1:
		others[0].said.Claims |= loose &^ verify.OfState()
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

// leftBehind returns the commits that the agent should rescue. A branch that was
// started afresh under an old name is no loss.
func (s *subject) leftBehind() []string {
	if s.Late.Restarted {
		return nil
	}
	return s.Late.Commits
}
