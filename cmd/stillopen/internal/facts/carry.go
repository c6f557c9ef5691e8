package facts

import (
	"context"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/github"
)

// A line is a branch's own commits: those that it adds to the long-lived
// branches, and to the bases of its pull requests.
type line struct {
	git.Own
	clone  *local
	name   string
	isBase func(name string) bool
}

func (l *local) lineOf(ctx context.Context, tip, name string, pulls []github.Pull) (line, error) {
	isBase := func(name string) bool {
		return l.names.LongLived(name) || slices.ContainsFunc(pulls, func(p github.Pull) bool { return p.Base == name })
	}
	own, err := l.Own(ctx, tip, isBase)
	return line{own, l, name, isBase}, err
}

// carries reports whether the branch holds the work of an ended pull request,
// and does not just have its name.
func (ln line) carries(ctx context.Context, p github.Pull) (bool, error) {
	if p.Carried || slices.ContainsFunc(ln.Commits, func(c git.Commit) bool { return isHead(p, c.ID) }) {
		return true, nil
	}
	if len(ln.Commits) == 0 {
		return false, nil
	}
	head, err := ln.clone.Find(ctx, p.Head)
	switch {
	case err != nil:
		return false, err
	case head == "":
		return ln.predates(ctx, p)
	default:
		return ln.sharesACommit(ctx, p, head)
	}
}

// sharesACommit reports whether the branch has one of a head's own commits,
// as it was or as it has been amended or rebased.
func (ln line) sharesACommit(ctx context.Context, p github.Pull, head string) (bool, error) {
	theirs, err := ln.clone.Own(ctx, head, ln.isBase)
	ids := map[git.Stamp]string{}
	for _, c := range theirs.Commits {
		ids[c.Stamp] = c.ID
	}
	return slices.ContainsFunc(ln.Commits, func(c git.Commit) bool {
		id, shared := ids[c.Stamp]
		// With no copy of the base, the very same commit may be one of the base's.
		return shared && (id != c.ID || ln.knowsBase(p))
	}), err
}

// predates is for a pull request whose head the clone lacks. A commit that was
// authored before it was created will do, unless that could be other work: the
// base's, or another branch's.
func (ln line) predates(ctx context.Context, p github.Pull) (bool, error) {
	if !ln.knowsBase(p) {
		return false, nil
	}
	commits, err := ln.clone.Unshared(ctx, ln.Own, ln.name)
	return slices.ContainsFunc(commits, func(c git.Commit) bool { return c.Stamp.Time().Before(p.Created) }), err
}

func (ln line) knowsBase(p github.Pull) bool { return slices.Contains(ln.Bases, p.Base) }
