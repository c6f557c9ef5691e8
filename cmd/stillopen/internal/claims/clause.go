package claims

import (
	"iter"
	"slices"

	"stillopen/cmd/stillopen/internal/prose"
)

// A word is a word of prose, with what the tables and its clause say of it.
type word struct {
	text string
	*entry
	ref     *listed // if it is a reference
	atStart bool    // it may start a statement: the ^ of a pattern
	marks   mood    // of the hedges that start with it
	mood    mood    // in force at it, from earlier words
	hidden  rowSet  // the rows for which it is part of a lookalike
}

func newWord(text string) word {
	e, known := lexicon()[text]
	if !known {
		e = lexicon()[""]
	}
	return word{text: text, entry: e}
}

func (w *word) is(c class) bool { return w.class&c != 0 }

// A clause is a clause of prose, ready to be read.
type clause struct {
	words         []word
	before, after string // as in [prose.Clause]
	isLabel       bool   // it ends with a colon, or is in a heading or lead-in
	field         field

	// What its words come to.
	class     class
	firstRef  *listed // or nil
	marks     mood
	elsewhere rowSet

	// What its sentence makes of it.
	mood       mood   // in force in all of it
	announces  bool   // it speaks of later references: "Merged: #1"
	beforeRef  bool   // and one of them comes next
	endsLabel  bool   // an earlier label does not reach it
	antecedent target // of the "which" before it
	byAnother  bool   // it tells what someone other than the writer did
}

func (c *clause) has(cl class) bool { return c.class&cl != 0 }

// startsPart reports whether c comes after a semicolon or starts a cell.
func (c *clause) startsPart() bool { return c.before == ";" || c.before == "|" }

// startsAfresh reports whether c is a new statement, and not the rest of the last.
func (c *clause) startsAfresh() bool {
	return c.words[0].is(speaker) || slices.Contains([]string{";", "but", "so", "because", "since"}, c.before)
}

// textAt returns the text of the word at i, or "" if there is none.
func (c *clause) textAt(i int) string {
	if i < 0 || i >= len(c.words) {
		return ""
	}
	return c.words[i].text
}

// lastBefore returns the index of the last word before i that is no filler, or
// -1. It looks back only a few words, which keeps a long clause linear.
func (c *clause) lastBefore(i int) int {
	at := i - 1
	for at >= 0 && at >= i-longestGap && c.words[at].is(filler) {
		at--
	}
	return at
}

// markWords notes how each word stands in c.
func (c *clause) markWords() {
	atStart := true
	for i := range c.words {
		w := &c.words[i]
		w.atStart = atStart
		c.class |= w.class
		if w.ref != nil {
			w.ref.leads = c.lastBefore(i) < 0 || i == 1 && c.textAt(0) == "pr" // as under the header "PR"
			w.ref.grip = c.gripOf(i)
			if c.firstRef == nil {
				c.firstRef = w.ref
			}
		}
		switch w.text {
		case "with", "confirmed", "verified": // "with CI green"
			atStart = true
		case prose.ThePR, "pr", "there", "that": // "the PR has no conflicts"
		default: // "it has no conflicts", "I pushed"
			mayOpen := w.ref != nil || w.is(filler|speaker) || w.is(pronoun) && !w.is(plural)
			atStart = atStart && mayOpen
		}
	}
}

// markPatterns finds all that bears on a cue: the hedges, the lookalikes, and
// the words that show c to be about something else.
func (c *clause) markPatterns() {
	for i := range c.words {
		w := &c.words[i]
		for _, h := range w.hedges {
			if _, ok := c.match(&h.pattern, i, nil); ok {
				w.marks |= h.mood
			}
		}
		for _, q := range w.elsewhere {
			if _, ok := c.match(&q.pattern, i, nil); ok {
				c.elsewhere |= q.rowBit
			}
		}
		for _, q := range w.lookalikes {
			m, _ := c.match(&q.pattern, i, nil) // it has no words if there is none
			for j := m.start; j < m.end; j++ {
				c.words[j].hidden |= q.rowBit
			}
		}
		c.marks |= w.marks
	}
}

// cuesAt yields the cues that start at the word at i, except those that have a word of a lookalike.
func (c *clause) cuesAt(i int) iter.Seq2[*cue, match] {
	return func(yield func(*cue, match) bool) {
		for _, q := range c.words[i].cues {
			m, fits := c.match(&q.pattern, i, q.sequels)
			isHidden := slices.ContainsFunc(c.words[m.start:m.end], func(w word) bool { return w.hidden&q.rowBit != 0 })
			if fits && !isHidden && !yield(q, m) {
				return
			}
		}
	}
}
