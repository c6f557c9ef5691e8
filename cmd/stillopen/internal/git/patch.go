package git

import (
	"maps"
	"slices"
)

// A span is the step from one commit to another.
type span struct{ from, to string }

// A patch is what a span changes: the edits of each file.
type patch map[string][]edit

// An edit is some neighbouring lines that are removed, and those that are added in their place.
type edit struct {
	before, after lineRange // where it is in the old file, and in the new
	changes       changes
	added         []string // in order
	deletes       bool     // the whole file. Only the first edit of each, which stands for its header, says so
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

func (cs changes) some(fits func(change) bool) bool {
	for c := range cs {
		if fits(c) {
			return true
		}
	}
	return false
}

// includes reports whether cs has every one of others.
func (cs changes) includes(others changes) bool {
	return !others.some(func(c change) bool { return !cs[c] })
}

// overlaps reports whether cs has any of others.
func (cs changes) overlaps(others changes) bool {
	return others.some(func(c change) bool { return cs[c] })
}

// undoes reports whether cs has the inverse of any of others.
func (cs changes) undoes(others changes) bool {
	return others.some(func(c change) bool { return cs[c.inverse()] })
}

func (cs changes) onlyRemoves() bool { return !cs.some(func(c change) bool { return c.added }) }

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

func (p patch) deletesAFile() bool {
	for _, edits := range p {
		if header := edits[0]; header.deletes {
			return true
		}
	}
	return false
}

// within reports whether other makes each of p's edits at the very same place, so
// that to merge p into it would add nothing. The two must start from one commit.
func (p patch) within(other patch) bool {
	for file, edits := range p {
		for _, e := range edits {
			if len(e.changes) > 0 && !slices.ContainsFunc(other[file], e.within) {
				return false
			}
		}
	}
	return true
}

// within allows other to change the lines next to e as well, since git then shows the two as one edit.
func (e edit) within(other edit) bool {
	if other.before.start > e.before.start || other.before.end < e.before.end || !other.changes.includes(e.changes) {
		return false
	}
	if len(e.added) == 0 { // a line that is rewritten is not thereby deleted
		return len(other.added) == 0
	}
	last := len(other.added) - len(e.added)
	for at := 0; at <= last; at++ {
		fits := e.before == other.before || at == 0 && e.before.start == other.before.start || at == last && e.before.end == other.before.end
		if fits && slices.Equal(other.added[at:at+len(e.added)], e.added) {
			return true
		}
	}
	return false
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
