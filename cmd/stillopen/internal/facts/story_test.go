package facts_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/github/githubtest"
)

// A story is a random history of main, and of pull request 12 from the branch b.
//
// The files are rows of slots, each a line with a value. A slot belongs to one
// branch, so nothing conflicts, and the story always knows what has reached main.
type story struct {
	*rand.Rand
	history gittest.History
	values  map[*gittest.Commit]slots
	steps   []string // for a reader of a failure
	now     int64
	unused  []int // slots
	counter int   // of values

	main, b *gittest.Commit
	fetched *gittest.Commit   // the clone's copy of main
	head    *gittest.Commit   // of pull request 12
	work    []*gittest.Commit // b's own commits, but for merges
	ours    []int             // b's slots
	reached slots             // what work has brought to main. Main's own later edits are not in it
	landed  map[int64]bool    // the commits that brought it, by the time at which they were authored
	buried  bool              // some work landed inside a larger squash
	refs    map[string]*gittest.Commit
	pulls   []pull
}

type slots map[int]int

type pull struct {
	githubtest.PullRequest
	head *gittest.Commit
}

const slotCount = 40

// files puts neighbouring slots within each other's three lines of context.
func (v slots) files() map[string]string {
	files := map[string]string{}
	for slot := range slotCount {
		name := fmt.Sprint("file", slot/(slotCount/2))
		files[name] += fmt.Sprintf("func f%d() {\n", slot)
		if v[slot] != 0 {
			files[name] += fmt.Sprintf("\tuse(%d)\n", v[slot])
		}
		files[name] += "}\n"
	}
	return files
}

func (s *story) choose(options ...string) string {
	step := options[s.IntN(len(options))]
	s.steps = append(s.steps, step)
	return step
}

func (s *story) tick() int64 {
	s.now += 60
	return s.now
}

// commit makes a commit that sets some slots.
func (s *story) commit(set slots, parents ...*gittest.Commit) *gittest.Commit {
	values := slots{}
	if len(parents) > 0 {
		maps.Copy(values, s.values[parents[0]])
	}
	maps.Copy(values, set)
	c := s.history.Add(s.tick(), s.now, parents...)
	c.Files = values.files()
	s.values[c] = values
	return c
}

// fresh returns an edit of a slot that nobody has used. Few values recur, so
// that different edits often add the same line.
func (s *story) fresh() slots {
	slot := s.unused[0]
	s.unused = s.unused[1:]
	return slots{slot: 1 + s.IntN(3)}
}

// another returns a value that no slot has had.
func (s *story) another() int {
	s.counter++
	return 100 + s.counter
}

// change returns the slots that some commits change, as they were before and after.
func (s *story) change(commits ...*gittest.Commit) (before, after slots) {
	before, after = slots{}, slots{}
	for _, c := range commits {
		for slot := range slotCount {
			was, is := s.values[c.Parents[0]][slot], s.values[c][slot]
			if _, seen := before[slot]; was != is && !seen {
				before[slot] = was
			}
			if was != is {
				after[slot] = is
			}
		}
	}
	return before, after
}

// agrees reports whether a commit has these values.
func (s *story) agrees(c *gittest.Commit, values slots) bool {
	for slot, value := range values {
		if s.values[c][slot] != value {
			return false
		}
	}
	return true
}

// replay copies commits, as a rebase does.
func (s *story) replay(onto *gittest.Commit, commits []*gittest.Commit) *gittest.Commit {
	for _, c := range commits {
		_, after := s.change(c)
		onto = s.commit(after, onto)
		onto.Authored = c.Authored
	}
	return onto
}

// merge brings some commits, the last of which is tip, into a branch as one of GitHub's three buttons does.
func (s *story) merge(into, tip *gittest.Commit, commits []*gittest.Commit) *gittest.Commit {
	_, after := s.change(commits...)
	switch s.choose("squash", "merge commit", "rebase") {
	case "squash":
		return s.commit(after, into)
	case "merge commit":
		return s.commit(after, into, tip)
	default:
		return s.replay(into, commits)
	}
}

