package facts

import (
	"cmp"
	"context"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/rules"
)

// A Push is a commit, and where it goes.
type Push struct {
	git.Destination
	Tip  string
	From string // the local branch, if it is one's

	// LongLived is set if the clone alone shows that there is nothing to stop.
	LongLived bool
}

func namesIn(branches *git.Branches) rules.Names {
	return rules.Names{Heads: branches.Heads, Globs: branches.Settings("stillopen.longlived")}
}

// LocalPush returns what git would push for a local branch, or for HEAD.
func (f *Finder) LocalPush(ctx context.Context, name string) (Push, error) {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	branches, err := f.listBranches(ctx)
	if err != nil {
		return Push{}, err
	}
	branch, err := branches.Local(name)
	if err != nil {
		return Push{}, err
	}
	to, err := branches.Destination(ctx, branch.Name)
	return Push{Destination: to, Tip: branch.Tip, From: branch.Name, LongLived: namesIn(branches).LongLived(to.Name)}, err
}

// Pushed looks up the branches that git is pushing to a remote, but for those
// that are long-lived by their names. Each push has a Name, and a Tip or else a
// From. The newest go first, since there may not be time for all.
func (f *Finder) Pushed(ctx context.Context, pushes []Push, remote, url string) ([]Branch, error) {
	pushes, err := f.complete(ctx, pushes, remote, url)
	if err != nil {
		return nil, err
	}
	found := make([]Branch, len(pushes))
	errs := make([]error, len(pushes))
	f.each(len(pushes), func(i int) {
		found[i], errs[i] = f.Branch(ctx, pushes[i])
		found[i].Err = f.addRescue(ctx, &found[i])
		found[i].OutOfTime = found[i].Err != nil && ctx.Err() != nil
	})
	return found, cmp.Or(errs...)
}

func (f *Finder) complete(ctx context.Context, pushes []Push, remote, url string) ([]Push, error) {
	clone, err := f.Clone(ctx)
	if err != nil {
		return nil, err
	}
	repo, err := clone.PushedTo(ctx, remote, url)
	if err != nil {
		return nil, err
	}
	pushes = slices.DeleteFunc(pushes, func(p Push) bool { return f.longLived(ctx, p.Name) })
	tips := make([]string, len(pushes))
	for i := range pushes {
		p := &pushes[i]
		p.Repo = repo
		if p.Tip == "" {
			if p.Tip, err = clone.Commit(ctx, p.From); err != nil {
				return nil, err
			}
		}
		tips[i] = p.Tip
	}
	if len(pushes) > 1 {
		tips, err = clone.NewestFirst(ctx, tips)
		slices.SortStableFunc(pushes, func(a, b Push) int { return slices.Index(tips, a.Tip) - slices.Index(tips, b.Tip) })
	}
	return pushes, err
}
