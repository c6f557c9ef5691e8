package facts

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github"
	"stillopen/schema"
)

// A survey draws the map on which the work of one repository's pull requests is found.
type survey struct {
	*Finder
	m       *landing.Map
	failure *schema.Error // the first

	clone    *local // nil if there is none, or git failed
	cloneErr error  // how git failed
}

// newSurvey starts from the branches by which some pull requests were found.
func (f *Finder) newSurvey(ctx context.Context, repo schema.Repo, b batch) *survey {
	s := &survey{Finder: f, m: landing.NewMap(repo, landing.Names{Globs: f.LongLived})}
	for _, fact := range b {
		if fact.branch != nil && fact.branch.push.Pull == 0 {
			s.m.Add(fact.From, fact.branch.answer)
		}
	}
	s.clone, s.cloneErr = f.localBranches(ctx)
	if s.clone != nil {
		s.m.Names = s.clone.names
	}
	if s.clone != nil && s.clone.RemoteOf(ctx, repo) == "" { // its remotes' HEADs are another repository's
		s.m.Names.Heads = nil
	}
	if errors.Is(s.cloneErr, git.ErrNoClone) || errors.Is(s.cloneErr, exec.ErrNotFound) {
		s.cloneErr = nil
	}
	return s
}

// place finds where the work of some pull requests is. Each step is taken only
// for those that need it, so one whose base is long-lived by its name costs no request.
func (s *survey) place(ctx context.Context, b batch) {
	unsettled := func(fact *Fact) bool { return !s.m.Place(fact.Pull).Settled() }
	s.findBases(ctx, b)
	s.findDetails(ctx, b.where(unsettled))
	s.findWork(ctx, b.where(unsettled))
	s.findLate(ctx, b.where(func(fact *Fact) bool { return fact.State == github.Merged }))
	for _, fact := range b {
		fact.Place = s.m.Place(fact.Pull)
		if fact.Place.Where == landing.Unknown || fact.Late.Doubt != "" {
			fact.Failure = cmp.Or(fact.Failure, s.failure)
			fact.Unfinished = fact.Failure != nil || ctx.Err() != nil
		}
	}
}

// findBases asks about each branch that the work may go through, a step at a time.
func (s *survey) findBases(ctx context.Context, b batch) {
	for range landing.MostSteps + 1 {
		var branches []github.Branch
		for _, fact := range b {
			for _, p := range s.m.Route(fact.Pull) {
				branches = append(branches, s.m.InRepo(p.Base))
			}
			if fact.HasEnded() && !s.m.Names.LongLived(fact.Base) { // a later pull request may have taken its work
				branches = append(branches, fact.From)
			}
		}
		if !slices.ContainsFunc(branches, s.m.Needs) {
			return
		}
		s.findBranches(ctx, branches)
	}
}

// findBranches adds to the map those of some branches that it needs.
func (s *survey) findBranches(ctx context.Context, branches []github.Branch) {
	var needed []github.Branch
	for _, branch := range branches {
		if s.m.Needs(branch) {
			s.m.Add(branch, github.BranchPulls{Doubtful: true}) // until it is answered
			needed = append(needed, branch)
		}
	}
	var queries []github.Query
	for chunk := range slices.Chunk(needed, github.MaxBranches) {
		queries = append(queries, github.Query{Repo: s.m.Repo, Branches: chunk})
	}
	for i, found := range s.findAll(ctx, queries) {
		for j, pulls := range found.Branches {
			s.m.Add(queries[i].Branches[j], pulls)
		}
	}
}

// findDetails learns of force-pushes, deleted bases and stacks. It takes requests of
// its own, since these fields are slow, and not every server or token can read them.
func (s *survey) findDetails(ctx context.Context, b batch) {
	var numbers []int
	for _, p := range s.routes(b) {
		numbers = append(numbers, p.Number)
	}
	var queries []github.Query
	for chunk := range slices.Chunk(numbers, schema.MaxBelieved) {
		queries = append(queries, github.Query{Repo: s.m.Repo, Numbers: chunk, History: true})
	}
	for _, found := range s.findAll(ctx, queries) {
		for _, p := range found.Pulls {
			s.m.Details[p.Number] = p
		}
	}
}

// routes returns the pull requests on the routes of a batch, each once.
func (s *survey) routes(b batch) []github.Pull {
	var pulls []github.Pull
	for _, fact := range b {
		pulls = append(pulls, s.m.Route(fact.Pull)...)
	}
	slices.SortFunc(pulls, func(a, b github.Pull) int { return a.Number - b.Number })
	return slices.CompactFunc(pulls, func(a, b github.Pull) bool { return a.Number == b.Number })
}

// findAll makes some queries, a few at a time. The answer to one that fails is zero.
func (s *survey) findAll(ctx context.Context, queries []github.Query) []github.Found {
	found := make([]github.Found, len(queries))
	failures := make([]*schema.Error, len(queries))
	advance := s.counter("requests to GitHub", len(queries))
	each(len(queries), aFew, func(i int) {
		found[i], failures[i] = s.Find(ctx, queries[i])
		advance(1)
	})
	s.failure = cmp.Or(s.failure, cmp.Or(failures...))
	return found
}
