package git

import (
	"context"
	"fmt"
	"slices"

	"stillopen/cmd/stillopen/internal/program"
)

// FetchBranches brings the clone's copies of all a remote's branches up to date,
// even if it was made to follow only one.
func (c *Clone) FetchBranches(ctx context.Context, remote string) error {
	return c.fetch(ctx, remote, "+refs/heads/*:refs/remotes/"+remote+"/*")
}

// FetchHeads gets the last commits of some pull requests, which GitHub keeps
// after their branches are gone. It gives them no refs.
func (c *Clone) FetchHeads(ctx context.Context, remote string, numbers []int) error {
	var refs []string
	for _, number := range numbers {
		refs = append(refs, fmt.Sprintf("refs/pull/%d/head", number))
	}
	return c.fetch(ctx, remote, refs...)
}

// fetch prunes nothing, whatever the settings say: the copy of a deleted branch
// may be the last to hold its commits.
func (c *Clone) fetch(ctx context.Context, remote string, refspecs ...string) error {
	options := []string{"fetch", "--quiet", "--no-prune", "--no-tags", "--no-recurse-submodules", "--no-auto-maintenance", "--no-write-fetch-head", "--refmap="}
	_, err := program.New(ctx, c.dir, "git", slices.Concat(options, []string{"--", remote}, refspecs)...).Text()
	return err
}
