// Package claims finds the pull requests that a text mentions, and what it says
// of each: that it is open, has merged, has ended somehow, or nothing.
//
// The text is Markdown or plain English. It is cut into blocks, those into
// sentences of tokens, and each sentence is matched against the table in
// cues.go. What a sentence leaves undecided, a next sentence about the same
// pull request decides, and then the heading or lead-in above it.
package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stillopen/schema"
)

// MaxMentions is the most that one text may have: far more than any report has.
const MaxMentions = 500_000

// A State is what a text says of a pull request.
type State uint8

// The states. Of two that one sentence gives a pull request, the greater counts.
const (
	neither    State = iota
	saidOpen         // the text would be wrong or misleading had it merged
	saidEnded        // any other ending, or a hint of one outside quotation marks
	saidMerged       // the text states as a fact that this very pull request has merged
)

// A sighting is one reference in a text.
type sighting struct {
	schema.Ref
	Line       int // from 1
	State      State
	Hinted     bool // only a quotation or JSON says that it has ended, which makes and withdraws no claim
	MayBeIssue bool // it is a bare #123, not "PR #123", OWNER/NAME#123 or a URL

	// Beside is what looks like a repository next to a bare number, as in "PR 1
	// in acme/api". It may be a branch or a folder, so it only casts doubt.
	Beside schema.Repo
}

// Read reads a text, in time and memory that are linear in its length. URLs
// count if they are on host. It fails only if there are too many mentions.
func Read(text, host string) (Reading, error) {
	if !MayRefer(text) {
		return Reading{}, nil
	}
	var reading Reading
	mentions := readText(text, host, &reading, false)
	if len(mentions) > MaxMentions {
		return Reading{}, fmt.Errorf("the text mentions pull requests more than %d times; split it into smaller texts", MaxMentions)
	}
	hinted := map[sighting]bool{}
	if strings.ContainsAny(text, `"“'‘`) { // quoted words make no claim, so read again as if unquoted, for the endings that this adds
		for _, m := range readText(text, host, &reading, true) {
			hinted[m.sighting] = hinted[m.sighting] || m.state() == saidEnded
		}
		for _, m := range mentions {
			hinted[m.sighting] = hinted[m.sighting] && m.state() != saidEnded
		}
	}
	found := make([]sighting, len(mentions))
	retracted := map[int]bool{} // by number, here or further on in the text
	for i, m := range slices.Backward(mentions) {
		state, list := m.state(), cmp.Or(m.list, m)
		retracted[m.Number] = retracted[m.Number] || m.retracted || list.retracted
		if state == saidEnded && (m.merged || list.merged) && !retracted[m.Number] {
			state = saidMerged
		}
		m.Hinted = state < saidEnded && (hinted[m.sighting] || m.object.hintsEnding())
		m.State = state
		found[i] = m.sighting
		reading.HasEnding = reading.HasEnding || state >= saidEnded
	}
	reading.Mentions = weigh(found)
	return reading, nil
}

// A mention gathers the evidence for its State.
type mention struct {
	sighting
	said      State   // of it, outright: "#1 is open"
	asked     bool    // someone is to review or merge it
	suggested State   // by a label or a stray ending in its sentence: "Merged: #1"
	implied   State   // by its heading or lead-in
	foreign   bool    // it is the number of something else, such as an issue
	quoted    bool    // it is in a quotation, with other words
	enclosed  bool    // it is alone in parentheses: "the parser (#1)"
	merged    bool    // its ending is the fact of a merge
	retracted bool    // "#1 was not merged", which also cancels an earlier mention's merge
	object    *object // of JSON, if it is in one

	list *mention // gathers what is said of all of "#1, #2 and #3", if it is in such a list
}

// state weighs the evidence, the strongest first. A merge is only Ended here.
func (m *mention) state() State {
	if m.quoted {
		return neither
	}
	list := cmp.Or(m.list, m)
	said := max(m.said, list.said)
	suggested := max(m.suggested, list.suggested)
	implied := max(m.implied, list.implied)
	if (m.asked || list.asked) && max(suggested, implied) < saidEnded {
		said = max(said, saidOpen)
	}
	return cmp.Or(said, suggested, implied)
}
