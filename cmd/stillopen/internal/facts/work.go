package facts

import (
	"context"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github"
)

// findWork looks in the clone for the work that GitHub's answers could not
// place: in the trunk, and then in each parent that may have taken it along.
func (s *survey) findWork(ctx context.Context, b batch) {
	if s.clone == nil || len(b) == 0 {
		return
	}
	s.fetcher.heads(ctx, s.clone, s.routes(b))
	advance := s.counter("pull requests looked for in the clone", len(b))
	for _, fact := range b {
		s.m.InTrunk[fact.Number] = s.has(ctx, s.trunk(ctx), fact.Pull)
		s.findInParents(ctx, fact.Pull)
		advance(1)
	}
}

func (s *survey) findInParents(ctx context.Context, first github.Pull) {
	for _, p := range s.m.Route(first) {
		for _, parent := range s.m.Parents(p) {
			pair := landing.Pair{Child: p.Number, Parent: parent.Number}
			_, looked := s.m.InHead[pair]
			if looked || s.m.TookAlong(parent, p) || s.m.Place(first).Settled() {
				continue
			}
			s.m.InHead[pair] = s.has(ctx, s.heads(ctx, parent), p)
		}
	}
}

// trunk returns the tips of the clone's copies of the repository's long-lived
// branches. A local branch is no evidence: it may never be pushed.
func (s *survey) trunk(ctx context.Context) []string {
	return s.clone.remoteTips(ctx, s.m.Repo, s.m.LongLived)
}

// heads returns the last commits of those of some pull requests that the clone has.
func (s *survey) heads(ctx context.Context, pulls ...github.Pull) []string {
	var heads []string
	for _, p := range pulls {
		if head, _ := s.clone.Find(ctx, p.Head); head != "" { // one that git fails to find is lacking
			heads = append(heads, head)
		}
	}
	return heads
}

// has reports whether the clone shows that some branches have a pull request's
// work. If it cannot tell, it shows nothing.
func (s *survey) has(ctx context.Context, branches []string, p github.Pull) bool {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	head := s.heads(ctx, p)
	if len(head) == 0 || len(branches) == 0 {
		return false
	}
	work, err := s.workOf(ctx, p, head[0])
	var lacking git.Lacking
	if err == nil {
		lacking, err = s.clone.Lacks(ctx, branches, head[0], work)
	}
	if err != nil {
		s.Log.Warn().Err(err).Stringer("pull", p.Ref).Msg("its work could not be looked for in the clone")
		return false
	}
	// A commit that only made the checks run again is no loss, if there was real work beside it.
	plain := slices.DeleteFunc(work, git.Commit.IsMerge)
	onlyEmptyOnes := lacking.Empty == len(lacking.Commits) && lacking.Empty < len(plain)
	return len(lacking.Commits) == 0 || onlyEmptyOnes
}

// workOf returns the commits that a pull request's head added to its base. Where
// the clone cannot show what the base held, that includes the base's own work.
func (s *survey) workOf(ctx context.Context, p github.Pull, head string) ([]git.Commit, error) {
	base := slices.Concat(s.clone.tipsOf(ctx, s.m.InRepo(p.Base)), s.heads(ctx, s.m.Branch(s.m.InRepo(p.Base)).Pulls...))
	before := s.trunk(ctx)
	for _, tip := range base {
		last, err := s.clone.Before(ctx, tip, head)
		if err != nil {
			return nil, err
		}
		if last != "" {
			before = append(before, last)
		}
	}
	return s.clone.Beyond(ctx, []string{head}, before)
}
