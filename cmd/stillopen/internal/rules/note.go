package rules

import (
	"slices"
	"time"

	"stillopen/schema"
)

const (
	mostWatched = 100
	mostHeard   = 2000
)

// A Note is what is remembered of an agent's session. It holds no verdict and
// no text. Its lists have the latest last.
type Note struct {
	Began   time.Time    `json:"began"`
	Watched []schema.Ref `json:"watched"` // the agent is taken to believe these open
	Heard   []Telling    `json:"heard"`
}

// A Telling is one thing that a session has been told of a pull request.
type Telling struct {
	Pull   schema.Ref `json:"pull"` // as [schema.Ref.Key] gives it
	Topic  Topic      `json:"topic"`
	Commit string     `json:"commit,omitzero"`
}

// A Topic is what a [Telling] is about. Notes on disk hold these words.
type Topic string

// The topics.
const (
	ItsEnd         Topic = "end"
	shownToUser    Topic = "shown" // its end, but not to the agent
	notMerged      Topic = "not-merged"
	itsBranch      Topic = "branch" // new work needs another
	deadWhileOpen  Topic = "dead-base-open"
	deadOnceMerged Topic = "dead-base-merged"
	aLateCommit    Topic = "commit"
	aRescue        Topic = "rescue" // the agent was sent back for late commits
)

func deadBase(f Fact) Topic {
	if f.State == Open {
		return deadWhileOpen
	}
	return deadOnceMerged
}

func (n *Note) watches(ref schema.Ref) bool {
	return slices.ContainsFunc(n.Watched, func(w schema.Ref) bool { return w.Key() == ref.Key() })
}

func (n *Note) heard(ref schema.Ref, topic Topic) bool {
	return slices.Contains(n.Heard, Telling{Pull: ref.Key(), Topic: topic})
}

func (n *Note) heardOfAll(ref schema.Ref, commits []string) bool {
	return !slices.ContainsFunc(commits, func(id string) bool { return !slices.Contains(n.Heard, Telling{ref.Key(), aLateCommit, id}) })
}

// ForgetEndings is for an agent whose memory has been cut down to a summary.
func (n *Note) ForgetEndings() {
	n.Heard = slices.DeleteFunc(n.Heard, func(t Telling) bool {
		return t.Topic == ItsEnd || t.Topic == deadWhileOpen || t.Topic == deadOnceMerged
	})
}

// Remember notes what the agent believes and knows once findings have been said.
// It goes by GitHub's answer in each, and never by the agent's word alone.
func (n *Note) Remember(findings []Finding) {
	toAgent := slices.ContainsFunc(findings, Finding.ForAgent)
	for _, f := range findings {
		knowsEnd := f.ForAgent() || f.Kind == Holds || f.Kind == Recent && toAgent || n.heard(f.Ref, ItsEnd)
		switch {
		case f.Kind == Far:
		case f.State == Open:
			n.unwatch(f.Ref)
			n.Watched = append(n.Watched, f.Ref)
			// If it was reopened, what was said of its end no longer holds.
			n.Heard = slices.DeleteFunc(n.Heard, func(t Telling) bool { return t.Pull == f.Key() && t.Topic != deadWhileOpen })
		case f.Ended() && knowsEnd:
			n.hear(f.Ref, ItsEnd, "")
			if f.Failure == nil { // otherwise its base may be dead, so the next prompt looks again
				n.unwatch(f.Ref)
			}
		}
		if f.topic != "" {
			n.hear(f.Ref, f.topic, "")
		}
		for _, id := range f.Commits {
			n.hear(f.Ref, aLateCommit, id)
		}
	}
	n.Watched = n.Watched[max(0, len(n.Watched)-mostWatched):]
	n.Heard = n.Heard[max(0, len(n.Heard)-mostHeard):]
}

func (n *Note) unwatch(ref schema.Ref) {
	n.Watched = slices.DeleteFunc(n.Watched, func(w schema.Ref) bool { return w.Key() == ref.Key() })
}

func (n *Note) hear(ref schema.Ref, topic Topic, commit string) {
	if t := (Telling{ref.Key(), topic, commit}); !slices.Contains(n.Heard, t) {
		n.Heard = append(n.Heard, t)
	}
}
