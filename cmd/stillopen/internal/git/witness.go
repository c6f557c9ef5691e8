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
	larger  bool    // the witness does more than the run
}

// leads pairs each run with the candidates that may be its witness.
func (s *search) leads(ctx context.Context, candidates []Commit, runs []span) ([]lead, error) {
	made := make([]changes, len(candidates))
	for i, c := range candidates {
		made[i] = s.patchOf(c).changes()
	}
	var leads []lead
	var witnesses []Commit
	for _, run := range runs {
		wanted := s.patches[run].changes()
		for i, c := range candidates {
			if len(wanted) > 0 && made[i].includes(wanted) {
				leads = append(leads, lead{run: run, members: s.members(run), wanted: wanted, witness: c, made: made[i]})
				witnesses = append(witnesses, c)
			}
		}
	}
	if leads == nil {
		return nil, nil
	}
	files, err := s.clone.changedFiles(ctx, witnesses) // their patches show only the work's files
	for i, l := range leads {
		leads[i].larger = len(l.made) > len(l.wanted) || len(files[l.witness.ID]) > len(s.patches[l.run])
	}
	return leads, err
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
		switch proven, err := s.proves(ctx, l); {
		case err != nil:
			return err
		case proven:
			for _, c := range l.members {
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
		!slices.ContainsFunc(l.members, func(c Commit) bool { return len(s.undone(c, l.run.to, l.witness.ID)) > 0 })
}

// undone returns the changes of c that are gone at a commit of theirs, though a later one of ours still has them.
func (s *search) undone(c Commit, ours, theirs string) changes {
	gone := s.patchOf(c).undoneBy(s.patches[span{c.ID, theirs}])
	takenBack := s.patchOf(c).undoneBy(s.patches[span{c.ID, ours}])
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

// undoneSince is true if the branch has lost a change that must still stand. It is free to edit the others.
func (s *search) undoneSince(ctx context.Context, l lead) (bool, error) {
	if !slices.ContainsFunc(l.members, func(c Commit) bool { return len(s.mustStand(c, l)) > 0 }) {
		return false, nil
	}
	branch, err := s.branchWith(ctx, l.witness)
	if err != nil {
		return false, err
	}
	var needed []span
	for _, c := range s.work { // all at once, since one squash makes a lead of each commit
		needed = append(needed, span{c.ID, s.tip}, span{c.ID, branch})
	}
	err = s.load(ctx, needed)
	return slices.ContainsFunc(l.members, func(c Commit) bool { return s.undone(c, s.tip, branch).overlaps(s.mustStand(c, l)) }), err
}

// mustStand returns the changes of c that count only while the branch still has them.
func (s *search) mustStand(c Commit, l lead) changes {
	all := s.patchOf(c).changes()
	// Such a witness is not surely a copy: it does more, or may be of an earlier try that c makes again.
	if l.larger || !l.witness.madeAfter(c) || s.redoes(c) {
		return all
	}
	// A copy vouches for what it made. That leaves what cancels out in the run, such as the undoing of a slip.
	maps.DeleteFunc(all, func(ch change, _ bool) bool { return l.made[ch] })
	return all
}

// redoes reports whether earlier commits of ours made all the changes that c does, and took some back.
func (s *search) redoes(c Commit) bool {
	made := s.patchOf(c).changes()
	earlier := changes{}
	for _, other := range s.ours {
		if other.ID != c.ID && s.graph.holds(c.ID, other.ID) {
			maps.Copy(earlier, s.patchOf(other).changes())
		}
	}
	return earlier.includes(made) && earlier.undoes(made)
}

// branchWith returns the tip of a branch that holds one of their commits.
func (s *search) branchWith(ctx context.Context, c Commit) (string, error) {
	for i := 0; s.holder[c.ID] == ""; i++ {
		holds, err := s.clone.Holds(ctx, s.branches[i], c.ID)
		if err != nil {
			return "", err
		}
		if holds || i == len(s.branches)-1 {
			s.holder[c.ID] = s.branches[i]
		}
	}
	return s.holder[c.ID], nil
}
