package rules

import (
	"slices"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/schema"
)

// A Claim is what a text would have its reader believe of a pull request.
type Claim int

// The claims.
const (
	NoClaim Claim = iota
	CalledOpen
	CalledMerged
)

func (c Claim) String() string { return [...]string{"none", "open", "merged"}[c] }

// A Mention is a reference, read in the light of its whole text.
type Mention struct {
	schema.Ref
	Line       int
	Claim      Claim // NoClaim if a later statement takes it back
	SaidEnded  bool  // the text says so or hints at it, here or elsewhere
	Bare       bool  // nowhere does the text give its repository
	MayBeIssue bool

	read *claims.Mention
}

// A Text is what one report or message says of pull requests.
type Text struct {
	Mentions []Mention // in order

	NamesThePR bool // it speaks of "the PR", with no number
	HasEnding  bool // it says of anything that it has ended
}

// Weigh returns the claims of a reading that these rules judge.
func Weigh(reading claims.Reading) Text {
	t := Text{NamesThePR: reading.NamesThePR, HasEnding: reading.HasEnding}
	for i, m := range reading.Mentions {
		said := Mention{Ref: m.Ref, Line: m.Line, SaidEnded: m.SaidEnded, Bare: m.Bare, MayBeIssue: m.MayBeIssue, read: &reading.Mentions[i]}
		switch {
		case m.Claims.Has(claims.Open):
			said.Claim = CalledOpen
		case m.Claims.Has(claims.Merged):
			said.Claim = CalledMerged
		}
		t.Mentions = append(t.Mentions, said)
	}
	return t
}

// Elsewhere reports whether a bare number may be another repository's than home.
func (m Mention) Elsewhere(home schema.Repo) bool { return m.read != nil && m.read.Elsewhere(home) }

// ByPull makes one of all the mentions of each pull request. Each must have its repository.
func ByPull(mentions []Mention) []Mention {
	var joined []Mention
	index := map[schema.Ref]int{}
	for _, m := range mentions {
		i, seen := index[m.Key()]
		if !seen {
			index[m.Key()] = len(joined)
			joined = append(joined, m)
			continue
		}
		if m.Claim != NoClaim {
			joined[i].Claim = m.Claim
		}
		joined[i].MayBeIssue = joined[i].MayBeIssue && m.MayBeIssue
	}
	return joined
}

// ByLine is [ByPull] for each line. It reuses the memory of mentions.
func ByLine(mentions []Mention) []Mention {
	joined := mentions[:0]
	for len(mentions) > 0 {
		end := slices.IndexFunc(mentions, func(m Mention) bool { return m.Line != mentions[0].Line })
		if end < 0 {
			end = len(mentions)
		}
		joined = append(joined, ByPull(mentions[:end])...)
		mentions = mentions[end:]
	}
	return joined
}
