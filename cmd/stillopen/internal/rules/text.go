package rules

import (
	"cmp"
	"slices"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/schema"
)

// A Claim is what a text would have its reader believe of a pull request.
type Claim int

// The claims.
const (
	NoClaim Claim = iota
	CalledOpen
	CalledMerged
)

func (c Claim) String() string { return [...]string{"none", "open", "merged"}[c] }

// A Mention is a reference, read in the light of its whole text.
type Mention struct {
	schema.Ref
	Line       int
	Claim      Claim // NoClaim if a later statement takes it back
	SaidEnded  bool  // the text says so or hints at it, here or elsewhere
	Bare       bool  // nowhere does the text give its repository
	MayBeIssue bool
}

// A Text is what one report or message says of pull requests.
type Text struct {
	Mentions []Mention // in order

	NamesThePR bool // it speaks of "the PR", with no number
	HasEnding  bool // it says of anything that it has ended

	// repos has the repository that the text gives with each number, or the
	// zero Repo if it gives several.
	repos map[int]schema.Repo
}

// Weigh settles each mention against the others. Of two statements about a
// pull request, the later counts.
func Weigh(reading claims.Reading) Text {
	t := Text{NamesThePR: reading.NamesThePR, HasEnding: reading.HasEnding, repos: reposByNumber(reading.Mentions)}
	endedLater, notMergedLater := map[schema.Ref]bool{}, map[schema.Ref]bool{}
	hinted := map[schema.Ref]bool{}
	t.Mentions = make([]Mention, len(reading.Mentions))
	for i, m := range slices.Backward(reading.Mentions) {
		_, placed := t.repos[m.Number]
		t.Mentions[i] = Mention{Ref: m.Ref, Line: m.Line, Bare: !placed, MayBeIssue: m.MayBeIssue}
		switch {
		case m.State == claims.Open && !t.isIn(endedLater, m.Ref):
			t.Mentions[i].Claim = CalledOpen
		case m.State == claims.Merged && !t.isIn(notMergedLater, m.Ref):
			t.Mentions[i].Claim = CalledMerged
		}
		if m.State == claims.Ended || m.State == claims.Merged {
			endedLater[m.Key()] = true
		}
		if m.State == claims.Ended || m.State == claims.Open {
			notMergedLater[m.Key()] = true
		}
		if m.Hinted {
			hinted[m.Key()] = true
		}
	}
	for i, m := range t.Mentions { // by now, "later" covers the whole text
		t.Mentions[i].SaidEnded = t.isIn(endedLater, m.Ref) || t.isIn(hinted, m.Ref)
	}
	return t
}

func reposByNumber(mentions []claims.Mention) map[int]schema.Repo {
	repos := map[int]schema.Repo{}
	for _, m := range mentions {
		repo := schema.Ref{Repo: cmp.Or(m.Repo, m.Beside)}.Key().Repo
		switch earlier, given := repos[m.Number]; {
		case repo.IsZero():
		case given && earlier != repo:
			repos[m.Number] = schema.Repo{}
		default:
			repos[m.Number] = repo
		}
	}
	return repos
}

// isIn takes #5 and acme/api#5 for the same pull request, since a false alarm
// costs more than a miss.
func (t Text) isIn(set map[schema.Ref]bool, ref schema.Ref) bool {
	named := schema.Ref{Repo: cmp.Or(ref.Repo, t.repos[ref.Number]), Number: ref.Number}
	return set[named.Key()] || set[schema.Ref{Number: ref.Number}]
}

// Ambiguous reports whether the text gives a number with another repository
// than home, so that nobody can tell which is meant where it stands alone.
func (t Text) Ambiguous(number int, home schema.Repo) bool {
	repo, given := t.repos[number]
	return given && repo.Key() != home.Key()
}

// ByPull makes one of all the mentions of each pull request. Each must have its repository.
func ByPull(mentions []Mention) []Mention {
	var joined []Mention
	index := map[schema.Ref]int{}
	for _, m := range mentions {
		i, seen := index[m.Key()]
		if !seen {
			index[m.Key()] = len(joined)
			joined = append(joined, m)
			continue
		}
		if m.Claim != NoClaim {
			joined[i].Claim = m.Claim
		}
		joined[i].MayBeIssue = joined[i].MayBeIssue && m.MayBeIssue
	}
	return joined
}

// ByLine is [ByPull] for each line. It reuses the memory of mentions.
func ByLine(mentions []Mention) []Mention {
	joined := mentions[:0]
	for len(mentions) > 0 {
		end := slices.IndexFunc(mentions, func(m Mention) bool { return m.Line != mentions[0].Line })
		if end < 0 {
			end = len(mentions)
		}
		joined = append(joined, ByPull(mentions[:end])...)
		mentions = mentions[end:]
	}
	return joined
}
