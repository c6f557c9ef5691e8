package git

import (
	"bufio"
	"context"
	"io"
)

// A walk follows the first parents of a branch and of its bases together, in
// the order of git rev-list: newest first, as far as the commits' clocks tell.
type walk struct {
	line  []Commit       // the branch's, down to where it meets a base's
	place map[string]int // of each commit in line
	next  string         // the commit that comes next in line; "" once line is complete
	met   bool           // line has reached a base's line

	onBase    map[string]bool
	baseEnded bool // a base's line reached a commit with no parent before the two met

	end  int64 // when the commit that completed line was made
	past int   // older commits that have been read since
}

// A commit from a clock that was behind is listed late, and can still show that
// a base holds more of the branch's line. So a walk reads this many commits
// past the place where the lines met. git itself allows for 5.
const slop = 500

// walk has git list the lines of tip and of bases, and stops it once they have met.
func (c *Clone) walk(ctx context.Context, tip string, bases []string) (*walk, error) {
	w := &walk{next: tip, place: map[string]int{}, onBase: map[string]bool{}}
	for _, id := range bases {
		w.onBase[id] = true
	}
	listing, stop := context.WithCancel(ctx)
	defer stop()
	cmd := c.revList(listing, append([]string{tip}, bases...), append(commitFormat(), "--first-parent")...)
	out, err := cmd.Stream()
	if err != nil {
		return nil, err
	}
	early, err := w.read(out)
	if !early && err == nil {
		return w, cmd.Wait()
	}
	stop()
	_ = cmd.Wait() // it was stopped
	return w, err
}

// read follows the listing until more of it could change nothing, and reports
// whether that was before its end.
func (w *walk) read(listing io.Reader) (early bool, _ error) {
	lines := bufio.NewScanner(listing)
	for lines.Scan() {
		commit, err := parseCommit(lines.Text())
		if err != nil {
			return false, err
		}
		w.step(commit)
		if w.past > slop {
			return true, nil
		}
	}
	return false, lines.Err()
}

// step takes in one commit.
func (w *walk) step(c Commit) {
	parent := c.firstParent()
	if w.next != "" {
		w.end = c.committed
	} else if c.committed < w.end {
		w.past++
	}
	switch {
	case w.onBase[c.ID] && parent != "":
		w.onBase[parent] = true
		if i, ok := w.place[parent]; ok && i < len(w.line) {
			w.meetAt(i) // the commits from there on were taken for the branch's too soon
		}
	case w.onBase[c.ID]:
		w.baseEnded = w.baseEnded || w.next != "" && w.next != c.ID
	case c.ID == w.next:
		w.place[c.ID] = len(w.line)
		w.line = append(w.line, c)
		w.next = parent
	}
	if w.onBase[w.next] {
		w.meetAt(len(w.line))
	}
}

// meetAt completes the line, of which only the first n commits are the branch's.
func (w *walk) meetAt(n int) {
	w.line = w.line[:n]
	w.next = ""
	w.met = true
}
