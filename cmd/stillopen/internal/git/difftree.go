package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const mostPatchBytes = 32 << 20

var errTooMuch = errors.New("the changes are too large to compare; compare the branch with its base yourself")

// diffTree compares each of some commits with the parents that it is given, all
// in one process. Unlike git diff, it heeds none of the user's settings, and runs
// no filter or driver.
func (c *Clone) diffTree(ctx context.Context, commits []Commit, args ...string) (string, error) {
	var input strings.Builder
	for _, commit := range commits {
		fmt.Fprintln(&input, strings.Join(append([]string{commit.ID}, commit.Parents...), " "))
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := c.command(ctx, slices.Concat([]string{"diff-tree", "--stdin", "-r", "--no-renames", "--ignore-submodules=none"}, args)...)
	cmd.Stdin = strings.NewReader(input.String())
	out, err := cmd.Stream()
	if err != nil {
		return "", err
	}
	printed, readErr := io.ReadAll(io.LimitReader(out, mostPatchBytes))
	if len(printed) == mostPatchBytes {
		stop()
		_ = cmd.Wait() // it was stopped
		return "", errTooMuch
	}
	return string(printed), cmp.Or(cmd.Wait(), readErr)
}

// asCommits makes each span look like a commit, for diffTree.
func asCommits(spans ...span) []Commit {
	var commits []Commit
	for _, s := range spans {
		commits = append(commits, Commit{ID: s.to, Parents: []string{s.from}})
	}
	return commits
}

func splitAtNul(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r == 0 })
}

// changedFiles returns the files that each of some commits changes, by its id. For
// a merge, those are the ones in which it differs from every parent. A root changes none.
func (c *Clone) changedFiles(ctx context.Context, commits []Commit) (map[string][]string, error) {
	listing, err := c.diffTree(ctx, commits, "-c", "--name-only", "-z")
	asked := graphOf(commits)
	files := map[string][]string{}
	var id string
	for _, word := range splitAtNul(listing) { // an id, and then its files
		if asked.has(word) {
			id = word
			files[id] = nil
		} else {
			files[id] = append(files[id], word)
		}
	}
	return files, err
}

// AreVersions reports whether one commit is an amended copy of another. A stamp does
// not show that, since a script makes several commits a second: they must share a file too.
func (c *Clone) AreVersions(ctx context.Context, a, b Commit) bool {
	if a.Stamp != b.Stamp {
		return false
	}
	files, _ := c.changedFiles(ctx, []Commit{a, b}) // if git fails, nothing shows it
	return slices.ContainsFunc(files[a.ID], func(file string) bool { return slices.Contains(files[b.ID], file) })
}

// renamedFiles returns the old names of the files that a span renames.
func (c *Clone) renamedFiles(ctx context.Context, s span) ([]string, error) {
	listing, err := c.diffTree(ctx, asCommits(s), "--find-renames", "--diff-filter=R", "--no-commit-id", "--name-status", "-z")
	var names []string
	for rename := range slices.Chunk(splitAtNul(listing), 3) { // a score, the old name and the new
		names = append(names, rename[1])
	}
	return names, err
}

// addsOwnChanges reports whether a merge has lines that none of its parents has, as
// it does if a conflict was resolved in it, or it was amended.
func (c *Clone) addsOwnChanges(ctx context.Context, merge Commit) (bool, error) {
	printed, err := c.diffTree(ctx, []Commit{merge}, "--cc", "--unified=0", "--no-commit-id")
	return strings.Contains(printed, "diff --cc "), err
}

// pathspecs returns the arguments that keep a command to some files. If they are too many, it is not kept to them.
func pathspecs(files []string) []string {
	const longestCommand = 30_000 // on Windows
	args := []string{"--"}
	for _, file := range files {
		args = append(args, ":(top,literal)"+file)
	}
	if len(strings.Join(args, " ")) > longestCommand {
		return nil
	}
	return args
}

// patches returns what each span changes in some files.
func (c *Clone) patches(ctx context.Context, spans []span, files []string) ([]patch, error) {
	options := []string{"--always", "--patch", "--unified=0", "--full-index", "--no-indent-heuristic"}
	printed, err := c.diffTree(ctx, asCommits(spans...), append(options, pathspecs(files)...)...)
	if err != nil {
		return nil, err
	}
	var r patchReader
	for line := range strings.Lines(printed) {
		r.read(line)
	}
	if len(r.patches) != len(spans) {
		return nil, fmt.Errorf("git diff-tree printed %d patches for %d commits", len(r.patches), len(spans))
	}
	return r.patches, nil
}
