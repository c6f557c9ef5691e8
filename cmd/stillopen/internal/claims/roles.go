package claims

import (
	"slices"
	"strings"
)

// gripOf returns how good a topic the reference at i makes.
func (c *clause) gripOf(i int) grip {
	at := c.lastBefore(i)
	switch {
	case at < 0 && (c.before == "since" || c.before == "("), at >= 0 && c.words[at].is(conjunction): // "after #1 merged"
		return loose
	case !c.isGoverned(i): // "#1 is open", "I rebased #1"
		return sure
	case !c.isPlace(at): // "the idea from #1"
		return loose
	case c.has(part): // "CI passed on #1"
		return sure
	default: // "the fix is in #1"
		return likely
	}
}

// isPlace reports whether the preposition at i says where the writer's work is.
// It does in "pushed to #1", but not in "a follow-up to #1" or "a fix for #1".
func (c *clause) isPlace(i int) bool {
	if i > 0 && !c.words[i-1].is(carrier) {
		return false
	}
	switch c.textAt(i) {
	case "in", "on", "to", "into", "at", "of", "see":
		return true
	case "for":
		return c.textAt(i-1) != "fix"
	default:
		return false
	}
}

// isGoverned reports whether the reference at i belongs to the word before it,
// as in "from #1", "fixes #1" and "blocking #1", and so is no subject.
func (c *clause) isGoverned(i int) bool {
	at := c.lastBefore(i)
	if at < 0 || c.words[i].ref.refs[0].Enclosed {
		return false
	}
	w := &c.words[at]
	switch {
	case w.text == "of":
		return c.isOwnerOfPart(i)
	case w.is(preposition):
		return true
	case w.is(conjunction | pronoun | heading), w.text == "prs":
		return false
	default: // a verb, by the look of it
		return strings.HasSuffix(w.text, "s") || strings.HasSuffix(w.text, "ing")
	}
}

// isOwnerOfPart reports whether the word at i follows "of", as in "a part of #1".
// "The state of #1" and "both of them" are about the pull requests all the same.
func (c *clause) isOwnerOfPart(i int) bool {
	of := c.lastBefore(i)
	return c.textAt(of) == "of" && !slices.Contains([]string{"state", "status", "both", "all"}, c.textAt(of-1))
}

// startsWithQualifiedRef reports whether the clause is like "#1 for the parser
// is open", where the last noun is at noun and the cue starts at cue.
func (c *clause) startsWithQualifiedRef(noun, cue int) bool {
	if noun < 2 || noun > longestGap || c.words[0].ref == nil || !c.words[1].is(preposition) {
		return false
	}
	return c.words[noun+1].is(verb) || noun+1 == cue && c.words[cue].is(verb)
}

// markActors finds the clauses that tell what someone else did, as both do in
// "Sam rebased #1 and pushed".
func markActors(clauses []clause) {
	byAnother := false
	for i := range clauses {
		c := &clauses[i]
		isAfresh := c.startsAfresh() || c.has(speaker|verb)
		byAnother = c.namesActor() || byAnother && !isAfresh
		c.byAnother = byAnother
	}
}

// namesActor reports whether c starts with a subject other than the writer, a
// verb in the past and its object: "Sam rebased it", but not "Typo fixed in the docs".
func (c *clause) namesActor() bool {
	deed := slices.IndexFunc(c.words, func(w word) bool { return strings.HasSuffix(w.text, "ed") || w.is(irregular) })
	if deed < 0 || deed+1 == len(c.words) {
		return false
	}
	if next := &c.words[deed+1]; next.is(preposition|adverb) && next.text != "over" {
		return false
	}
	subject := c.lastBefore(deed)
	return subject >= 0 && !c.words[subject].is(speaker) && c.words[subject].ref == nil
}
