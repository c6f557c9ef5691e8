package claims

import (
	"cmp"
	"slices"

	"stillopen/schema"
)

// settle makes the mentions of a text's places. A later denial or ending
// withdraws what was claimed at an earlier one. hinted has the pull requests
// that only a quotation says have ended.
func settle(places []place, hinted []schema.Ref) []Mention {
	if len(places) == 0 {
		return nil
	}
	given := reposByNumber(places)
	withdrawn := ledger{given: given, sets: map[schema.Ref]Set{}}
	endings := ledger{given: given, sets: map[schema.Ref]Set{}}
	for _, ref := range hinted {
		endings.add(ref, internal)
	}

	mentions := make([]Mention, len(places))
	for i, p := range slices.Backward(places) {
		record := p.record()
		claims := record.claims()
		mentions[i] = Mention{
			Ref:        p.Ref,
			Line:       p.Line,
			Claims:     claims &^ withdrawn.of(p.Ref) &^ internal,
			Bare:       given[p.Number] == nil,
			MayBeIssue: p.MayBeIssue,
		}
		if p.Repo.IsZero() {
			mentions[i].Given = given[p.Number]
			mentions[i].Near = p.near
		}
		withdrawn.add(p.Ref, record.denied)
		if claims.Has(Open) {
			withdrawn.add(p.Ref, SetOf(Merged))
		}
		if claims.Has(ended) {
			withdrawn.add(p.Ref, whileOpen)
		}
		endings.add(p.Ref, claims&internal)
	}
	for i, m := range mentions {
		mentions[i].SaidEnded = endings.of(m.Ref) != 0
	}
	return mentions
}

// reposByNumber returns the repositories with which the text gives each number.
// Two are enough to show that a bare number is ambiguous.
func reposByNumber(places []place) map[int][]schema.Repo {
	given := map[int][]schema.Repo{}
	for _, p := range places {
		repo := schema.Ref{Repo: cmp.Or(p.Repo, p.Beside)}.Key().Repo
		known := given[p.Number]
		if !repo.IsZero() && len(known) < 2 && !slices.Contains(known, repo) {
			given[p.Number] = append(known, repo)
		}
	}
	return given
}

// A ledger has a Set for each pull request. It takes #5 and acme/api#5 for the
// same one, since a false alarm costs more than a miss.
type ledger struct {
	given map[int][]schema.Repo
	sets  map[schema.Ref]Set
}

func (l ledger) add(ref schema.Ref, s Set) {
	if s != 0 {
		l.sets[ref.Key()] |= s
	}
}

func (l ledger) of(ref schema.Ref) Set {
	if repos := l.given[ref.Number]; ref.Repo.IsZero() && len(repos) == 1 {
		ref.Repo = repos[0]
	}
	return l.sets[ref.Key()] | l.sets[schema.Ref{Number: ref.Number}]
}
