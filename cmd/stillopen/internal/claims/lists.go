package claims

import "slices"

// liftAsides reads and removes the parentheses that follow a reference, so that
// "#1 (draft) and #2 (docs) are open" becomes a plain list. It also unwraps a
// reference that is alone in them. It reuses the memory of words.
func liftAsides(words []token, hedged bool) []token {
	kept := words[:0]
	for i := 0; i < len(words); i++ {
		var aside []token
		if words[i].word == "(" {
			rest := words[i+1:]
			if n := slices.IndexFunc(rest, func(t token) bool { return t.word == "(" || t.word == ")" }); wordAt(rest, n) == ")" {
				aside = rest[:n:n]
			}
		}
		switch {
		case aside != nil && wordAt(kept, len(kept)-1) == reference:
			read(aside, topic{mention: kept[len(kept)-1].ref, role: leading}, hedged)
			i += len(aside) + 1
		case len(aside) == 1 && aside[0].isReference():
			aside[0].ref.enclosed = true
			kept = append(kept, aside[0])
			i += 2
		default:
			kept = append(kept, words[i])
		}
	}
	return kept
}

// joinLists makes one token of "#1, #2 and #3", and marks the numbers of
// "issues #4 and #5" as foreign. It reuses the memory of words.
func joinLists(words []token) []token {
	kept := words[:0]
	before := token{class: boundary}
	for i := 0; i < len(words); i++ {
		t := words[i]
		if first := t.ref; first != nil {
			first.foreign = first.foreign || first.MayBeIssue && before.is(counted)
			// In "issue #1 and PR #2" the second is no issue, and so not in the list.
			for next := nextInList(words, i, before); next > 0 && (!first.foreign || words[next].ref.MayBeIssue); next = nextInList(words, i, before) {
				if first.list == nil {
					first.list = &mention{foreign: first.foreign}
				}
				member := words[next].ref
				member.list = first.list
				member.foreign = member.foreign || first.foreign
				t.ref = first.list
				i = next
			}
		}
		kept = append(kept, t)
		before = t
	}
	return kept
}

// nextInList returns the index of the reference that is listed after words[i],
// or 0. before is the word before the list.
func nextInList(words []token, i int, before token) int {
	next := i + 1
	for next < min(len(words), i+3) && words[next].is(joiner) {
		next++
	}
	// In "I merged #1, and #2 is open" the second starts a clause of its own.
	singular := slices.Contains([]string{"is", "has", "was", "needs", "remains"}, wordAt(words, next+1))
	if wordAt(words, next) != reference || singular && !before.is(boundary) && next > i+1 && words[i+1].word != "nor" {
		return 0
	}
	return next
}
