package prose

import "slices"

// A Clause is the words between two marks or conjunctions.
type Clause struct {
	Words []Word

	// Before and After are what parts it from its neighbours, such as "," or
	// "but". Of several in a row, as in ", but", they have the strongest.
	Before, After string
}

// strength returns how strongly a word parts two clauses, or 0 if it does not.
func strength(word string) int {
	weakestFirst := [...]string{
		")", ",", "+", "&", "and", "(", "-", "while", "since", "because", "so",
		"although", "though", "whereas", "but", "which", ";", fullStop, ":", "|",
	}
	return slices.Index(weakestFirst[:], word) + 1
}

// clauses cuts a sentence into clauses, none of them empty.
func clauses(words []Word) []Clause {
	words = joinLists(words)
	var all []Clause
	var before string
	for start := 0; start < len(words); {
		end := start
		for end < len(words) && !isBoundary(words, end) {
			end++
		}
		next, after := end, ""
		for ; next < len(words) && isBoundary(words, next); next++ {
			if strength(words[next].Text) > strength(after) {
				after = words[next].Text
			}
		}
		if end > start {
			all = append(all, Clause{Words: words[start:end:end], Before: before, After: after})
		}
		start, before = next, after
	}
	return all
}

func isBoundary(words []Word, i int) bool {
	switch words[i].Text {
	case "so":
		return textAt(words, i+1) != "that"
	case "but":
		return !isAny(textAt(words, i-1), "all", "everything")
	default:
		return strength(words[i].Text) > 0
	}
}

// liftAsides moves the parentheses after a reference into its Aside, so that
// "#1 (draft) and #2 (docs) are open" becomes a plain list. It drops a title
// after a reference, and unwraps references that are alone in parentheses.
func liftAsides(words []Word) []Word {
	kept := make([]Word, 0, len(words))
	for i := 0; i < len(words); i++ {
		w, inside := words[i], parenthesized(words[i:])
		followsRef := textAt(kept, len(kept)-1) == Ref
		switch {
		case w.Text == Ref && w.Refs[0].quoted:
			kept = append(kept, Word{Text: Opaque})
		case followsRef && w.Text == Opaque && w.Field == nil:
		case followsRef && inside != nil:
			ref := kept[len(kept)-1].Refs[0]
			ref.Aside = append(ref.Aside, clauses(liftAsides(inside))...)
			i += len(inside) + 1
		case isList(inside):
			inside[0].Refs[0].Enclosed = true
			kept = append(kept, inside...)
			i += len(inside) + 1
		default:
			kept = append(kept, w)
		}
	}
	return kept
}

// isList reports whether words are references, and what joins them.
func isList(words []Word) bool {
	isOther := func(w Word) bool { return !isJoiner(w.Text) && (w.Text != Ref || w.Refs[0].quoted) }
	return textAt(words, 0) == Ref && !slices.ContainsFunc(words, isOther)
}

func isJoiner(word string) bool { return isAny(word, ",", "+", "&", "and", "or", "nor", "through") }

// parenthesized returns what is inside the parentheses that start words, or
// nil if there are none or they hold others.
func parenthesized(words []Word) []Word {
	if words[0].Text != "(" {
		return nil
	}
	rest := words[1:]
	n := slices.IndexFunc(rest, func(w Word) bool { return w.Text == "(" || w.Text == ")" })
	if textAt(rest, n) != ")" {
		return nil
	}
	return rest[:n]
}

// joinLists makes one word of "#1, #2 and #3", and an [Issue] of the numbers
// in "issues #4 and #5". It reuses the memory of words.
func joinLists(words []Word) []Word {
	kept := words[:0]
	for i := 0; i < len(words); i++ {
		w := words[i]
		if w.Text != Ref {
			kept = append(kept, w)
			continue
		}
		first, before := w.Refs[0], textAt(kept, len(kept)-1)
		isCounted := first.MayBeIssue && isCounter(before)
		for {
			next := nextInList(words, i, before == "" || strength(before) > 0)
			if next == 0 || isCounted && !words[next].Refs[0].MayBeIssue { // "issue #1 and PR #2"
				break
			}
			member := words[next].Refs[0]
			if member.Repo.IsZero() && member.Beside.IsZero() {
				member.Beside = first.Repo
			}
			w.Refs = append(w.Refs, member)
			i = next
		}
		if isCounted {
			for _, r := range w.Refs {
				r.counted = true
			}
			w = Word{Text: Issue}
		}
		kept = append(kept, w)
	}
	return kept
}

// isCounter reports whether the #1 after a word is not a pull request.
func isCounter(word string) bool {
	return isAny(word,
		"issue", "issues", "bug", "bugs", "ticket", "task", "tasks", "step", "steps", "item", "items",
		"finding", "findings", "comment", "question", "option", "build", "run", "job", "ci", "test", "todo",
		"phase", "round", "rule", "problem", "point", "priority", "attempt", "risk", "gap", "blocker", "decision")
}

// nextInList returns the index of the reference that is listed after words[i],
// or 0. leads says whether the list starts its clause.
func nextInList(words []Word, i int, leads bool) int {
	next := i + 1
	for next < i+3 && isJoiner(textAt(words, next)) {
		next++
	}
	if textAt(words, next) != Ref {
		return 0
	}
	// In "I merged #1, and #2 is open" the second starts a clause of its own.
	hasOwnVerb := isAny(textAt(words, next+1), "is", "has", "was", "needs", "remains", "merged", "landed")
	if hasOwnVerb && !leads && next > i+1 && words[i+1].Text != "nor" {
		return 0
	}
	return next
}

// textAt returns the text of the word at i, or "" if there is none.
func textAt(words []Word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].Text
}
