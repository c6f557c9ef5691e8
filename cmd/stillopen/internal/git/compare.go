package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// Commit returns the id of the commit that a revision names.
func (c *Clone) Commit(ctx context.Context, revision string) (string, error) {
	id, err := c.git(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	return strings.TrimSpace(id), err
}

// MergeBase returns the newest commit that two others have in common. That is
// "" if there is none, or if the clone never fetched one of the two.
func (c *Clone) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := c.git(ctx, "merge-base", "--end-of-options", a, b)
	exit, exited := errors.AsType[*exec.ExitError](err)
	unrelated := exited && exit.ExitCode() == 1
	unfetched := err != nil && (strings.Contains(err.Error(), "Not a valid") || strings.Contains(err.Error(), "promisor"))
	if unrelated || unfetched {
		return "", nil
	}
	return strings.TrimSpace(id), err
}

// CountBeyond returns how many commits at the top of tip's first-parent line
// none of others has. It counts no further than most.
func (c *Clone) CountBeyond(ctx context.Context, tip string, most int, others ...string) (int, error) {
	revisions := []string{tip}
	for _, id := range others {
		revisions = append(revisions, "^"+id)
	}
	count, err := c.revList(ctx, revisions, "--first-parent", "--count", fmt.Sprint("--max-count=", most)).Text()
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(count))
}

// NewestFirst sorts commits by the time at which they were made, and drops repeats.
func (c *Clone) NewestFirst(ctx context.Context, ids []string) ([]string, error) {
	sorted, err := c.revList(ctx, ids, "--no-walk=sorted").Text()
	return strings.Fields(sorted), err
}
