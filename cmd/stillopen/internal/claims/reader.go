package claims

import "stillopen/cmd/stillopen/internal/prose"

// A reader reads a text's sentences in order, and keeps what they say.
type reader struct {
	places       []place
	unbound      record
	namesThePR   bool
	namesForeign bool // a pull request on another site
	hasEnding    bool
	endedObjects map[*prose.Object]bool

	outline outline
	binder  binder
	last    *sentence // nil at first
}

func read(text string, options prose.Options) *reader {
	r := &reader{outline: newOutline(), endedObjects: map[*prose.Object]bool{}}
	r.binder.opening = true
	for s := range prose.Sentences(text, options) {
		r.readSentence(r.prepare(s, r.outline.enter(s)))
		if len(r.places) > MaxMentions {
			break
		}
	}
	return r
}

func (r *reader) readSentence(s *sentence) {
	r.binder.begin(s, r.last, &r.unbound)
	for i := range s.clauses {
		r.readClause(s, &s.clauses[i], &r.binder)
	}
	r.spreadHint(s)
	r.outline.leave(s, r.binder.named())
	r.last = s
}

// readClause takes each cue of c through the guard and the binder to a record.
func (r *reader) readClause(s *sentence, c *clause, b *binder) {
	if c.marks&retracted != 0 {
		r.withdraw(b.topic.record, ^Set(0))
	}
	if c.endsLabel {
		*b.label = record{}
	}
	var said Set
	var hints bool
	for i := range c.words {
		for q, m := range c.cuesAt(i) {
			switch stance := c.guard(q, m); {
			case stance == denied:
				r.deny(q.row.claims, b.bind(c, q, m), b)
			case stance == hedged, r.elsewhere(s, c)&q.rowBit != 0:
			case q.isStray():
				hints = true
			default:
				said |= r.state(q.row, b.bind(c, q, m))
			}
		}
		if ref := c.words[i].ref; ref != nil {
			ref.implied |= s.implied(c, i, b.label)
			r.readAsides(s, c, i)
		}
		b.pass(c, i)
	}
	s.hints = s.hints || hints && !said.Has(ended)
	r.hasEnding = r.hasEnding || hints || said.Has(ended)
	b.opening = false
}

// elsewhere returns the rows for which c, a clause of s, is about something else.
func (r *reader) elsewhere(s *sentence, c *clause) rowSet {
	rows := s.elsewhere | s.scope.elsewhere
	if c.firstRef == nil && r.last != nil {
		rows |= r.last.elsewhere // "I ran the linter. All checks pass."
	}
	return rows
}

// state records a row's claims of a target, if that is sure enough, and returns them.
func (r *reader) state(of *row, t target) Set {
	if t.record == nil || t.grip < of.needs {
		return 0
	}
	claims := of.claims
	if t.record == &r.unbound && t.grip < sure {
		claims &^= SetOf(Open, Merged) // these must be said of "the PR"
	}
	t.state(claims)
	return claims
}

// deny withdraws claims. To be safe, a denial of something unknown counts
// against the topic, except for a merge: "#1 has merged, but the docs have not".
func (r *reader) deny(claims Set, t target, b *binder) {
	switch t.record {
	case b.label:
		t.deny(claims)
	case nil:
		r.withdraw(b.topic.record, claims&^SetOf(Merged))
	case b.unbound:
		r.withdraw(b.topic.record, claims)
	default:
		r.withdraw(t.record, claims)
	}
}

// withdraw denies claims of a record, which may be nil, and of the unnamed pull
// request, which may be the same one.
func (r *reader) withdraw(from *record, claims Set) {
	r.unbound.deny(claims)
	if from != nil {
		from.deny(claims)
	}
}

// readAsides reads the parentheses after each reference of the word at i. They
// are about that reference alone, and under the hedges of its clause.
func (r *reader) readAsides(s *sentence, c *clause, i int) {
	mood := c.words[i].mood&(lasting|condition) | c.mood
	for _, ref := range c.words[i].ref.refs {
		if ref.Aside == nil {
			continue
		}
		b := binderFor(&r.places[ref.Index].own, ref.Number)
		aside := r.clauses(ref.Aside, false, mood)
		for j := range aside {
			s.elsewhere |= aside[j].elsewhere
			r.readClause(s, &aside[j], &b)
		}
	}
}

// spreadHint gives a hint of an ending that found no pull request to each one
// that it may be about. An agent that knows of an ending should not be told again.
func (r *reader) spreadHint(s *sentence) {
	hint := SetOf(hinted)
	switch {
	case len(s.Refs) > 0 && (s.hints || s.scope.label.Has(ended)):
		for _, ref := range s.Refs {
			r.places[ref.Index].own.state(hint)
		}
	case s.hints && s.LeadsIn:
		s.label.state(hint)
	case s.hints && r.binder.near && r.binder.topic.record != nil:
		r.binder.topic.state(hint)
	}
}
