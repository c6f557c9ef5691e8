package claims

import (
	"cmp"
	"slices"
	"strings"
)

// trial has the words that undo a merge after a preposition: "merged into one", "merged #1 to test".
const trial = "a an one my mine test testing check see review"

// narrow finds the reference, if any, of which the cue from i to end states a
// merge as a fact. A false alarm is much worse than a miss, so only these forms do.
func (s *sentence) narrow(c *clause, e effect, i, end int) {
	state, object, about := c.mood.state(e), c.mergedObject(i), c.antecedent(s.topic)
	subject := skipBack(c.words, i, filler|auxiliary)
	nearest := cmp.Or(c.object(i, end), c.latest.mention, s.topic.mention)
	switch {
	case nearest != nil && !c.isLabel(s.topic) && (e == ended && c.mood.denied || state == Open && nearest.merged && !c.other):
		nearest.retracted = true // of two statements the later counts
	case state != Ended || s.hedged || s.unreal || isAny(c.words, i-1, "test"): // "test-merged"
	case object != nil:
		object.merged = true
	case !c.isMergeVerb(i, end):
	case c.latest.role != absent: // "#1 has merged", but not "the parent of #1 has merged" or "I opened #1 and #2 merged"
		before := skipBack(c.words, subject, filler)
		isNamed := before >= 0 && !c.words[before].is(preposition) && !strings.HasSuffix(c.words[before].word, "ing") && c.latest.Number > 0
		if wordAt(c.words, subject) == reference && (before < c.start || isNamed || isAny(c.words, before, "after since that")) {
			c.latest.merged = true
		}
	case about.role == absent || c.isLabel(s.topic): // "3 PRs merged:" or "Stage 1 merged today:", but not "Config merged:"
		isAlone := !isAny(c.words, c.end, "/ & + and") && !isAny(c.words, c.start-1, "/ & + and ,") // not "Merged / closed"
		s.stray.merged = isAlone && subject < c.start
		s.announces = s.stray.merged || c.words[i].word == "merged" && end < c.end && c.isLabel(s.topic) && !hasAny(c.words[c.start:i], rival)
	case (skipBack(c.words, i, auxiliary) < c.start || isAny(c.words, i+1, "it")) && about.role > oblique && !about.rivalled: // "Status: merged", "and merged it"
		about.merged = true
	}
}

// mergedObject returns the reference in "merged #1", "landed in #1" or "merged
// into main as #1", but not in "merged #1's branch" or "the two are merged in #1".
func (c *clause) mergedObject(i int) *mention {
	at := i + slices.IndexFunc(c.words[i:min(c.end, i+2*longestGap)], token.isReference)
	if at < i || !isAny(c.words, i, "merged landed shipped") {
		return nil
	}
	verb, ref, next := c.words[i].word, c.words[at].ref, wordAt(c.words, at+1)
	isNamed := at <= i+4 && !ref.MayBeIssue && ref.Number > 0 && !hasAny(c.words[i:at], preposition) && !isAny(c.words, i-1, "the a") // "merged Sam's PR #1"
	isDirect := verb != "shipped" && (skipBack(c.words, at, filler) == i || isNamed)
	isMeans := isAny(c.words, at-1, "as via through") && c.words[i+1].is(sequel)
	isPlace := at == i+2 && c.words[i+1].word == "in" && (verb != "merged" || i == c.start && at+1 == c.end)
	goesOn := strings.HasSuffix(next, "s") && next != "as" && next != "this" || isAny(c.words, at+1, "branch code in with together against")
	if !isDirect && !isMeans && !isPlace || goesOn || c.words[min(at+1, c.end-1)].is(preposition) && isAny(c.words, at+2, trial) {
		return nil
	}
	return ref
}

// isMergeVerb reports whether the ending from i to end is "merged", "landed",
// "went in" or "is on main", with no object but a pull request: not "merged cells".
func (c *clause) isMergeVerb(i, end int) bool {
	for end < c.end && isAny(c.words, end, "the this pr pull request") {
		end++
	}
	isVerb := isAny(c.words, i, "merged landed is are") || isAny(c.words, i, "went") && isAny(c.words, i+1, "in")
	isPassive := isAny(c.words, i-1, "was were been got") && !isAny(c.words, end, "in with together against") // so it has no object
	isTime := isAny(c.words, end+2, "ago") || isAny(c.words, end, digits) && (isAny(c.words, end+1, digits) || end+1 == c.end)
	return isVerb && (end >= c.end || isTime || (isPassive || c.words[end].is(sequel)) && !isAny(c.words, end+1, trial))
}

// skipBack returns the index of the last word before i that is of none of the
// classes. It looks back only a few words, which keeps a long sentence linear.
func skipBack(words []token, i int, classes class) int {
	at := i - 1
	for at >= 0 && at > i-2*longestGap && words[at].is(classes) {
		at--
	}
	return at
}

// isAny reports whether the word at i is one of the choices, which spaces part.
func isAny(words []token, i int, choices string) bool {
	return slices.Contains(strings.Fields(choices), wordAt(words, i))
}

func hasAny(words []token, c class) bool {
	return slices.ContainsFunc(words, func(t token) bool { return t.is(c) })
}
