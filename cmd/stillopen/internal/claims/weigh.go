package claims

import (
	"cmp"
	"slices"

	"stillopen/schema"
)

// weigh settles each mention against the others. Of two statements about a
// pull request, the later counts.
func weigh(found []sighting) []Mention {
	given := map[int][]schema.Repo{}
	for _, m := range found {
		repo := schema.Ref{Repo: cmp.Or(m.Repo, m.Beside)}.Key().Repo
		if !repo.IsZero() && len(given[m.Number]) < 2 && !slices.Contains(given[m.Number], repo) {
			given[m.Number] = append(given[m.Number], repo)
		}
	}
	isIn := func(set map[schema.Ref]bool, ref schema.Ref) bool {
		if repos := given[ref.Number]; ref.Repo.IsZero() && len(repos) == 1 {
			ref.Repo = repos[0]
		}
		return set[ref.Key()] || set[schema.Ref{Number: ref.Number}]
	}
	endedLater, notMergedLater, hinted := map[schema.Ref]bool{}, map[schema.Ref]bool{}, map[schema.Ref]bool{}
	mentions := make([]Mention, len(found))
	for i, m := range slices.Backward(found) {
		mentions[i] = Mention{Ref: m.Ref, Line: m.Line, Bare: given[m.Number] == nil, MayBeIssue: m.MayBeIssue}
		if m.Repo.IsZero() {
			mentions[i].Given = given[m.Number]
		}
		switch {
		case m.State == saidOpen && !isIn(endedLater, m.Ref):
			mentions[i].Claims = SetOf(Open)
		case m.State == saidMerged && !isIn(notMergedLater, m.Ref):
			mentions[i].Claims = SetOf(Merged)
		}
		if m.State == saidEnded || m.State == saidMerged {
			endedLater[m.Key()] = true
		}
		if m.State == saidEnded || m.State == saidOpen {
			notMergedLater[m.Key()] = true
		}
		if m.Hinted {
			hinted[m.Key()] = true
		}
	}
	for i, m := range mentions { // by now, "later" covers the whole text
		mentions[i].SaidEnded = isIn(endedLater, m.Ref) || isIn(hinted, m.Ref)
	}
	return mentions
}
