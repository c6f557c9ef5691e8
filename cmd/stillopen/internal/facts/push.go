package facts

import (
	"cmp"
	"context"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/github"
)

// A Push is a commit, and where it goes.
type Push struct {
	git.Destination
	Tip  string
	From string // the local branch, if it is one's

	// LongLived is set if the clone alone shows that there is nothing to stop.
	LongLived bool
}

// LocalPush returns what git would push for a local branch, or for HEAD.
func (f *Finder) LocalPush(ctx context.Context, name string) (Push, error) {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	l, err := f.localBranches(ctx)
	if err != nil {
		return Push{}, err
	}
	branch, err := l.Local(name)
	if err != nil {
		return Push{}, err
	}
	to, err := l.Destination(ctx, branch.Name)
	return Push{Destination: to, Tip: branch.Tip, From: branch.Name, LongLived: l.names.LongLived(to.Name)}, err
}

// A PushedBranch is what was learned of a branch that git is about to push.
type PushedBranch struct {
	Branch
	Contained bool // the ended pull request that it carries holds all of it
	OutOfTime bool // that is why it has an Err
}

// Pushed looks up the branches that git is pushing to a remote, but for those
// that are long-lived by their names. Each push has a Name, and a Tip or else a
// From. The newest go first, since there may not be time for all.
func (f *Finder) Pushed(ctx context.Context, pushes []Push, remote, url string) ([]PushedBranch, error) {
	pushes, err := f.placePushes(ctx, pushes, remote, url)
	if err != nil {
		return nil, err
	}
	chunks := slices.Collect(slices.Chunk(pushes, github.MaxBranches))
	found := make([][]PushedBranch, len(chunks))
	errs := make([]error, len(chunks))
	each(len(chunks), aFew, func(i int) {
		var branches []Branch
		branches, errs[i] = f.lookUp(ctx, chunks[i], false)
		for _, b := range branches {
			found[i] = append(found[i], f.compare(ctx, b))
		}
	})
	return slices.Concat(found...), cmp.Or(errs...)
}

// compare learns what a push adds to the ended pull request that it carries, if any.
func (f *Finder) compare(ctx context.Context, b Branch) PushedBranch {
	pushed := PushedBranch{Branch: b}
	if b.Pull.HasEnded() {
		contained, err := f.headHolds(ctx, b.Pull.Pull, b.Push.Tip)
		pushed.Contained = contained
		pushed.doubt(err)
	}
	if b.Pull.State == github.Merged && !pushed.Contained {
		pushed.Pull.branch.beingPushed = true
		alone := batch{&pushed.Pull}
		f.newSurvey(ctx, b.Repo, alone).findLate(ctx, alone)
	}
	pushed.OutOfTime = pushed.Err != nil && ctx.Err() != nil
	return pushed
}

func (f *Finder) headHolds(ctx context.Context, p github.Pull, commit string) (bool, error) {
	clone, err := f.Clone(ctx)
	if err != nil {
		return false, err
	}
	head, err := clone.Find(ctx, p.Head)
	if head == "" {
		return false, err
	}
	return clone.Holds(ctx, head, commit)
}

// placePushes gives each push its repository and its tip, and sorts them.
func (f *Finder) placePushes(ctx context.Context, pushes []Push, remote, url string) ([]Push, error) {
	l, err := f.localBranches(ctx)
	if err != nil {
		return nil, err
	}
	repo, err := l.PushedTo(ctx, remote, url)
	if err != nil {
		return nil, err
	}
	pushes = slices.DeleteFunc(pushes, func(p Push) bool { return l.names.LongLived(p.Name) })
	tips := make([]string, len(pushes))
	for i := range pushes {
		p := &pushes[i]
		p.Repo = repo
		if p.Tip == "" {
			if p.Tip, err = l.Commit(ctx, p.From); err != nil {
				return nil, err
			}
		}
		tips[i] = p.Tip
	}
	if len(pushes) > 1 {
		tips, err = l.NewestFirst(ctx, tips)
		slices.SortStableFunc(pushes, func(a, b Push) int { return slices.Index(tips, a.Tip) - slices.Index(tips, b.Tip) })
	}
	return pushes, err
}
