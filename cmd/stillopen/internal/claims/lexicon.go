package claims

import (
	"strings"
	"sync"
)

// An entry is what the tables say of one word.
type entry struct {
	class class

	// The wordings that start with it, in the order of their table.
	hedges                      []*hedge
	cues, lookalikes, elsewhere []*cue
}

// A hedge is one wording of a mood.
type hedge struct {
	pattern
	mood mood
}

// A cue is one wording of a row.
type cue struct {
	pattern
	kind    kind
	row     *row
	rowBit  rowSet
	sequels []pattern
}

// isStray reports whether q is a mere word for an ending, which needs no binding.
func (q *cue) isStray() bool { return q.row.claims.Has(hinted) && !q.hasSubject }

// A rowSet has a bit for each row of the table of cues.
type rowSet uint16

// lexicon indexes the tables by word. It is built at the first use, so that a
// hook with nothing to read does not pay for it.
var lexicon = sync.OnceValue(func() index {
	ix := index{"": {}} // the entry of every unknown word
	for class, words := range classes() {
		for word := range strings.FieldsSeq(words) {
			ix.at(word).class |= class
		}
	}
	for mood, wordings := range moods() {
		for _, wording := range wordings {
			ix.addHedge(&hedge{pattern: compile(wording), mood: mood})
		}
	}
	for i, r := range rows() {
		ix.addRow(&r, 1<<i)
	}
	return ix
})

type index map[string]*entry

// at returns a word's entry, which it adds if need be.
func (ix index) at(word string) *entry {
	if ix[word] == nil {
		ix[word] = &entry{}
	}
	return ix[word]
}

func (ix index) addHedge(h *hedge) {
	for _, first := range h.steps[0].choices {
		e := ix.at(first)
		e.hedges = append(e.hedges, h)
	}
}

func (ix index) addRow(r *row, bit rowSet) {
	var sequels []pattern
	for _, wording := range r.sequels {
		sequels = append(sequels, compile(wording))
	}
	for k, wordings := range r.byKind() {
		for _, wording := range wordings {
			c := &cue{pattern: compile(wording), kind: kind(k), row: r, rowBit: bit, sequels: sequels}
			for _, first := range c.steps[0].choices {
				ix.at(first).add(c)
			}
		}
	}
}

func (e *entry) add(c *cue) {
	switch c.kind {
	case lookalike:
		e.lookalikes = append(e.lookalikes, c)
	case elsewhere:
		e.elsewhere = append(e.elsewhere, c)
	default:
		e.cues = append(e.cues, c)
	}
}
