package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// Own is what a branch adds to those that it could have started from.
type Own struct {
	Commits []Commit // newest first

	// Bases names the branches that Commits are known not to be on. It lacks
	// those of which the clone has no copy, and is empty if the clone is too
	// shallow to show where the branch left them.
	Bases []string
}

// Own returns the commits on the first-parent line of tip that are not on that
// of any base, local or remote.
//
// Plain ancestry would not do: a merge commit makes a branch's commits the
// ancestors of its base, and they are still its own. git 2.36 has
// --exclude-first-parent-only for this, and Ubuntu 22.04 has git 2.34.
func (b *Branches) Own(ctx context.Context, tip string, isBase func(name string) bool) (own Own, _ error) {
	var baseTips []string
	for _, branch := range b.All {
		if isBase(branch.Name) {
			own.Bases = append(own.Bases, branch.Name)
			baseTips = append(baseTips, branch.Tip)
		}
	}
	w, err := b.walk(ctx, tip, baseTips)
	if err != nil {
		return Own{}, err
	}
	own.Commits = w.line
	if !w.met || w.baseEnded && b.IsShallow(ctx) {
		own.Bases = nil
	}
	return own, nil
}

// Unshared returns the own commits of a branch that no remote has on a branch of another name.
func (b *Branches) Unshared(ctx context.Context, own Own, name string) ([]Commit, error) {
	if len(own.Commits) == 0 {
		return nil, nil
	}
	others := b.Tips(func(other Branch) bool { return other.Remote != "" && other.Name != name })
	revisions := slices.Concat([]string{own.Commits[0].ID}, not(others))
	most := "--max-count=" + strconv.Itoa(len(own.Commits))
	ids, err := b.revList(ctx, revisions, "--first-parent", most).Text()
	return own.Commits[:strings.Count(ids, "\n")], err
}
