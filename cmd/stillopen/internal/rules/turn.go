package rules

import (
	"cmp"
	"time"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

const (
	farAfter     = 30 * 24 * time.Hour
	mostInPrompt = 100
)

// A Moment is when in a session the agent's hook runs.
type Moment int

// The moments.
const (
	AtStart Moment = iota + 1
	AtPrompt
	AtEnd // of a turn
)

// A Turn is all that the agent's hook has read and learned for one event.
type Turn struct {
	Moment
	Now  time.Time
	Note *Note // nil if none is kept

	Text   Text // the prompt, or the agent's message, as [ByPull] gives its mentions
	Facts  Facts
	Branch Branch // the current one; zero if it was not looked up
}

// Questions returns what must be asked about the mentions, and about the
// pull requests that are watched.
func (t Turn) Questions() ([]Question, error) {
	var mentions []Mention
	subjects := map[schema.Ref]subject{}
	for _, s := range t.subjects() {
		if t.Moment != AtEnd || t.Note != nil || s.said.Claim != NoClaim {
			mentions = append(mentions, s.said)
			subjects[s.Key()] = s
		}
	}
	questions, _, err := Choose(mentions)
	for i, q := range questions {
		s := subjects[q.Key()]
		switch {
		case t.Moment != AtEnd:
			questions[i].Follow = When{Open: s.mentioned, Merged: true}
		case s.watched:
			questions[i].Follow = Always()
		case t.Note != nil:
			questions[i].Follow = When{Open: true, Merged: true, After: t.Note.Began}
		}
	}
	return questions, err
}

// Watches reports whether there is anything to ask about beside the text and the branch.
func (t Turn) Watches() bool { return t.Moment != AtEnd && t.Note != nil && len(t.Note.Watched) > 0 }

// FollowsBranch says when the route of the current branch's pull request is needed.
func (t Turn) FollowsBranch() When {
	if t.Moment == AtPrompt {
		return When{}
	}
	return Always()
}

// Judge returns at least one finding for each pull request, if only to say
// that nothing is wrong.
func (t Turn) Judge() []Finding {
	var findings []Finding
	for _, s := range t.subjects() {
		switch {
		case t.far(s):
			findings = append(findings, s.finding(Far, ""))
		case t.Moment == AtEnd:
			findings = append(findings, t.afterTurn(s)...)
		default:
			findings = append(findings, t.beforeTurn(s)...)
		}
	}
	return findings
}

// far reports whether a bare number is too low and too old to be meant as this
// repository's pull request. It is more likely an item of a list: "#3 is still open".
func (t Turn) far(s subject) bool {
	since := s.EndedAt
	if s.State == Open {
		since = s.Created
	}
	// A cassette or a server does not say when one was closed, and a wrong block costs more than a miss.
	old := since.IsZero() && s.State == Closed || !since.IsZero() && t.Now.Sub(since) > farAfter
	return s.said.Bare && !s.watched && !s.current && 2*s.Number < s.Newest && old
}

// A subject is one pull request, and how it bears on a turn.
type subject struct {
	Fact
	said                        Mention
	mentioned, watched, current bool
}

func (s subject) finding(kind Kind, topic Topic) Finding {
	return Finding{Kind: kind, Said: s.said, Fact: s.Fact, topic: topic}
}

// subjects returns the pull requests that are watched (before a turn),
// mentioned, or the current branch's.
func (t Turn) subjects() []subject {
	var all []subject
	index := map[schema.Ref]int{}
	note := cmp.Or(t.Note, &Note{})
	find := func(m Mention) *subject {
		if _, found := index[m.Key()]; !found {
			s := subject{Fact: t.Facts.Of(m.Ref), said: m, watched: note.watches(m.Ref)}
			s.Ref = m.Ref
			index[m.Key()] = len(all)
			all = append(all, s)
		}
		return &all[index[m.Key()]]
	}

	room := refs.MaxRefs
	if t.Moment != AtEnd {
		room = mostInPrompt
		for _, ref := range note.Watched {
			find(Mention{Ref: ref})
		}
	}
	for i, m := range t.Text.Mentions {
		if t.Moment != AtEnd {
			m.Claim = NoClaim // the user's claims are not ours to check
		}
		if i < room || m.Claim != NoClaim {
			find(m).mentioned = true
		}
	}
	if pull, has := t.Branch.Pull(); has {
		s := find(Mention{Ref: pull.Ref})
		s.current = true
		s.Fact = s.with(pull)
	}
	return all
}

// with joins what was learned of a pull request by its number, and by its
// branch. If the two reads differ, it ended between them.
func (f Fact) with(byBranch Fact) Fact {
	if f.State == "" || byBranch.Ended() && !f.Ended() {
		byBranch.Failure = cmp.Or(f.Failure, byBranch.Failure)
		return byBranch
	}
	if f.Route.Bases == nil && f.State == byBranch.State {
		f.Route = byBranch.Route
	}
	return f
}
