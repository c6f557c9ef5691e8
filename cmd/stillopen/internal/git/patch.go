package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A span is the step from one commit to another.
type span struct{ from, to string }

// A patch is what a span changes: the edits of each file.
type patch map[string][]edit

// An edit is some neighbouring lines that are removed, and those that are added in their place.
type edit struct {
	before, after lineRange // where it is in the old file, and in the new
	changes       changes
}

// A lineRange starts at one line, and ends before another. It may be empty.
type lineRange struct{ start, end int }

func (r lineRange) touches(other lineRange) bool {
	return r.start <= other.end && other.start <= r.end
}

// A change is one line that is added or removed, white space and all. A file's
// mode, and the id of a binary file's content, count as lines before its first.
type change struct {
	file, line string
	added      bool
}

func (c change) inverse() change { return change{c.file, c.line, !c.added} }

// changes is a set.
type changes map[change]bool

// includes reports whether cs has every one of others.
func (cs changes) includes(others changes) bool {
	for c := range others {
		if !cs[c] {
			return false
		}
	}
	return true
}

// undoes reports whether cs has the inverse of any of others.
func (cs changes) undoes(others changes) bool {
	for c := range others {
		if cs[c.inverse()] {
			return true
		}
	}
	return false
}

// changes returns what p changes, wherever in each file that is.
func (p patch) changes() changes {
	all := changes{}
	for _, edits := range p {
		for _, e := range edits {
			maps.Copy(all, e.changes)
		}
	}
	return all
}

// undoneBy returns the changes of p that next takes back at the place where p
// made them. next must start from the commit at which p ends.
func (p patch) undoneBy(next patch) changes {
	undone := changes{}
	for file, edits := range p {
		for _, e := range edits {
			for _, later := range next[file] {
				if !later.before.touches(e.after) {
					continue
				}
				for c := range later.changes {
					if e.changes[c.inverse()] {
						undone[c.inverse()] = true
					}
				}
			}
		}
	}
	return undone
}

const mostPatchBytes = 32 << 20

var errTooMuch = errors.New("the changes are too large to compare")

// diffTree compares the ends of each span, all in one process. Unlike git diff,
// it heeds none of the user's settings, and runs no filter or driver.
func (c *Clone) diffTree(ctx context.Context, spans []span, args ...string) (string, error) {
	var input strings.Builder
	for _, s := range spans {
		fmt.Fprintln(&input, s.to, s.from)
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
		readErr = errTooMuch
	}
	err = cmd.Explain(cmd.Wait())
	if readErr != nil {
		return "", readErr
	}
	return string(printed), err
}

// pathspecs returns what names the files that some spans change, and no others.
func (c *Clone) pathspecs(ctx context.Context, spans []span) ([]string, error) {
	names, err := c.diffTree(ctx, spans, "--no-commit-id", "--name-only", "-z")
	paths := strings.FieldsFunc(names, func(r rune) bool { return r == 0 })
	slices.Sort(paths)
	paths = slices.Compact(paths)
	for i, path := range paths {
		paths[i] = ":(top,literal)" + path
	}
	const longestCommand = 30_000 // on Windows
	if len(strings.Join(paths, " ")) > longestCommand {
		return []string{":(top)"}, err
	}
	return paths, err
}

// patches returns what each span changes in some files.
func (c *Clone) patches(ctx context.Context, spans []span, pathspecs []string) ([]patch, error) {
	options := []string{"--always", "--patch", "--unified=0", "--full-index", "--no-indent-heuristic", "--"}
	printed, err := c.diffTree(ctx, spans, append(options, pathspecs...)...)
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

// A patchReader reads what git diff-tree prints: for each span a commit's id,
// and then a header and some hunks for each file.
type patchReader struct {
	patches []patch

	file   string  // the current one. Its header serves as its name, and so needs no unquoting
	blobs  string  // the ids of its old and new content
	edit   changes // of the current hunk, or else of the header
	inHunk bool
	last   change
}

func (r *patchReader) read(line string) {
	word, rest, hasSpace := strings.Cut(line, " ")
	switch {
	case r.inHunk && (line[0] == '+' || line[0] == '-'):
		r.add(line[1:], line[0] == '+')
	case word == `\`: // the line before has no newline
		delete(r.edit, r.last)
		r.add(strings.TrimSuffix(r.last.line, "\n"), r.last.added)
	case word == "@@":
		before, after, _ := strings.Cut(rest, " ")
		after, _, _ = strings.Cut(after, " ")
		r.begin(parseRange(before), parseRange(after))
		r.inHunk = true
	case word == "diff":
		r.file = rest
		r.begin(lineRange{}, lineRange{})
		r.inHunk = false
	case word == "new" || word == "old" || word == "deleted":
		r.add("\x00"+strings.TrimPrefix(rest, "file "), word == "new")
	case word == "index":
		r.blobs = strings.Fields(rest)[0]
	case word == "Binary":
		before, after, _ := strings.Cut(r.blobs, "..")
		r.add("\x00"+before, false)
		r.add("\x00"+after, true)
	case !hasSpace:
		r.patches = append(r.patches, patch{})
		r.inHunk = false
	}
}

func (r *patchReader) begin(before, after lineRange) {
	r.edit = changes{}
	current := r.patches[len(r.patches)-1]
	current[r.file] = append(current[r.file], edit{before, after, r.edit})
}

func (r *patchReader) add(line string, added bool) {
	r.last = change{r.file, line, added}
	r.edit[r.last] = true
}

// parseRange reads one side of a hunk's header, such as -12,3 or +7.
func parseRange(s string) lineRange {
	first, length, hasLength := strings.Cut(s[1:], ",")
	start, _ := strconv.Atoi(first)
	count := 1
	if hasLength {
		count, _ = strconv.Atoi(length)
	}
	if count == 0 { // git then gives the line before the gap
		start++
	}
	return lineRange{start, start + count}
}
