package git

import (
	"context"
	"maps"
	"slices"
)

// A lead is a commit of the branches that added and removed all the lines that a
// run of the work did, and so may be its witness.
type lead struct {
	run     span
	members []Commit
	wanted  changes // by the run, taken together

	witness Commit
	made    changes // by the witness
}

func (s *search) leads(candidates []Commit, runs []span) []lead {
	made := make([]changes, len(candidates))
	for i, c := range candidates {
		made[i] = s.patchOf(c).changes()
	}
	var leads []lead
	for _, run := range runs {
		wanted := s.patches[run].changes()
		for i, c := range candidates {
			if len(wanted) > 0 && made[i].includes(wanted) {
				leads = append(leads, lead{run, s.members(run), wanted, c, made[i]})
			}
		}
	}
	return leads
}

// follow marks as had the commits of each lead that passes every test.
func (s *search) follow(ctx context.Context, leads []lead) error {
	var needed []span
	for _, l := range leads {
		needed = append(needed, span{l.run.from, l.witness.ID})
		for _, c := range l.members {
			needed = append(needed, span{c.ID, l.run.to}, span{c.ID, l.witness.ID})
		}
	}
	if err := s.load(ctx, needed); err != nil {
		return err
	}
	for _, l := range leads {
		isNew := slices.ContainsFunc(l.members, func(c Commit) bool { return !s.had[c.ID] })
		if !isNew || !s.inPlace(l) {
			continue
		}
		proven, err := s.proves(ctx, l)
		if err != nil {
			return err
		}
		for _, c := range l.members {
			if proven {
				s.had[c.ID] = true
			}
		}
	}
	return nil
}

// inPlace reports whether the witness's files have the run's edits where the run
// made them, and have none of the lines that the run added and then took out again.
func (s *search) inPlace(l lead) bool {
	return s.patches[l.run].within(s.patches[span{l.run.from, l.witness.ID}]) &&
		!slices.ContainsFunc(l.members, func(c Commit) bool { return len(s.undone(c, l, l.witness.ID)) > 0 })
}

// undone returns the changes of c that are gone at a commit, though its own run kept them.
func (s *search) undone(c Commit, l lead, at string) changes {
	gone := s.patchOf(c).undoneBy(s.patches[span{c.ID, at}])
	takenBack := s.patchOf(c).undoneBy(s.patches[span{c.ID, l.run.to}])
	maps.DeleteFunc(gone, func(ch change, _ bool) bool { return takenBack[ch] })
	return gone
}

// proves rules out the ways in which a commit can look like a witness and be none.
func (s *search) proves(ctx context.Context, l lead) (bool, error) {
	for _, misleads := range []func(context.Context, lead) (bool, error){s.cameBefore, s.onlyMoved, s.undoneSince} {
		if misled, err := misleads(ctx, l); misled || err != nil {
			return false, err
		}
	}
	return true, nil
}

// cameBefore is true of a commit in the run's own history. It can be there only through a merge.
func (s *search) cameBefore(ctx context.Context, l lead) (bool, error) {
	if !slices.ContainsFunc(s.ours, Commit.IsMerge) {
		return false, nil
	}
	return s.clone.Holds(ctx, l.run.to, l.witness.ID)
}

// onlyMoved is true of a commit that seems to delete what the run does, but has
// put those lines elsewhere in the file, or has renamed the file.
func (s *search) onlyMoved(ctx context.Context, l lead) (bool, error) {
	if l.wanted.onlyRemoves() && l.made.undoes(l.wanted) {
		return true, nil
	}
	if !s.patchOf(l.witness).deletesAFile() {
		return false, nil
	}
	theirs, err := s.clone.renamedFiles(ctx, span{l.witness.firstParent(), l.witness.ID})
	if err != nil || len(theirs) == 0 {
		return false, err
	}
	ours, err := s.clone.renamedFiles(ctx, l.run)
	return slices.ContainsFunc(theirs, func(file string) bool {
		return slices.Contains(s.files, file) && !slices.Contains(ours, file)
	}), err
}

// undoneSince is true if the branch has lost a change that the witness does not vouch for.
// The branch is free to edit the others.
func (s *search) undoneSince(ctx context.Context, l lead) (bool, error) {
	unvouched := map[string]changes{}
	for _, c := range l.members {
		if rest := s.unvouched(c, l); len(rest) > 0 {
			unvouched[c.ID] = rest
		}
	}
	if len(unvouched) == 0 {
		return false, nil
	}
	tip, err := s.branchWith(ctx, l.witness)
	if err != nil {
		return false, err
	}
	var needed []span
	for id := range unvouched {
		needed = append(needed, span{id, tip})
	}
	err = s.load(ctx, needed)
	return slices.ContainsFunc(l.members, func(c Commit) bool { return s.undone(c, l, tip).overlaps(unvouched[c.ID]) }), err
}

// unvouched returns the changes of c that a witness says nothing about. Those are
// the ones that it did not make, such as the undoing of a slip. And they are all
// of c's if the witness may be of an earlier try, which c makes again.
func (s *search) unvouched(c Commit, l lead) changes {
	all := s.patchOf(c).changes()
	if l.witness.madeAfter(c) && !s.redoes(c) {
		maps.DeleteFunc(all, func(ch change, _ bool) bool { return l.made[ch] })
	}
	return all
}

// redoes reports whether earlier commits of ours made all the changes that c does, and took some back.
func (s *search) redoes(c Commit) bool {
	earlier := changes{}
	for _, other := range s.ours {
		if other.ID != c.ID && s.graph.holds(c.ID, other.ID) {
			maps.Copy(earlier, s.patchOf(other).changes())
		}
	}
	made := s.patchOf(c).changes()
	return earlier.includes(made) && earlier.undoes(made)
}

// branchWith returns the tip of a branch that holds one of their commits.
func (s *search) branchWith(ctx context.Context, c Commit) (string, error) {
	last := len(s.branches) - 1
	for _, tip := range s.branches[:last] {
		if holds, err := s.clone.Holds(ctx, tip, c.ID); holds || err != nil {
			return tip, err
		}
	}
	return s.branches[last], nil
}
