package landing

import (
	"slices"

	"stillopen/github"
)

// A Branch is what is known of a branch and its pull requests.
type Branch struct {
	github.BranchPulls
	Named bool // its name says that it is long-lived

	// Carried is the newest of its ended pull requests whose work it still holds, if any.
	Carried github.Pull
}

// LongLived reports whether the branch is so by its name, or by its use. The
// parent of a stack is a base too, but it merges only once.
func (b Branch) LongLived() bool {
	mergesOften := b.BaseOf >= 3 && len(b.in(github.Merged)) >= 2
	onlyReceives := b.BaseOf >= 10 && len(b.Pulls) == 0 && b.complete()
	return b.Named || mergesOften || onlyReceives
}

// in returns the branch's pull requests that are in a state, newest first.
func (b Branch) in(state github.State) []github.Pull {
	return slices.DeleteFunc(slices.Clone(b.Pulls), func(p github.Pull) bool { return p.State != state })
}

// complete reports whether all the branch's pull requests are known, and when each ended.
func (b Branch) complete() bool {
	undated := func(p github.Pull) bool { return p.HasEnded() && p.Ended.IsZero() }
	return !b.Doubtful && !b.CutOff && !slices.ContainsFunc(b.Pulls, undated)
}

// Newer returns the branch's pull requests that came after p.
func (b Branch) Newer(p github.Pull) []github.Pull {
	return slices.DeleteFunc(slices.Clone(b.Pulls), func(q github.Pull) bool { return q.Number <= p.Number })
}

// A Relation is how a branch stands with its pull requests.
type Relation int

// The relations. Only HasOpen and Carries are verdicts.
const (
	Unsure    Relation = iota // it could not be checked
	HasOpen                   // one of its pull requests is open
	LongLived                 // pull requests come and go, and it stays
	Carries                   // it holds the work of a pull request that has ended
	Reused                    // only its name is that of one that has ended
	HasNone
)

// Relation judges the branch, and returns the pull request that is meant, if any.
func (b Branch) Relation() (Relation, github.Pull) {
	switch open := b.in(github.Open); {
	case len(open) > 0:
		return HasOpen, open[0]
	case b.Doubtful:
		return Unsure, github.Pull{}
	case b.LongLived():
		return LongLived, github.Pull{}
	case b.Carried.HasEnded():
		return Carries, b.Carried
	case len(b.Pulls) > 0:
		return Reused, b.Pulls[0]
	case b.CutOff: // by strangers' branches of the same name
		return Unsure, github.Pull{}
	default:
		return HasNone, github.Pull{}
	}
}
