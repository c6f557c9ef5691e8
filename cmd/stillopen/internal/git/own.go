package git

import (
	"context"
	"time"
)

// A Commit is one of a branch's own.
type Commit struct {
	ID       string
	Authored time.Time
	Merge    bool
	Shared   bool // a remote has it on a branch of another name
}

// Own is what a branch adds to those that it could have started from.
type Own struct {
	Commits []Commit // newest first

	// Bases names the branches that Commits are known not to be on. It lacks
	// those of which the clone has no copy, and is empty if the clone is too
	// shallow to show where the branch left them.
	Bases []string
}

// Own returns the commits on the first-parent line of tip that are not on that
// of any base, local or remote. name is that of tip's branch on a remote.
//
// Plain ancestry would not do: a merge commit makes a branch's commits the
// ancestors of its base, and they are still its own. git 2.36 has
// --exclude-first-parent-only for this, and Ubuntu 22.04 has git 2.34.
func (b *Branches) Own(ctx context.Context, tip, name string, isBase func(name string) bool) (own Own, err error) {
	var baseTips, otherTips []string
	for _, branch := range b.all {
		if isBase(branch.Name) {
			own.Bases = append(own.Bases, branch.Name)
			baseTips = append(baseTips, branch.Tip)
		}
		if !branch.local && branch.Name != name {
			otherTips = append(otherTips, branch.Tip)
		}
	}
	w, err := b.walk(ctx, tip, baseTips)
	if err != nil {
		return Own{}, err
	}
	own.Commits = w.line
	if !w.met || w.baseEnded && b.isShallow(ctx) {
		own.Bases = nil
	}
	unshared, err := b.CountBeyond(ctx, tip, len(own.Commits), otherTips...)
	for i := range own.Commits {
		own.Commits[i].Shared = i >= unshared
	}
	return own, err
}

// isShallow reports whether a fetch may have cut the history short.
func (c *Clone) isShallow(ctx context.Context) bool {
	answer, _ := c.git(ctx, "rev-parse", "--is-shallow-repository") // if git fails, it may have
	return answer != "false\n"
}
