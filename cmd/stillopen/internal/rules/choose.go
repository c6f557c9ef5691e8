package rules

import (
	"fmt"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

// Choose returns the pull requests to look up for some texts' mentions: those
// with a claim, and as many others as one run has room for. It fails if there is
// no room for the claims.
func Choose(mentions []Mention) (chosen []Question, leftOut bool, _ error) {
	q := quota{pulls: map[schema.Ref]int{}, repos: map[schema.Repo]bool{}}
	for _, m := range mentions {
		if m.Claim != NoClaim && !q.take(m) {
			return nil, false, fmt.Errorf("too much is claimed: the limit is %d pull requests in %d repositories; scan a part at a time", refs.MaxRefs, refs.MaxRepos)
		}
	}
	for _, m := range mentions {
		if !q.take(m) {
			leftOut = true
		}
	}
	return q.taken, leftOut, nil
}

// A quota holds as many pull requests as one run may look up.
type quota struct {
	taken []Question
	pulls map[schema.Ref]int // where each is in taken
	repos map[schema.Repo]bool
}

// take reports whether m's pull request is among those taken, now or before.
func (q *quota) take(m Mention) bool {
	key := m.Key()
	if _, taken := q.pulls[key]; !taken {
		if len(q.pulls) == refs.MaxRefs || len(q.repos) == refs.MaxRepos && !q.repos[key.Repo] {
			return false
		}
		q.pulls[key] = len(q.taken)
		q.repos[key.Repo] = true
		q.taken = append(q.taken, Question{Ref: m.Ref})
	}
	if m.Claim == CalledMerged {
		q.taken[q.pulls[key]].Twice = true
	}
	return true
}
