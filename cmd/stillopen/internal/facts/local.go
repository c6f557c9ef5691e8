package facts

import (
	"context"
	"slices"
	"strings"
	"sync"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github"
	"stillopen/schema"
)

// A local is the clone's branches at one moment, and what they are on GitHub.
type local struct {
	*git.Branches
	names landing.Names

	place sync.Once
	dests []git.Destination // for each of All: where it is pushed, or else fetched from
}

// localBranches returns the same branches at each call.
func (f *Finder) localBranches(ctx context.Context) (*local, error) {
	return f.local.get(func() (*local, error) { return f.listBranches(ctx) })
}

func (f *Finder) listBranches(ctx context.Context) (*local, error) {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	clone, err := f.Clone(ctx)
	if err != nil {
		return nil, err
	}
	branches, err := clone.Branches(ctx)
	if err != nil {
		return nil, err
	}
	globs := slices.Concat(f.LongLived, clone.Settings("stillopen.longlived"))
	return &local{Branches: branches, names: landing.Names{Heads: branches.Heads, Globs: globs}}, nil
}

// destinations says of each branch which one on GitHub it is a copy of. The
// repository is zero if that is not on the host, or cannot be told.
func (l *local) destinations(ctx context.Context) []git.Destination {
	l.place.Do(func() {
		for _, b := range l.All {
			dest := git.Destination{Name: b.Name}
			if b.Remote == "" {
				dest, _ = l.Destination(ctx, b.Name) // even then it has a name
			} else {
				dest.Repo = l.RepoOf(ctx, b.Remote)
			}
			l.dests = append(l.dests, dest)
		}
	})
	return l.dests
}

// A branchCopy is a local or remote branch that has the name of a pull request's.
type branchCopy struct {
	git.Branch

	// sure is set if it is in the same repository too. If not, it may be a
	// stranger's, or its fork may have been renamed or deleted.
	sure bool
}

func (l *local) copies(ctx context.Context, p github.Pull) []branchCopy {
	var copies []branchCopy
	for i, dest := range l.destinations(ctx) {
		switch {
		case dest.Pull == p.Number && dest.Repo.Key() == p.Repo.Key():
			copies = append(copies, branchCopy{l.All[i], true})
		case dest.Pull == 0 && dest.Name == p.From.Name:
			copies = append(copies, branchCopy{l.All[i], !dest.Repo.IsZero() && dest.Repo.Key() == p.From.Repo.Key()})
		}
	}
	return copies
}

// remoteTips returns the last commits of the clone's copies of some branches of a repository.
func (l *local) remoteTips(ctx context.Context, repo schema.Repo, named func(string) bool) []string {
	var tips []string
	for i, dest := range l.destinations(ctx) {
		if l.All[i].Remote != "" && dest.Repo.Key() == repo.Key() && named(dest.Name) {
			tips = append(tips, l.All[i].Tip)
		}
	}
	return tips
}

// tipsOf is [local.remoteTips] for one branch.
func (l *local) tipsOf(ctx context.Context, b github.Branch) []string {
	return l.remoteTips(ctx, b.Repo, func(name string) bool { return name == b.Name })
}

// isHead reports whether a commit is the pull request's last. A scenario may shorten its id.
func isHead(p github.Pull, commit string) bool {
	return len(p.Head) >= 7 && strings.HasPrefix(commit, p.Head)
}

// unpushed reports whether an open pull request's local branch has commits that
// neither its head nor the remote's copy holds.
func (l *local) unpushed(ctx context.Context, p github.Pull) github.YesNo {
	var tip string
	var pushed []string
	hasNamesake := false
	for _, c := range l.copies(ctx, p) {
		switch {
		case !c.sure:
			hasNamesake = hasNamesake || c.Remote == "" && !isHead(p, c.Tip)
		case c.Remote != "":
			pushed = append(pushed, c.Tip)
		case tip == "" || c.Current:
			tip = c.Tip
		}
	}
	switch {
	case tip == "" && (hasNamesake || l.RemoteOf(ctx, p.Repo) == ""): // which branch is its own cannot be told
		return ""
	case tip == "", isHead(p, tip):
		return github.No
	}
	head, err := l.Find(ctx, p.Head)
	if err != nil || head == "" {
		return ""
	}
	commits, err := l.Beyond(ctx, []string{tip}, append(pushed, head))
	if err != nil {
		return ""
	}
	return github.YesIf(len(commits) > 0)
}
