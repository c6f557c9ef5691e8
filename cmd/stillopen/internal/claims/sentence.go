package claims

import "stillopen/cmd/stillopen/internal/prose"

// A sentence is a sentence of prose, ready to be read, and what has been read of it.
type sentence struct {
	*prose.Sentence
	clauses   []clause
	scope     scope  // that it stands in
	marks     mood   // of all its hedges
	elsewhere rowSet // the rows for which it is about something else

	label    record // what it says of the references to come, as in "Merged: #1"
	hadEntry bool   // one of its references has taken the label of its scope
	hints    bool   // it has a word for an ending that is about no reference
}

// prepare makes a sentence ready to be read, and a place of each of its references.
func (r *reader) prepare(from *prose.Sentence, in scope) *sentence {
	near := in.repos.With(from.Repos...)
	for _, ref := range from.Refs {
		r.places = append(r.places, place{Reference: ref, near: near})
	}
	s := &sentence{Sentence: from, scope: in, clauses: r.clauses(from.Clauses, from.LeadsIn, in.mood)}
	if n := len(s.clauses); n > 0 && s.LeadsIn && s.BeforeRef {
		s.clauses[n-1].beforeRef = true
	}
	for i := range s.clauses {
		s.marks |= s.clauses[i].marks
		s.elsewhere |= s.clauses[i].elsewhere
	}
	return s
}

// clauses makes those of a sentence or an aside ready to be read, under a mood from above.
func (r *reader) clauses(from []prose.Clause, leadsIn bool, above mood) []clause {
	clauses := make([]clause, len(from))
	for i, c := range from {
		clauses[i] = clause{words: make([]word, len(c.Words)), before: c.Before, after: c.After}
		for j, w := range c.Words {
			clauses[i].words[j] = r.word(w)
		}
	}
	clauses = joinFields(clauses)
	for i := range clauses {
		clauses[i].markWords()
	}
	markLabels(clauses, leadsIn)
	for i := range clauses {
		clauses[i].markPatterns()
	}
	markAntecedents(clauses)
	markActors(clauses)
	markMoods(clauses, above)
	return clauses
}

func (r *reader) word(from prose.Word) word {
	switch {
	case from.Field != nil:
		r.noteField(from.Field)
	case from.Text == prose.ThePR:
		r.namesThePR = true
	case from.Text == prose.Foreign:
		r.namesForeign = true
	case from.Text == prose.Ref:
		return r.reference(from.Refs)
	}
	return newWord(from.Text)
}

// reference returns the word for a list of references, with a record that they share.
func (r *reader) reference(refs []*prose.Reference) word {
	w := newWord(namedRef)
	if refs[0].MayBeIssue {
		w = newWord(prose.Ref)
	}
	w.ref = &listed{record: &record{}, refs: refs}
	for _, ref := range refs {
		r.places[ref.Index].list = w.ref.record
	}
	return w
}

// markAntecedents finds the reference, if any, before each "which".
func markAntecedents(clauses []clause) {
	for i := 1; i < len(clauses); i++ {
		before := clauses[i-1].words
		if ref := before[len(before)-1].ref; ref != nil && clauses[i].before == "which" {
			clauses[i].antecedent = target{ref.record, sure}
		}
	}
}
