package facts

import (
	"context"
	"maps"
	"slices"

	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github"
	"stillopen/schema"
)

// An Audit is where the work of a whole repository is.
type Audit struct {
	Pulls []Fact // newest first

	Branches int           // how many were looked up
	Doubtful []string      // those whose pull requests could not all be read
	Failure  *schema.Error // of a call, so that some pull requests may be missing
}

// Audit follows the pull request of each of the clone's branches that is not
// long-lived, and the 100 newest that have ended.
func (f *Finder) Audit(ctx context.Context, repo schema.Repo) (a Audit, _ error) {
	clone, err := f.localBranches(ctx)
	if err != nil {
		return a, err
	}
	s := f.newSurvey(ctx, repo, nil)
	branches, checkouts := clone.toAudit(ctx, repo)
	a.Branches = len(branches) + len(checkouts)

	queries := []github.Query{{Repo: repo, Ended: true}}
	for chunk := range slices.Chunk(checkouts, schema.MaxBelieved) {
		queries = append(queries, github.Query{Repo: repo, Numbers: chunk})
	}
	pulls := map[int]github.Pull{}
	for _, found := range s.findAll(ctx, queries) {
		for _, p := range slices.Concat(found.Ended, found.Pulls) {
			pulls[p.Number] = p
		}
	}
	s.findBranches(ctx, branches)
	for _, branch := range branches {
		b := s.m.Branch(branch)
		switch relation, newest := b.Relation(); {
		case b.LongLived(), relation == landing.HasNone:
		case relation == landing.Unsure:
			a.Doubtful = append(a.Doubtful, branch.Name)
		default:
			pulls[newest.Number] = newest
		}
	}
	a.Failure = s.failure

	var all batch
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(pulls))) {
		fact := new(Fact)
		fact.Pull = pulls[number]
		all = append(all, fact)
	}
	s.place(ctx, all.where(func(fact *Fact) bool { return fact.State != "" }))
	for _, fact := range all {
		a.Pulls = append(a.Pulls, *fact)
	}
	return a, nil
}

// toAudit returns the branches, local or on the repository's remote, that are not
// long-lived by their names. For one that was checked out from a pull request, it returns the number.
func (l *local) toAudit(ctx context.Context, repo schema.Repo) (branches []github.Branch, checkouts []int) {
	seen := map[[2]string]bool{}
	for i, dest := range l.destinations(ctx) {
		inRepo := dest.Repo.Key() == repo.Key()
		isLocal := l.All[i].Remote == "" // it may be pushed to a fork
		key := [2]string{dest.Repo.Key(), dest.Name}
		switch {
		case dest.Repo.IsZero(), l.names.LongLived(dest.Name), seen[key]:
		case dest.Pull != 0:
			if inRepo && !slices.Contains(checkouts, dest.Pull) {
				checkouts = append(checkouts, dest.Pull)
			}
		case inRepo || isLocal:
			seen[key] = true
			branches = append(branches, github.Branch{Repo: dest.Repo, Name: dest.Name})
		}
	}
	return branches, checkouts
}
