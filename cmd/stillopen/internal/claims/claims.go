// Package claims finds the pull requests that a text mentions, and what it says
// of each: that it is open, that it has ended, or neither.
//
// The text is Markdown or plain English. It is cut into blocks, those into
// sentences of tokens, and each sentence is matched against the table in
// cues.go. What a sentence leaves undecided, a next sentence about the same
// pull request decides, and then the heading or lead-in above it.
package claims

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"stillopen/cmd/stillopen/internal/markdown"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

const maxMentions = 500_000 // in one text: far more than any report has

// A State is what a text says of a pull request.
type State uint8

// The states. Of two that one sentence gives a pull request, the greater counts.
const (
	Neither State = iota
	Open          // the text would be wrong or misleading had it merged
	Ended         // it has merged or been closed
)

// A Mention is one reference in a text.
type Mention struct {
	refs.Ref
	Line       int // from 1
	State      State
	MayBeIssue bool // it is a bare #123, not "PR #123", OWNER/NAME#123 or a URL

	// Beside is what looks like a repository next to a bare number, as in "PR 1
	// in acme/api". It may be a branch or a folder, so it only casts doubt.
	Beside schema.Repo
}

// A Reading is what a text says of pull requests.
type Reading struct {
	Mentions []Mention // in order
}

// Read reads a text, in time and memory that are linear in its length. URLs
// count if they are on host. It fails only if there are too many mentions.
func Read(text, host string) (Reading, error) {
	if !MayRefer(text) {
		return Reading{}, nil
	}
	r := reader{host: host, definitions: markdown.Definitions(text), outline: outline{scopes: []scope{{}}}}
	for b := range markdown.Blocks(text) {
		r.readBlock(b)
	}
	if len(r.mentions) > maxMentions {
		return Reading{}, fmt.Errorf("the text mentions pull requests more than %d times; split it into smaller texts", maxMentions)
	}
	mentions := make([]Mention, len(r.mentions))
	for i, m := range r.mentions {
		mentions[i] = m.Mention
		mentions[i].State = m.state()
	}
	return Reading{Mentions: mentions}, nil
}

// Find yields the mentions that [Read] finds, or none if it fails.
func Find(text, host string) iter.Seq[Mention] {
	reading, _ := Read(text, host)
	return slices.Values(reading.Mentions)
}

// A mention gathers the evidence for its State.
type mention struct {
	Mention
	said      State // of it, outright: "#1 is open"
	asked     bool  // someone is to review or merge it
	suggested State // by a label or a stray ending in its sentence: "Merged: #1"
	implied   State // by its heading or lead-in
	foreign   bool  // it is the number of something else, such as an issue

	list *mention // gathers what is said of all of "#1, #2 and #3", if it is in such a list
}

// state weighs the evidence, the strongest first.
func (m *mention) state() State {
	list := cmp.Or(m.list, m)
	said := max(m.said, list.said)
	suggested := max(m.suggested, list.suggested)
	implied := max(m.implied, list.implied)
	if (m.asked || list.asked) && max(suggested, implied) < Ended {
		said = max(said, Open)
	}
	return cmp.Or(said, suggested, implied)
}
