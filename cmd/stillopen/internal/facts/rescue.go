package facts

import (
	"context"

	"stillopen/cmd/stillopen/internal/rules"
)

// addRescue compares a branch with the ended pull request that it carries, if
// any, and learns what a rescue of its later commits needs.
func (f *Finder) addRescue(ctx context.Context, b *Branch) error {
	standing, pull := b.Standing()
	if standing != rules.Carries {
		return b.Err
	}
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	branches, err := f.listBranches(ctx)
	if err != nil {
		return err
	}
	common, err := branches.MergeBase(ctx, pull.Head, b.Push.Tip)
	b.Contained = common == b.Push.Tip
	if b.Contained || !pull.HasHead(common) {
		return err
	}
	if b.Late, err = branches.CountBeyond(ctx, b.Push.Tip, len(b.Own.Commits), common); err != nil {
		return err
	}
	if b.LeftBehind() == nil || !f.base(ctx, pull.Repo, pull.Base).LongLived {
		return nil
	}
	b.Remote = branches.RemoteOf(ctx, pull.Repo)
	if !rules.IsPlain(b.Remote) {
		b.Remote = "https://" + f.Host + "/" + pull.Repo.String() + ".git"
	}
	b.NewName = branches.FreeName(b.Push.Name)
	if !rules.IsPlain(b.NewName) {
		b.NewName = branches.FreeName("rescue")
	}
	return nil
}
