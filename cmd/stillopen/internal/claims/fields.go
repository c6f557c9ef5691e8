package claims

import (
	"slices"

	"stillopen/cmd/stillopen/internal/prose"
)

// A field says whose status a clause is, if it is the value of a short label.
type field int

const (
	noField    field = iota
	ownField         // the pull request's: "Status: open" or "CI: green"
	otherField       // something else's: "Deployment: pending"
)

// joinFields makes one clause of a short label and its value, where that reads
// as a statement. A cell and its header come here as such a pair too.
//
//	CI: passing       is  CI passing
//	Approved: yes     is  approved ☑
//	Conflicts: none   is  no conflicts
//	Merged: not yet   is  not merged
//	Merged: Jul 30    is  merged ☑
//
// It reuses the memory of clauses.
func joinFields(clauses []clause) []clause {
	const longestLabel = 4 // in words
	joined := clauses[:0]
	for _, value := range clauses {
		if value.before != ":" || len(joined) == 0 {
			joined = append(joined, value)
			continue
		}
		label := &joined[len(joined)-1]
		words, isStatement := statement(label.words, value.words)
		switch {
		case isStatement:
			label.words = words
			label.after = value.after
			label.field = ownField
			continue
		case len(label.words) > longestLabel || slices.ContainsFunc(label.words, isRef): // it is no mere label
		case allAre(label.words, heading|filler):
			value.field = ownField
		default:
			value.field = otherField
		}
		joined = append(joined, value)
	}
	return joined
}

// statement returns the words of a label and its value as one statement, if they make one.
func statement(label, value []word) ([]word, bool) {
	if len(label) > longestGap {
		return nil, false
	}
	answer := value[0].text
	isAlone := allAre(value[1:], filler)
	subject := 0 // the answer goes after it, as in "#1 not merged"
	if isRef(label[0]) {
		subject = 1
	}
	switch {
	case isRef(label[len(label)-1]):
		return nil, false
	case isAlone && slices.Contains([]string{"no", "none", "nothing", "false", prose.Zero}, answer):
		return slices.Concat(label[:subject], []word{newWord("no")}, label[subject:]), true
	case isAlone && (answer == "not" || answer == prose.Cross || answer == prose.Unticked):
		return slices.Concat(label[:subject], value[:1], label[subject:]), true
	case isAlone && (answer == "yes" || answer == "true" || answer == prose.Ticked):
		return append(slices.Clip(label), newWord(prose.Ticked)), true
	case label[0].text == "merged" && isTime(value):
		return []word{label[0], newWord(prose.Ticked)}, true
	case label[0].is(part) && allAre(label, part|heading) && !isRef(value[0]):
		return slices.Concat(label, value), true
	default:
		return nil, false
	}
}

// isTime reports whether words start like "2026-07-30", "Jul 30" or "09:15". A number alone is a count.
func isTime(words []word) bool {
	return words[0].text == prose.Date || len(words) > 1 && words[1].text == prose.Number
}

func isRef(w word) bool { return w.ref != nil }

func allAre(words []word, c class) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return !w.is(c) })
}
