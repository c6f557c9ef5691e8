// Package claims finds the pull requests that a text mentions, and what it
// claims of each: that it is open, has merged, is green, and so on.
//
// Package prose cuts the text into clauses. Each clause then takes four steps:
//
//  1. Its cues are found. cues.go has a row of them for each predicate.
//  2. The guard says whether a cue is stated, denied or hedged (guard.go), by
//     the table in moods.go.
//  3. The binder says which pull request it is about (binder.go), with the
//     help of the headings and lead-ins above it (outline.go).
//  4. That pull request's record takes the statement (record.go).
//
// Last, a later statement withdraws an earlier one that it contradicts
// (settle.go). An agent is sent back on these claims, so a miss is much better
// than a false alarm: wherever there is a doubt, there is no claim.
package claims

import (
	"fmt"
	"strings"
	"unicode"

	"stillopen/cmd/stillopen/internal/prose"
)

// MaxMentions is the most that one text may have: far more than any report has.
const MaxMentions = 500_000

// MayRefer reports whether a text has a number after "#", "PR" or the like, or
// says "the PR". If not, [Read] finds at most some Unbound claims.
func MayRefer(text string) bool { return prose.MayRefer(text) }

// Read reads a text, in time and memory that are linear in its length. URLs
// count if they are on host. It fails only if there are too many mentions.
func Read(text, host string) (Reading, error) {
	if !MayRefer(text) && !mayClaim(text) {
		return Reading{}, nil
	}
	// Quoted words make no claim, but they may hint at an ending.
	var quoted hints
	if strings.ContainsAny(text, `"“'‘`) {
		quoted = read(text, prose.Options{Host: host, Unquote: true}).hints()
	}
	r := read(text, prose.Options{Host: host})
	if len(r.places) > MaxMentions {
		return Reading{}, fmt.Errorf("the text mentions pull requests more than %d times; split it into smaller texts", MaxMentions)
	}
	reading := Reading{
		Mentions:  settle(r.places, quoted.ended),
		HasEnding: (r.hasEnding || quoted.hasEnding) && MayRefer(text),
	}
	if !r.namesForeign { // or else "the PR" and "CI is green" may be about that one
		reading.Unbound = r.unbound.claims() &^ internal
		reading.NamesThePR = r.namesThePR || quoted.namesThePR
	}
	return reading, nil
}

// mayClaim reports whether a text that refers to no pull request could still
// make a claim. Most messages can't, and so cost a hook next to nothing.
func mayClaim(text string) bool {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) }
	for word := range strings.FieldsFuncSeq(text, isGap) {
		for _, stem := range unboundStems() {
			if len(word) >= len(stem) && strings.EqualFold(word[:len(stem)], stem) {
				return true
			}
		}
	}
	return false
}
