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
	nearest := cmp.Or(c.object(i, end), c.latest.mention, s.topic.mention)
	isDenied := e == ended && c.mood.denied                                                // "#1 was not merged"
	isCorrected := nearest != nil && nearest.merged && state == saidOpen && !c.other       // "#1 has merged. It is still open."
	isFact := state == saidEnded && !s.hedged && !s.unreal && !isAny(c.words, i-1, "test") // not "test-merged"
	isOfTopic := skipBack(c.words, i, auxiliary) < c.start || isAny(c.words, i+1, "it")    // "Status: merged", "and merged it"
	switch {
	case (isDenied || isCorrected) && nearest != nil && !c.isLabel(s.topic):
		nearest.retracted = true
	case !isFact:
	case object != nil:
		object.merged = true
	case !c.isMergeVerb(i, end):
	case c.latest.role != absent:
		c.latest.merged = c.latest.merged || c.latestIsSubject(i)
	case about.role == absent || c.isLabel(s.topic):
		isAlone := !isAny(c.words, c.end, "/ & + and") && !isAny(c.words, c.start-1, "/ & + and ,") // not "Merged / closed"
		isDated := c.words[i].word == "merged" && end < c.end                                       // "Stage 1 merged today:", but not "Config merged:"
		s.stray.merged = isAlone && skipBack(c.words, i, filler|auxiliary) < c.start                // "3 PRs merged:"
		s.announces = s.stray.merged || isDated && c.isLabel(s.topic) && !hasAny(c.words[c.start:i], rival)
	case isOfTopic && about.role > oblique && !about.rivalled:
		about.merged = true
	}
}

// latestIsSubject reports whether the clause's latest reference is the subject of the verb at i. It
// is in "#1 has merged", but not in "the parent of #1 has merged" or "I opened #1 and #2 merged".
func (c *clause) latestIsSubject(i int) bool {
	subject := skipBack(c.words, i, filler|auxiliary)
	before := skipBack(c.words, subject, filler)
	isObject := before >= 0 && (c.words[before].is(preposition) || strings.HasSuffix(c.words[before].word, "ing"))
	mayLead := before < c.start || c.latest.Number > 0 && !isObject // in mid-clause, a list is seldom the subject
	isLeftOut := isAny(c.words, before, "but") && isAny(c.words, before-1, "all everything")
	return wordAt(c.words, subject) == reference && !isLeftOut && (mayLead || isAny(c.words, before, "after since that"))
}

// mergedObject returns the reference that the verb at i says has merged, if one follows it.
func (c *clause) mergedObject(i int) *mention {
	at := i + slices.IndexFunc(c.words[i:min(c.end, i+2*longestGap)], token.isReference)
	if at < i || !isAny(c.words, i, "merged landed shipped") || c.runsOn(at) {
		return nil
	}
	verb, ref := c.words[i].word, c.words[at].ref
	isNear := at <= i+4 && !hasAny(c.words[i:at], preposition) && !isAny(c.words, i-1, "the a")
	isNamed := isNear && !ref.MayBeIssue && ref.Number > 0                             // "merged Sam's PR #1"
	isDirect := verb != "shipped" && (skipBack(c.words, at, filler) == i || isNamed)   // "merged #1"
	isMeans := isAny(c.words, at-1, "as via through") && c.words[i+1].is(sequel)       // "merged into main as #1"
	isWhole := i == c.start && at+1 == c.end                                           // "Merged in #1", but not "the two are merged in #1"
	isPlace := at == i+2 && c.words[i+1].word == "in" && (verb != "merged" || isWhole) // "landed in #1"
	isPushed := hasAny(c.words[max(c.start, i-longestGap):i], rival)                   // "the review fixes landed in #1"
	if isDirect || isMeans || isPlace && !isPushed {
		return ref
	}
	return nil
}

// runsOn reports whether the words after the reference at i make it something
// else that was merged: "#1's branch", "#1 in" or "#1 to test it".
func (c *clause) runsOn(i int) bool {
	next := wordAt(c.words, i+1)
	isOwner := strings.HasSuffix(next, "s") && next != "as" && next != "this"
	isTrial := c.words[min(i+1, c.end-1)].is(preposition) && isAny(c.words, i+2, trial)
	return isOwner || isTrial || isAny(c.words, i+1, "branch code in with together against")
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
