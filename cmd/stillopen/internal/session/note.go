// Package session keeps what the hooks remember, in the user's cache folder: a
// note for each session of an agent, and a journal of what the hooks did.
//
// Neither holds anybody's text, and neither decides a verdict. A note only says
// what has been told already, so that news is the difference between it and the facts.
package session

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/schema"
)

const (
	mostWatched = 100
	mostPulls   = 2000
)

// A Note is what is remembered of one session.
type Note struct {
	Began  time.Time `json:"began"`
	Looked time.Time `json:"looked,omitzero"` // when a hook last looked for news
	Pulls  []*Pull   `json:"pulls,omitempty"` // the latest last

	// Rejected is the message for which the agent has been sent back in this turn, if any.
	Rejected Digest `json:"rejected,omitzero"`

	// Spoken is the last message of a client whose stop has none.
	Spoken Spoken `json:"spoken,omitzero"`
}

// Spoken is what was read in a message.
type Spoken struct {
	Turn    Digest         `json:"turn"`
	Reading claims.Reading `json:"reading"`
}

// A Digest identifies a text, and does not hold it.
type Digest struct {
	Length int    `json:"length"`
	Hash   string `json:"hash"`
}

// DigestOf returns the digest of a text. It is never zero.
func DigestOf(text string) Digest {
	return Digest{len(text), fmt.Sprintf("%.16x", sha256.Sum256([]byte(text)))}
}

// Begins reports whether a text starts with the one that d is of.
func (d Digest) Begins(text string) bool {
	return d.Length >= 0 && d.Length <= len(text) && DigestOf(text[:d.Length]) == d
}

// A Pull is what is remembered of one pull request.
type Pull struct {
	Ref      schema.Ref `json:"ref"`
	Watched  bool       `json:"watched,omitzero"`  // the agent is taken to believe that it is open
	SeenOpen bool       `json:"seenOpen,omitzero"` // it has been watched

	Told     Topics `json:"told,omitempty"`     // to the agent
	Shown    Topics `json:"shown,omitempty"`    // to the user
	SentBack Topics `json:"sentBack,omitempty"` // what the agent was sent back for. A compaction keeps these
}

// A Topic is something that can be said of a pull request, such as that it has ended.
type Topic struct {
	Name string `json:"name"`

	// Commit is the one that it is about, if any. Of another, the same is news again.
	Commit string `json:"commit,omitzero"`
}

// Topics are those that have been said.
type Topics []Topic

// Has reports whether all the given topics have been said.
func (ts Topics) Has(topics ...Topic) bool {
	return !slices.ContainsFunc(topics, func(t Topic) bool { return !slices.Contains(ts, t) })
}

// Add takes note of some topics.
func (ts *Topics) Add(topics ...Topic) {
	for _, t := range topics {
		if !ts.Has(t) {
			*ts = append(*ts, t)
		}
	}
}

// Forget makes the topics of some names news again, for the agent and the user.
func (p *Pull) Forget(names ...string) {
	named := func(t Topic) bool { return slices.Contains(names, t.Name) }
	p.Told = slices.DeleteFunc(p.Told, named)
	p.Shown = slices.DeleteFunc(p.Shown, named)
	p.SentBack = slices.DeleteFunc(p.SentBack, named)
}

func (n *Note) index(ref schema.Ref) int {
	return slices.IndexFunc(n.Pulls, func(p *Pull) bool { return p.Ref.Number == ref.Number && p.Ref.Key() == ref.Key() })
}

// Of returns what is remembered of a pull request. Changes to it are changes to the note.
func (n *Note) Of(ref schema.Ref) *Pull {
	if i := n.index(ref); i >= 0 {
		return n.Pulls[i]
	}
	p := &Pull{Ref: ref}
	n.Pulls = append(n.Pulls, p)
	return p
}

// Watch makes a pull request the latest of those that are watched.
func (n *Note) Watch(ref schema.Ref) {
	p := n.Of(ref)
	p.Watched = true
	p.SeenOpen = true
	i := n.index(ref)
	n.Pulls = append(slices.Delete(n.Pulls, i, i+1), p)
}

// Watched returns the pull requests that are watched, the latest last.
func (n *Note) Watched() []schema.Ref {
	var watched []schema.Ref
	for _, p := range n.Pulls {
		if p.Watched {
			watched = append(watched, p.Ref)
		}
	}
	return watched
}

// ForgetWhatWasTold is for an agent whose memory has been cut down to a summary.
func (n *Note) ForgetWhatWasTold() {
	for _, p := range n.Pulls {
		p.Told = nil
	}
}

// trim keeps the note small, by dropping the oldest of what it holds.
func (n *Note) trim() {
	watched := n.Watched()
	for _, ref := range watched[:max(0, len(watched)-mostWatched)] {
		n.Of(ref).Watched = false
	}
	n.Pulls = slices.DeleteFunc(n.Pulls, func(p *Pull) bool {
		return !p.SeenOpen && len(p.Told)+len(p.Shown)+len(p.SentBack) == 0
	})
	excess := len(n.Pulls) - mostPulls
	n.Pulls = slices.DeleteFunc(n.Pulls, func(p *Pull) bool {
		if p.Watched {
			return false
		}
		excess--
		return excess >= 0
	})
}
