package claims

import (
	"slices"
	"strings"
)

// gripOf returns how good a topic the reference at i makes.
func (c *clause) gripOf(i int) grip {
	at := c.lastBefore(i)
	if at < 0 && c.before != "since" && c.before != "(" {
		return sure
	}
	if at < 0 || c.words[at].is(conjunction) {
		return loose
	}
	if !c.isGoverned(i) {
		return sure
	}
	link, head := c.textAt(at), c.textAt(at-1)
	isPlace := slices.Contains([]string{"in", "on", "to", "into", "at", "of", "see"}, link) || link == "for" && head != "fix"
	if isPlace && c.has(part) { // "CI passed on #1"
		return sure
	}
	if isPlace && (at == 0 || c.words[at-1].is(carrier)) {
		return likely
	}
	return loose
}

// isGoverned reports whether the reference at i belongs to the word before it,
// as in "from #1", "fixes #1" and "blocking #1", and so is no subject.
func (c *clause) isGoverned(i int) bool {
	at := c.lastBefore(i)
	if at < 0 || c.words[i].ref.refs[0].Enclosed {
		return false
	}
	w := &c.words[at]
	if w.text == "of" && (c.textAt(at-1) == "state" || c.textAt(at-1) == "status") {
		return false
	}
	isVerb := strings.HasSuffix(w.text, "ing") || strings.HasSuffix(w.text, "s") && w.text != "prs" || w.text == "revert"
	return w.is(preposition) || isVerb && !w.is(conjunction|pronoun|heading)
}

// startsWithQualifiedRef reports whether the clause is like "#1 for the parser
// is open", where the last noun is at noun and the cue starts at cue.
func (c *clause) startsWithQualifiedRef(noun, cue int) bool {
	if noun < 2 || noun > longestGap || c.words[0].ref == nil || !c.words[1].is(preposition) {
		return false
	}
	return c.words[noun+1].is(verb) || noun+1 == cue && c.words[cue].is(verb)
}
