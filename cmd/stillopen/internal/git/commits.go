package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/text"
)

// A Commit is one commit of a clone.
type Commit struct {
	ID        string
	Parents   []string
	Stamp     Stamp
	committed int64 // in seconds since 1970
}

// A Stamp is who wrote a commit, and when. It stays the same when the commit is
// amended, rebased or picked.
type Stamp struct {
	Author string
	Second int64 // since 1970
}

// Time returns when the commit was authored.
func (s Stamp) Time() time.Time { return time.Unix(s.Second, 0) }

// IsMerge reports whether c has several parents.
func (c Commit) IsMerge() bool { return len(c.Parents) > 1 }

// IsRoot reports whether c has no parent. In a shallow clone that is where the history was cut.
func (c Commit) IsRoot() bool { return len(c.Parents) == 0 }

// firstParent returns "" for a root.
func (c Commit) firstParent() string {
	if c.IsRoot() {
		return ""
	}
	return c.Parents[0]
}

// IDs returns the id of each commit.
func IDs(commits []Commit) []string {
	var ids []string
	for _, c := range commits {
		ids = append(ids, c.ID)
	}
	return ids
}

// commitFormat makes git rev-list print a line that [parseCommit] reads.
func commitFormat() []string {
	return []string{"--no-commit-header", "--encoding=UTF-8", "--format=%H%x09%P%x09%ct%x09%at%x09%an <%ae>"}
}

func parseCommit(line string) (Commit, error) {
	fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 5)
	if len(fields) != 5 {
		return Commit{}, fmt.Errorf("git rev-list printed %s", text.Quote(line))
	}
	// git prints nothing for a time that it cannot read, and that counts as 1970.
	committed, _ := strconv.ParseInt(fields[2], 10, 64)
	authored, _ := strconv.ParseInt(fields[3], 10, 64)
	return Commit{ID: fields[0], Parents: strings.Fields(fields[1]), Stamp: Stamp{fields[4], authored}, committed: committed}, nil
}

// Beyond returns the commits that one of tips holds and none of others does.
// Each comes after its parents.
func (c *Clone) Beyond(ctx context.Context, tips, others []string) ([]Commit, error) {
	if len(tips) == 0 {
		return nil, nil
	}
	return c.list(ctx, slices.Concat(tips, not(others)), "--topo-order", "--reverse")
}

// list returns the commits that git rev-list does.
func (c *Clone) list(ctx context.Context, revisions []string, options ...string) ([]Commit, error) {
	listing, err := c.revList(ctx, revisions, append(commitFormat(), options...)...).Text()
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for line := range strings.Lines(listing) {
		commit, err := parseCommit(line)
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
	}
	return commits, nil
}

// not turns commits into the revisions that leave them, and their history, out of a listing.
func not(ids []string) []string {
	var revisions []string
	for _, id := range ids {
		revisions = append(revisions, "^"+id)
	}
	return revisions
}

// Commit returns the id of the commit that a revision names.
func (c *Clone) Commit(ctx context.Context, revision string) (string, error) {
	id, err := c.git(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	return strings.TrimSpace(id), err
}

// Find returns the whole id of a commit that GitHub or a scenario has named, or
// "" if the clone lacks it. A scenario may shorten an id to 7 digits, as git does.
func (c *Clone) Find(ctx context.Context, id string) (string, error) {
	if len(id) < 7 || strings.Trim(id, "0123456789abcdef") != "" {
		return "", nil
	}
	whole, err := c.git(ctx, "rev-parse", "--verify", "--quiet", id+"^{commit}")
	if saidNo(err) || err != nil && strings.Contains(err.Error(), "promisor") { // a partial clone tried to fetch it
		return "", nil
	}
	return strings.TrimSpace(whole), err
}

// Holds reports whether a commit is tip or one of its ancestors. A shallow
// clone may wrongly say that it is not.
func (c *Clone) Holds(ctx context.Context, tip, commit string) (bool, error) {
	_, err := c.git(ctx, "merge-base", "--is-ancestor", commit, tip)
	if saidNo(err) {
		return false, nil
	}
	return err == nil, err
}

// Before returns the last commit of a branch's first-parent line that does not hold
// head. That is "" if head is on the line, which then cannot show where it joined.
func (c *Clone) Before(ctx context.Context, tip, head string) (string, error) {
	since, err := c.Beyond(ctx, []string{tip}, []string{head})
	g := graphOf(since)
	for g.has(tip) && g.holds(tip, head) {
		tip = g.parents[tip][0]
	}
	if err != nil || tip == head {
		return "", err
	}
	return tip, nil
}

// saidNo reports whether git answered a question with exit status 1. A failure gives another.
func saidNo(err error) bool {
	exit, exited := errors.AsType[*exec.ExitError](err)
	return exited && exit.ExitCode() == 1
}

// IsShallow reports whether a fetch may have cut the history short.
func (c *Clone) IsShallow(ctx context.Context) bool {
	answer, _ := c.git(ctx, "rev-parse", "--is-shallow-repository") // if git fails, it may have
	return answer != "false\n"
}

// NewestFirst sorts commits by the time at which they were made, and drops repeats.
func (c *Clone) NewestFirst(ctx context.Context, ids []string) ([]string, error) {
	sorted, err := c.revList(ctx, ids, "--no-walk=sorted").Text()
	return strings.Fields(sorted), err
}
