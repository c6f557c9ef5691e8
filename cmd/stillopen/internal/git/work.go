package git

import (
	"context"
	"maps"
	"slices"
)

// Whether a branch has some work is a question that no one git command answers.
// Ancestry misses a pick and a squash. A patch id ignores white space. And
// "merging it would change nothing" is true of a commit that undoes work which
// the branch never had.
//
// So we look for a witness: a commit of the branch that made every change of
// the work, and in whose files those changes stand at the right places. The
// work may be one commit or a run of them, and the witness may do more. That
// covers a pick, a squash and a larger squash, whatever was edited afterwards.

// Lacking is the part of some work that a branch is not shown to have.
type Lacking struct {
	Commits []Commit // each after its parents
	Empty   int      // how many of them change nothing
}

// Lacks returns the commits of work that none of branches has: neither by id,
// nor as the same changes under another. work is part of the history of tip.
// Merge commits are left out, and one that changes nothing is had only by its id.
func (c *Clone) Lacks(ctx context.Context, branches []string, tip string, work []Commit) (Lacking, error) {
	work = slices.DeleteFunc(slices.Clone(work), Commit.IsMerge)
	if len(work) == 0 || len(branches) == 0 {
		return Lacking{Commits: work}, nil
	}
	ours, err := c.Beyond(ctx, []string{tip}, branches)
	if err != nil {
		return Lacking{}, err
	}
	s := &search{clone: c, branches: branches, ours: ours, graph: graphOf(ours), patches: map[span]patch{}, had: map[string]bool{}}
	s.work = slices.DeleteFunc(work, func(c Commit) bool { return !s.graph.has(c.ID) })
	if len(s.work) == 0 {
		return Lacking{}, nil
	}
	if err := s.run(ctx, tip); err != nil {
		return Lacking{}, err
	}
	return s.lacking(), nil
}

// A search looks for the witnesses of some work.
type search struct {
	clone    *Clone
	branches []string
	ours     []Commit // the history of the work that the branches do not hold
	work     []Commit // those of ours that are asked about
	theirs   []Commit // what the branches have gained since ours left them
	graph    *graph   // of ours and theirs

	files   []string // those that the work changes. All patches are cut down to them
	patches map[span]patch
	had     map[string]bool // by id
}

