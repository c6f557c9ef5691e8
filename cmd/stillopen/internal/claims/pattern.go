package claims

import (
	"slices"
	"strings"
)

const longestGap = 6 // in words

// A pattern is a wording, split up for matching. In a wording,
//
//	a|b   is either word
//	a?    may be left out, unless it comes first
//	<red> is any word of that group in words.go
//	N     is a number, DATE is a date such as 2026-07-30, and _ is code or a name
//	☑ ☐ ☒ are a tick, an empty box and a cross
//	#     is a reference, and pr# is one that says "PR" or is a URL
//	@     is a pull request: a reference, "it" or "the PR". In first place
//	      it is the subject, which may be left out, as in "#1: green, approved"
//	…     is up to six words, and * is up to three with no preposition
//	^     is the start of a statement: "CI is green", but not "the docs CI is green"
//	$     is its end, or one of the row's sequels: "open for review", but not "open files"
//	:     is the end of a label or a heading, some words later
//
// Fillers may stand between the words, so "ci green" fits "CI is now green".
// It also fits "CI will not be green", which is the guard's business.
type pattern struct {
	steps      []step
	atStart    bool // ^
	hasSubject bool // @ in first place
	atEnd      bool // $
	isLabel    bool // :
}

// A step is one word of a pattern.
type step struct {
	choices  []string
	optional bool
	gap      string // "…" or "*" if that comes before it
	isObject bool   // it is the pull request that the cue is about
}

func compile(wording string) pattern {
	var p pattern
	wording, p.atStart = strings.CutPrefix(wording, "^ ")
	wording, p.hasSubject = strings.CutPrefix(wording, "@ ")
	wording, p.isLabel = strings.CutSuffix(wording, " :")
	wording, p.atEnd = strings.CutSuffix(wording, " $")
	gap := ""
	for field := range strings.FieldsSeq(wording) {
		if field == "…" || field == "*" {
			gap = field
			continue
		}
		s := step{gap: gap, isObject: field == "@" || field == "#" || field == namedRef}
		if field != "?" {
			field, s.optional = strings.CutSuffix(field, "?")
		}
		for choice := range strings.SplitSeq(field, "|") {
			s.choices = append(s.choices, expand(choice)...)
		}
		p.steps = append(p.steps, s)
		gap = ""
	}
	return p
}

// A match is where a pattern fits a clause.
type match struct {
	start, end int
	object     int  // the index of the pull request among its words, or -1
	skipped    mood // of the words between the pattern's own
}

// match fits p to the words from i on. sequels are what may follow at its $.
func (c *clause) match(p *pattern, i int, sequels []pattern) (match, bool) {
	if p.atStart && !c.words[i].atStart || p.isLabel && !c.isLabel {
		return match{}, false
	}
	ends := func(m match) bool { return !p.atEnd || c.endsAt(m.end, sequels) }
	return c.follow(p.steps, match{start: i, end: i, object: -1}, ends)
}

// follow extends m by the steps, in the first way that ends well.
func (c *clause) follow(steps []step, m match, ends func(match) bool) (match, bool) {
	if len(steps) == 0 && ends(m) {
		return m, true
	}
	if len(steps) == 0 {
		return match{}, false
	}
	s, next := &steps[0], m
	for at := m.end; at < len(c.words); at++ {
		w := &c.words[at]
		if slices.Contains(s.choices, w.text) {
			taken := next
			taken.end = at + 1
			if s.isObject {
				taken.object = at
			}
			if found, ok := c.follow(steps[1:], taken, ends); ok {
				return found, true
			}
		}
		if m.end == m.start || !s.skips(w, at-m.end+1) {
			break
		}
		next.skipped |= w.marks
	}
	if s.optional {
		return c.follow(steps[1:], m, ends)
	}
	return match{}, false
}

// skips reports whether w may be the nth word between the last step and s.
func (s *step) skips(w *word, n int) bool {
	switch {
	case n > longestGap:
		return false
	case s.gap == "…", w.is(filler):
		return true
	default:
		return s.gap == "*" && n <= 3 && !w.is(preposition) && w.ref == nil
	}
}

// endsAt reports whether a statement may end before the word at i: only adverbs
// are left of the clause, or a sequel comes next.
func (c *clause) endsAt(i int, sequels []pattern) bool {
	for last := i + longestGap; i <= last; i++ {
		if i == len(c.words) {
			return true
		}
		for j := range sequels {
			if _, ok := c.match(&sequels[j], i, nil); ok {
				return true
			}
		}
		if !c.words[i].is(adverb) {
			break
		}
	}
	return false
}