// write adds a commit of b's own on top of another.
func (s *story) write(parent *gittest.Commit, kinds ...string) *gittest.Commit {
	set := s.fresh()
	switch kind := s.choose(kinds...); {
	case len(s.work) == 0:
	case kind == "amend a line":
		set = slots{s.ours[s.IntN(len(s.ours))]: s.another()}
	case kind == "revert":
		if before, after := s.change(s.work[s.IntN(len(s.work))]); s.agrees(parent, after) {
			set = before
		}
	}
	s.ours = append(s.ours, slices.Sorted(maps.Keys(set))...)
	c := s.commit(set, parent)
	s.work = append(s.work, c)
	return c
}

func (s *story) writeAny() { s.b = s.write(s.b, "add a line", "amend a line", "revert") }

func (s *story) merged(number int, from, into string, head *gittest.Commit, opened int64) *pull {
	s.pulls = append(s.pulls, pull{githubtest.PullRequest{
		Number: number, State: "MERGED", HeadRefName: from, BaseRefName: into, CreatedAt: time.Unix(opened, 0), MergedAt: time.Unix(s.now, 0),
	}, head})
	return &s.pulls[len(s.pulls)-1]
}

func (s *story) reach(commits []*gittest.Commit) {
	_, after := s.change(commits...)
	maps.Copy(s.reached, after)
	for _, c := range commits {
		s.landed[c.Authored] = true
	}
}

func newStory(seed uint64) *story {
	s := &story{
		Rand: rand.New(rand.NewPCG(seed, 0)), now: 1e9,
		values: map[*gittest.Commit]slots{}, reached: slots{}, landed: map[int64]bool{}, refs: map[string]*gittest.Commit{},
	}
	s.unused = s.Perm(slotCount)
	s.main = s.commit(nil)
	s.fetched = s.main
	if s.choose("into main", "into main", "stacked") == "stacked" {
		s.stacked()
	} else {
		s.direct()
	}
	stale := s.choose("fetched", "fetched", "fetched", "stale") == "stale"
	for range s.IntN(6) {
		s.afterwards(stale)
	}
	if !stale {
		s.editLandedWork()
		s.fetched = s.main
	}
	s.refs["refs/remotes/origin/main"] = s.fetched
	s.refs["refs/remotes/origin/b"] = s.head
	s.refs[s.choose("refs/heads/b", "refs/heads/b", "refs/remotes/origin/b")] = s.b
	return s
}

func (s *story) start(from *gittest.Commit) (opened int64) {
	s.b = from
	for range 1 + s.IntN(3) {
		s.writeAny()
	}
	s.head = s.b
	return s.tick()
}

func (s *story) direct() {
	opened := s.start(s.main)
	s.main = s.commit(s.fresh(), s.main)
	s.fetched = s.main
	s.main = s.merge(s.main, s.b, s.work)
	s.reach(s.work)
	s.merged(12, "b", "main", s.b, opened)
}

// stacked merges b into the branch a, before or after that goes to main.
func (s *story) stacked() {
	own := s.commit(s.fresh(), s.main)
	a, parentOpened := own, s.tick()
	opened := s.start(a)
	s.main = s.commit(s.fresh(), s.main)
	mergeChild := func() {
		a = s.merge(a, s.b, s.work)
		s.merged(12, "b", "a", s.b, opened)
	}
	mergeParent := func(tip *gittest.Commit, withChild bool) *pull {
		commits := []*gittest.Commit{own}
		if withChild {
			commits = append(commits, s.work...)
			s.reach(s.work)
		}
		s.main = s.merge(s.main, tip, commits)
		return s.merged(11, "a", "main", tip, parentOpened)
	}
	switch order := s.choose("child first", "parent first", "both at once", "force-push with it", "force-push without it"); order {
	case "child first":
		mergeChild()
		mergeParent(a, true)
	case "parent first":
		mergeParent(a, false)
		mergeChild()
	case "both at once":
		mergeChild()
		second := time.Unix(s.now, 0)
		if s.choose("just in time", "just too late") == "just in time" {
			mergeParent(a, true).MergedAt = second
		} else {
			mergeParent(own, false).MergedAt = second
		}
	default:
		mergeChild()
		withChild := order == "force-push with it"
		a = s.replay(s.main, []*gittest.Commit{own})
		if withChild {
			a = s.replay(a, s.work)
		}
		forced := time.Unix(s.tick(), 0)
		mergeParent(a, withChild).ForcePushedAt = forced
	}
	s.refs["refs/remotes/origin/a"] = a
}

