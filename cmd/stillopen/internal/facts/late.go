package facts

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/github"
)

// findLate looks for commits that merged pull requests have left behind on their
// branches. The clone shows which copies hold more than was merged. GitHub then
// says whether a newer pull request, or another branch's, takes care of that.
func (s *survey) findLate(ctx context.Context, b batch) {
	if s.clone == nil {
		for _, fact := range b {
			fact.Late.Doubt = doubtOf(s.cloneErr)
		}
		return
	}
	var moved []github.Pull
	b = b.where(func(fact *Fact) bool { return len(s.movedCopies(ctx, fact)) > 0 })
	for _, fact := range b {
		moved = append(moved, fact.Pull)
	}
	s.fetcher.heads(ctx, s.clone, moved)

	strays := make([][]stray, len(b))
	advance := s.counter("branches compared with their pull requests", len(b))
	each(len(b), aFew, func(i int) {
		strays[i] = s.straysOf(ctx, b[i])
		advance(1)
	})

	var branches []github.Branch
	for i, fact := range b {
		for _, st := range strays[i] {
			branches = append(branches, fact.From, s.m.InRepo(fact.Base))
			branches = append(branches, st.holders...)
		}
	}
	s.findBranches(ctx, branches)

	each(len(b), aFew, func(i int) { b[i].Late = s.lateOf(ctx, b[i], strays[i]) })
}

// lateOf puts together what the copies of a pull request's branch have left behind.
func (s *survey) lateOf(ctx context.Context, fact *Fact, strays []stray) landing.Late {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	own := s.m.Branch(fact.From)
	// Only a branch's newest pull request counts. One that was found by its branch is known to be the one.
	byNumber := fact.branch == nil
	if byNumber && (own.LongLived() || len(own.Newer(fact.Pull)) > 0) {
		return landing.Late{}
	}

	var late landing.Late
	var left []git.Commit
	carried := false
	for _, st := range strays {
		commits, doubt := s.leftOn(ctx, st)
		late.Doubt = cmp.Or(late.Doubt, doubt)
		carried = carried || st.carries && len(commits) > 0
		left = s.join(ctx, left, commits)
	}
	late.Commits = git.IDs(left)
	if late.Commits == nil {
		return late
	}
	if byNumber && own.Doubtful {
		return landing.Late{Doubt: poorAnswer}
	}
	late.Restarted = !carried
	s.planRescue(ctx, fact.Pull, &late)
	return late
}

// join adds the late commits of another copy. Of two versions of one commit, as after
// an amend, it keeps the first: to pick both would conflict. The local copy comes first.
func (s *survey) join(ctx context.Context, first, second []git.Commit) []git.Commit {
	joined := first
	for _, c := range second {
		isVersion := func(other git.Commit) bool {
			return other.ID == c.ID || !slices.Contains(git.IDs(second), other.ID) && s.clone.AreVersions(ctx, c, other)
		}
		if !slices.ContainsFunc(first, isVersion) {
			joined = append(joined, c)
		}
	}
	return joined
}

// leftOn returns the commits of a stray copy that nothing else takes care of, or why they are not known.
func (s *survey) leftOn(ctx context.Context, st stray) (_ []git.Commit, doubt string) {
	if st.doubt != "" {
		return nil, st.doubt
	}
	homes := s.trunk(ctx)
	for _, holder := range st.holders {
		branch := s.m.Branch(holder)
		if branch.Doubtful {
			doubt = poorAnswer
		}
		for _, p := range branch.Pulls {
			if p.State == github.Open {
				homes = append(homes, s.clone.tipsOf(ctx, holder)...)
			}
			if p.State == github.Merged && s.m.LongLived(p.Base) { // the clone's trunk may not show that yet
				homes = append(homes, s.heads(ctx, p)...)
			}
		}
	}
	lacking, err := s.clone.Lacks(ctx, homes, st.tip, st.commits)
	switch {
	case err != nil:
		return nil, doubtOf(err)
	case len(lacking.Commits) == 0:
		return nil, ""
	case doubt != "":
		return nil, doubt
	default:
		return lacking.Commits, ""
	}
}

// planRescue chooses the names that the rescue's commands need. A base that is
// not long-lived may be dead too, so it gets none.
func (s *survey) planRescue(ctx context.Context, p github.Pull, late *landing.Late) {
	if !s.m.LongLived(p.Base) {
		return
	}
	late.Remote = s.clone.RemoteOf(ctx, p.Repo)
	if !phrase.IsPlain(late.Remote) {
		late.Remote = "https://" + s.Host + "/" + p.Repo.String() + ".git"
	}
	late.NewName = s.clone.FreeName(p.From.Name)
	if !phrase.IsPlain(late.NewName) || s.m.LongLived(late.NewName) { // as release-2 would be
		late.NewName = s.clone.FreeName(fmt.Sprint("rescue-", p.Number)) // one text may have several rescues
	}
}
