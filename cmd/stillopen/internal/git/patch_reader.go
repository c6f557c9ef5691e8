package git

import (
	"strconv"
	"strings"
)

// A patchReader reads what git diff-tree prints: for each span a commit's id,
// and then a header and some hunks for each file.
type patchReader struct {
	patches []patch

	file   string // the current one. Its header serves as its name, and so needs no unquoting
	blobs  string // the ids of its old and new content
	edit   *edit  // the current hunk, or else the header
	inHunk bool
	last   change
}

func (r *patchReader) read(line string) {
	word, rest, hasSpace := strings.Cut(line, " ")
	switch {
	case r.inHunk && (line[0] == '+' || line[0] == '-'):
		r.add(line[1:], line[0] == '+')
	case word == `\`: // the line before has no newline
		r.dropLast()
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
		r.edit.deletes = word == "deleted"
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
	current := r.patches[len(r.patches)-1]
	current[r.file] = append(current[r.file], edit{before: before, after: after, changes: changes{}})
	edits := current[r.file]
	r.edit = &edits[len(edits)-1]
}

func (r *patchReader) add(line string, added bool) {
	r.last = change{r.file, line, added}
	r.edit.changes[r.last] = true
	if added && r.inHunk {
		r.edit.added = append(r.edit.added, line)
	}
}

func (r *patchReader) dropLast() {
	delete(r.edit.changes, r.last)
	if r.last.added {
		r.edit.added = r.edit.added[:len(r.edit.added)-1]
	}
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