// afterwards takes one step after the merge. Work lands again only where the
// clone will see it, since no rescue can know what it has not fetched.
func (s *story) afterwards(stale bool) {
	switch s.choose("late commit", "late commit", "late commit", "main moves", "merge a side branch", "merge main", "land again", "land again", "rewrite") {
	case "late commit":
		s.writeAny()
	case "main moves":
		s.main = s.commit(s.fresh(), s.main)
	case "merge a side branch":
		side := s.write(s.b, "add a line")
		_, after := s.change(side)
		s.b = s.commit(after, s.b, side)
	case "merge main":
		if !stale {
			theirs := maps.Clone(s.values[s.main])
			maps.DeleteFunc(theirs, func(slot, _ int) bool { return slices.Contains(s.ours, slot) })
			s.b = s.commit(theirs, s.b, s.main)
		}
	case "land again":
		if !stale {
			s.landAgain()
		}
	case "rewrite":
		s.rewrite()
	}
}

// landAgain brings a run of b's commits to main, if it is new there and applies.
func (s *story) landAgain() {
	from := s.IntN(len(s.work))
	for range s.work {
		from = (from + 1) % len(s.work)
		run := s.work[from:]
		if s.IntN(2) == 0 {
			run = run[:1+s.IntN(len(run))]
		}
		before, after := s.change(run...)
		hasLanded := func(c *gittest.Commit) bool { return s.landed[c.Authored] }
		if slices.ContainsFunc(run, hasLanded) || !s.agrees(s.main, before) || maps.Equal(before, after) {
			continue
		}
		switch s.choose("picked", "squashed", "inside a larger squash") {
		case "picked":
			s.main = s.replay(s.main, run)
		case "squashed":
			s.main = s.commit(after, s.main)
		default:
			s.buried = true
			maps.Copy(after, s.fresh())
			s.main = s.commit(after, s.main)
		}
		s.reach(run)
		return
	}
}

// rewrite amends b's last commit, as before a force-push. It leaves alone a late
// one that has landed, since a pick of what that becomes has a real conflict.
func (s *story) rewrite() {
	last := s.work[len(s.work)-1]
	if s.b != last || s.landed[last.Authored] && last.Authored != s.head.Authored {
		return
	}
	_, set := s.change(last)
	if s.choose("only its message", "its content") == "its content" {
		maps.Copy(set, s.fresh())
		s.ours = append(s.ours, slices.Sorted(maps.Keys(set))...)
	}
	s.b = s.commit(set, last.Parents[0])
	s.b.Authored = last.Authored
	s.work[len(s.work)-1] = s.b
}

// editLandedWork has main change or revert a line that came from b. It leaves
// alone one that b took out and put back, since nobody can tell which came last.
// And it edits nothing after a larger squash, which counts only while its lines stand.
func (s *story) editLandedWork() {
	slot := s.ours[s.IntN(len(s.ours))]
	timesSet := 0
	for _, c := range s.work {
		if _, after := s.change(c); after[slot] == s.reached[slot] {
			timesSet++
		}
	}
	if s.buried || s.reached[slot] == 0 || s.reached[slot] != s.values[s.b][slot] || timesSet > 1 {
		return
	}
	switch s.choose("main leaves it", "main edits it", "main reverts it") {
	case "main edits it":
		s.main = s.commit(slots{slot: s.another()}, s.main)
	case "main reverts it":
		s.main = s.commit(slots{slot: 0}, s.main)
	}
}

// lost returns the changes of b that have not reached main.
func (s *story) lost() slots {
	lost := slots{}
	for _, slot := range s.ours {
		if value := s.values[s.b][slot]; value != s.reached[slot] {
			lost[slot] = value
		}
	}
	return lost
}

func (s *story) String() string { return strings.Join(s.steps, ", ") }
