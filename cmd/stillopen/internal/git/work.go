package git

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
)

// Whether a branch has some work is a question that no one git command answers.
// Ancestry misses a pick and a squash. A patch id ignores white space. And
// "merging it would change nothing" is true of a commit that undoes work which
// the branch never had.
//
// So we look for a witness: a commit of the branch that made every change of the
// work, at the same places. The work may be one commit or a run of them, and the
// witness may do more. That covers a pick and a squash, whatever was edited
// afterwards, and a larger squash for as long as the work's lines stand.
// This file finds what to try, and witness.go tries it.

// Lacking is the part of some work that a branch is not shown to have.
type Lacking struct {
	Commits []Commit // each after its parents
	Empty   int      // how many of them are known to change nothing
}

var errPartial = errors.New("it is a partial clone, and lacks old files that would show it; a full clone has them")

// Lacks returns the commits of work that none of branches has: neither by id,
// nor as the same changes under another. work is part of the history of tip.
//
// A merge counts only if it has changes of its own. Any other commit that
// changes nothing is had only by its id.
func (c *Clone) Lacks(ctx context.Context, branches []string, tip string, work []Commit) (Lacking, error) {
	if len(work) == 0 || len(branches) == 0 {
		return Lacking{Commits: work}, nil
	}
	s := &search{clone: c, branches: branches, tip: tip, patches: map[span]patch{}, had: map[string]bool{}, holder: map[string]string{}}
	lacking, err := s.run(ctx, work)
	if err != nil && ctx.Err() == nil && c.isPartial() {
		err = errPartial
	}
	return lacking, err
}

func (c *Clone) isPartial() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.config)), func(key string) bool { return strings.HasSuffix(key, ".promisor") })
}

// A search looks for the witnesses of some work.
type search struct {
	clone    *Clone
	branches []string
	tip      string   // where the work ends
	ours     []Commit // the history of tip that the branches do not hold
	graph    *graph   // of ours
	work     []Commit // those of ours that are asked about

	files   []string // those that the work changes. All patches are cut down to them
	patches map[span]patch
	had     map[string]bool   // by id
	holder  map[string]string // see branchWith
}

func (s *search) run(ctx context.Context, work []Commit) (_ Lacking, err error) {
	if s.ours, err = s.clone.Beyond(ctx, []string{s.tip}, s.branches); err != nil {
		return Lacking{}, err
	}
	s.graph = graphOf(s.ours)
	if s.work, err = s.realWork(ctx, work); err != nil || len(s.work) == 0 {
		return Lacking{}, err
	}
	if s.files, err = s.filesOfWork(ctx); err != nil || len(s.files) == 0 {
		return s.lacking(), err
	}
	newer, older, err := s.candidates(ctx)
	if err != nil || len(newer)+len(older) == 0 {
		return Lacking{Commits: s.work}, err
	}
	if err := s.load(ctx, spansOf(s.ours)); err != nil {
		return Lacking{}, err
	}
	if err := s.try(ctx, newer); err != nil {
		return Lacking{}, err
	}
	// An older commit is no copy of the work, and can only happen to be the same.
	// So one that cannot be read, as in a partial clone, leaves no doubt.
	_ = s.try(ctx, older)
	return s.lacking(), ctx.Err()
}

// realWork leaves out what the branches hold by id, and the merges that only join other commits.
func (s *search) realWork(ctx context.Context, work []Commit) (kept []Commit, err error) {
	for _, c := range work {
		counts := s.graph.has(c.ID)
		if counts && c.IsMerge() {
			if counts, err = s.clone.addsOwnChanges(ctx, c); err != nil {
				return nil, err
			}
		}
		if counts {
			kept = append(kept, c)
		}
	}
	return kept, nil
}

func (s *search) filesOfWork(ctx context.Context) ([]string, error) {
	changed, err := s.clone.changedFiles(ctx, s.work)
	files := slices.Concat(slices.Collect(maps.Values(changed))...)
	slices.Sort(files)
	return slices.Compact(files), err
}

