package rules

import (
	"time"

	"stillopen/cmd/stillopen/internal/refs"
)

// A Note is what is remembered of an agent's session.
type Note struct {
	Began time.Time
	Told  map[refs.Ref]bool // the pull requests whose end the agent knows of
}

// Needs reports whether a mention must be looked up after a turn. Without a
// note, which n may be nil for, news would be told at every turn, so there is none.
func (n *Note) Needs(m Mention) bool {
	return m.Claim != NoClaim || n != nil && !n.Told[m.Key()]
}

// AfterTurn judges an agent's message, and returns too which pull requests the
// agent will know to have ended. Only GitHub's answer makes one known.
func (n *Note) AfterTurn(mentions []Mention, facts Facts) (findings []Finding, told []refs.Ref) {
	for _, m := range mentions {
		found := n.scan().Judge(m, facts.Of(m.Ref))
		if found.Stale() || found.Kind == Unchecked {
			findings = append(findings, found)
		}
		if found.Ended() && (found.Stale() || m.SaidEnded) {
			told = append(told, m.Key())
		}
	}
	return findings, told
}

func (n *Note) scan() Scan {
	if n == nil {
		return Scan{}
	}
	return Scan{MergedAfter: n.Began}
}
