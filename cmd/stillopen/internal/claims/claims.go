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
	"iter"
	"slices"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

// A State is what a text says of a pull request.
type State uint8

// The states. Inside the package they are also bits of a set.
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

// Find yields the mentions in a text, in order. URLs count if they are on host.
// Its time is linear in the text's length, and it holds one sentence at a time.
func Find(text, host string) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		if !mayRefer(text) {
			return
		}
		r := reader{yield: yield, host: host, targets: definitions(text), outline: newOutline()}
		for b := range blocks(text) {
			if r.readBlock(b); r.stopped {
				return
			}
		}
		r.release()
	}
}

// A mention gathers the evidence for its State. A list of references has one of
// its own, which counts for each of them.
type mention struct {
	Mention
	said    State // of it, outright
	asked   bool  // someone is to review or merge it
	hinted  State // by a label or a stray ending in its sentence
	implied State // by its heading or lead-in
	foreign bool  // it is the number of something else, such as an issue

	list *mention
}

// settle weighs the evidence, the strongest first, and reports whether m is of a pull request.
func (m *mention) settle() (Mention, bool) {
	list := cmp.Or(m.list, m)
	said, hinted, implied := m.said|list.said, m.hinted|list.hinted, m.implied|list.implied
	if (m.asked || list.asked) && (hinted|implied)&Ended == 0 {
		said |= Open
	}
	m.State = min(cmp.Or(said, hinted, implied), Ended) // among equals, an ending wins
	return m.Mention, !m.foreign && !list.foreign
}

// A Reading is what one pass over a text found.
type Reading struct {
	Mentions []Mention // in order
}

// Read reads a text. URLs count if they are on host.
func Read(text, host string) (Reading, error) {
	return Reading{Mentions: slices.Collect(Find(text, host))}, nil
}