// candidates returns what the branches have done to the work's files since ours
// left them: the commits that are newer than the work, and the last few of the others.
func (s *search) candidates(ctx context.Context) (newer, older []Commit, _ error) {
	const lastFew = 20
	options := append([]string{"--no-merges", "--full-history"}, pathspecs(s.files)...)
	theirs, err := s.clone.list(ctx, slices.Concat(s.branches, not(s.graph.fork(s.tip))), options...)
	for _, c := range theirs {
		switch {
		case c.IsRoot():
		case slices.ContainsFunc(s.work, c.madeAfter):
			newer = append(newer, c)
		case len(older) < lastFew:
			older = append(older, c)
		}
	}
	return newer, older, err
}

// madeAfter reports whether c is late enough to be a copy of other.
func (c Commit) madeAfter(other Commit) bool { return c.committed >= other.Stamp.Second }

// try looks among some commits for a witness of each commit of the work, and then of each run.
func (s *search) try(ctx context.Context, candidates []Commit) error {
	for _, runs := range [][]span{spansOf(s.work), s.runs()} {
		if len(s.had) == len(s.work) || len(candidates) == 0 {
			break
		}
		if err := s.load(ctx, slices.Concat(spansOf(candidates), runs)); err != nil {
			return err
		}
		leads, err := s.leads(ctx, candidates, runs)
		if err != nil {
			return err
		}
		if err := s.follow(ctx, leads); err != nil {
			return err
		}
	}
	return nil
}

// spansOf returns the step that each commit makes. A merge and a root make none.
func spansOf(commits []Commit) []span {
	var spans []span
	for _, c := range commits {
		if len(c.Parents) == 1 {
			spans = append(spans, span{c.Parents[0], c.ID})
		}
	}
	return spans
}

// runs returns the runs of commits that someone may have squashed. Each pair of
// commits would be too many. So a run starts where ours or the work does, or
// among the last commits, and it ends among those.
func (s *search) runs() []span {
	const lastFew = 10
	last := IDs(s.ours[max(0, len(s.ours)-lastFew):])
	starts := slices.Concat(boundary(s.ours), boundary(s.work), last)
	slices.Sort(starts)
	var runs []span
	for _, from := range slices.Compact(starts) {
		for _, to := range last {
			if s.graph.holds(to, from) && len(s.members(span{from, to})) > 0 {
				runs = append(runs, span{from, to})
			}
		}
	}
	return runs
}

// members returns the commits of the work that lie in a run, and change something.
func (s *search) members(run span) []Commit {
	return slices.DeleteFunc(slices.Clone(s.work), func(c Commit) bool {
		return !s.graph.holds(run.to, c.ID) || s.graph.holds(run.from, c.ID) || c.IsRoot() || s.isEmpty(c)
	})
}

func (s *search) isEmpty(c Commit) bool { return len(c.Parents) == 1 && len(s.patchOf(c)) == 0 }

// patchOf returns nothing for a merge or a root.
func (s *search) patchOf(c Commit) patch {
	if c.IsMerge() {
		return nil
	}
	return s.patches[span{c.firstParent(), c.ID}]
}

// load gets the patches that are not known yet.
func (s *search) load(ctx context.Context, spans []span) error {
	missing := map[span]bool{}
	for _, sp := range spans {
		if _, known := s.patches[sp]; !known && sp.from != sp.to {
			missing[sp] = true
		}
	}
	if len(missing) == 0 {
		return nil
	}
	spans = slices.Collect(maps.Keys(missing))
	patches, err := s.clone.patches(ctx, spans, s.files)
	for i, p := range patches {
		s.patches[spans[i]] = p
	}
	return err
}

// lacking returns the work that has no witness. A commit that undoes a part of
// that is lacking too: the first without the second would bring a mistake back.
func (s *search) lacking() Lacking {
	var l Lacking
	lacked := changes{}
	for _, c := range s.work {
		made := s.patchOf(c).changes()
		if s.had[c.ID] && !lacked.undoes(made) {
			continue
		}
		maps.Copy(lacked, made)
		l.Commits = append(l.Commits, c)
		if s.isEmpty(c) {
			l.Empty++
		}
	}
	return l
}