func (s *search) run(ctx context.Context, tip string) (err error) {
	if s.files, err = s.clone.pathspecs(ctx, spansOf(s.work)); err != nil || len(s.files) == 0 {
		return err
	}
	if s.theirs, err = s.clone.Beyond(ctx, s.branches, s.graph.fork(tip)); err != nil {
		return err
	}
	s.graph.add(s.theirs)
	if err := s.load(ctx, spansOf(slices.Concat(s.ours, s.theirs))); err != nil {
		return err
	}
	s.theirs = slices.DeleteFunc(s.theirs, func(c Commit) bool { return len(s.patchOf(c)) == 0 })
	if len(s.theirs) == 0 {
		return nil
	}
	if err := s.try(ctx, spansOf(s.work)); err != nil || len(s.had) == len(s.work) {
		return err
	}
	return s.try(ctx, s.runs())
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

func (s *search) patchOf(c Commit) patch {
	if c.IsMerge() {
		return nil
	}
	return s.patches[span{c.firstParent(), c.ID}]
}

// load gets the patches that are not known yet.
func (s *search) load(ctx context.Context, spans []span) error {
	var missing []span
	for _, sp := range spans {
		if _, known := s.patches[sp]; !known && sp.from != sp.to {
			s.patches[sp] = nil
			missing = append(missing, sp)
		}
	}
	if missing == nil {
		return nil
	}
	patches, err := s.clone.patches(ctx, missing, s.files)
	for i, p := range patches {
		s.patches[missing[i]] = p
	}
	return err
}

// runs returns the runs of commits that someone may have squashed. Each pair of
// commits would be too many. So a run starts where ours or the work does, or
// among the last commits, and it ends among those.
func (s *search) runs() []span {
	const lastFew = 10
	last := s.ours[max(0, len(s.ours)-lastFew):]
	starts := slices.Concat(boundary(s.ours), boundary(s.work), IDs(last))
	slices.Sort(starts)
	var runs []span
	for _, from := range slices.Compact(starts) {
		for _, to := range IDs(last) {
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
		return !s.graph.holds(run.to, c.ID) || s.graph.holds(run.from, c.ID) || len(s.patchOf(c)) == 0
	})
}

// A lead is a commit of theirs that made every change of a run, and so may be its witness.
type lead struct {
	run     span
	witness Commit
	made    changes // all that the witness did
	branch  string  // the tip of a branch that holds the witness
}

// try finds the runs that have a witness, and marks their commits as had.
func (s *search) try(ctx context.Context, runs []span) error {
	if err := s.load(ctx, runs); err != nil {
		return err
	}
	leads := s.leads(runs)
	var needed []span
	for _, l := range leads {
		needed = append(needed, span{l.run.to, l.witness.ID})
		for _, c := range s.members(l.run) {
			needed = append(needed, span{c.ID, l.run.to}, span{c.ID, l.witness.ID}, span{c.ID, l.branch})
		}
	}
	if err := s.load(ctx, needed); err != nil {
		return err
	}
	for _, l := range leads {
		members := s.members(l.run)
		misplaced := s.patches[l.run].undoneBy(s.patches[span{l.run.to, l.witness.ID}])
		if len(misplaced) > 0 || slices.ContainsFunc(members, func(c Commit) bool { return !s.stands(c, l) }) {
			continue
		}
		for _, c := range members {
			s.had[c.ID] = true
		}
	}
	return nil
}

func (s *search) leads(runs []span) []lead {
	wanted := make([]changes, len(runs))
	for i, run := range runs {
		wanted[i] = s.patches[run].changes()
	}
	var leads []lead
	for _, witness := range s.theirs {
		made := s.patchOf(witness).changes()
		for i, run := range runs {
			// A commit in the run's own history came before it, and so is no copy of it.
			if len(wanted[i]) > 0 && made.includes(wanted[i]) && !s.graph.holds(run.to, witness.ID) {
				holder := slices.IndexFunc(s.branches, func(tip string) bool { return s.graph.holds(tip, witness.ID) })
				leads = append(leads, lead{run, witness, made, s.branches[holder]})
			}
		}
	}
	return leads
}

// stands reports whether a commit's changes are in place, but for those that its own run takes back.
//
// They must be so at the witness, and the branch is then free to edit them. But
// a witness says nothing of a change that it did not make, such as the undoing
// of a slip. Nor does it when the commit only repeats earlier ones, which the
// witness may be a copy of. Those changes must be in place at the branch's tip too.
func (s *search) stands(c Commit, l lead) bool {
	undoneAt := func(commit string) changes { return s.patchOf(c).undoneBy(s.patches[span{c.ID, commit}]) }
	takenBack := undoneAt(l.run.to)
	if !takenBack.includes(undoneAt(l.witness.ID)) {
		return false
	}
	for change := range undoneAt(l.branch) {
		if !takenBack[change] && (!l.made[change] || s.repeats(c)) {
			return false
		}
	}
	return true
}

// repeats reports whether earlier commits of ours made all the changes that c does, and took some back.
func (s *search) repeats(c Commit) bool {
	earlier := changes{}
	for _, other := range s.ours {
		if other.ID != c.ID && s.graph.holds(c.ID, other.ID) {
			maps.Copy(earlier, s.patchOf(other).changes())
		}
	}
	made := s.patchOf(c).changes()
	return earlier.includes(made) && earlier.undoes(made)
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
		if len(made) == 0 && !c.IsRoot() {
			l.Empty++
		}
	}
	return l
}
