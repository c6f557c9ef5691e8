package rules

import (
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/git"
)

// A Branch is what is known of a branch and its pull requests.
type Branch struct {
	Pulls     []Fact // the open ones and then the ended, each newest first
	Err       error  // why an open one could be missing, or the history is unknown
	CutOff    bool   // older ended ones could be missing
	LongLived bool
	Own       git.Own
	Rescue
}

// A Standing is how a branch stands with its pull requests.
type Standing int

// The standings, of which only HasOpen and Carries are verdicts.
const (
	Unsure    Standing = iota // it could not be checked
	HasOpen                   // one of its pull requests is open
	LongLived                 // pull requests come and go, and it stays
	Carries                   // it holds the work of a pull request that has ended
	Reused                    // only its name is that of one that has ended
	HasNone
)

// Standing judges the branch, and returns the pull request that is meant, if any.
func (b Branch) Standing() (Standing, Fact) {
	open := slices.IndexFunc(b.Pulls, isOpen)
	carried := slices.IndexFunc(b.Pulls, b.carries)
	switch {
	case open >= 0:
		return HasOpen, b.Pulls[open]
	case b.Err != nil:
		return Unsure, Fact{}
	case b.LongLived:
		return LongLived, Fact{}
	case carried >= 0:
		return Carries, b.Pulls[carried]
	case len(b.Pulls) > 0:
		return Reused, b.Pulls[0]
	default:
		return HasNone, Fact{}
	}
}

// Pull returns the branch's own pull request: one that is open, or that it carries.
func (b Branch) Pull() (Fact, bool) {
	standing, pull := b.Standing()
	return pull, standing == HasOpen || standing == Carries
}

// carries reports whether the branch holds p's work. Amending and rebasing give
// a commit a new id but keep the time at which it was authored, so a commit
// that is older than p counts too, unless it could be other work: that of
// another branch, or of a base that the clone has no copy of.
func (b Branch) carries(p Fact) bool {
	knowsBase := slices.Contains(b.Own.Bases, p.Base)
	return p.Carried || slices.ContainsFunc(b.Own.Commits, func(c git.Commit) bool {
		return p.HasHead(c.ID) || knowsBase && !c.Shared && c.Authored.Before(p.Created)
	})
}

// HasHead reports whether commit is the pull request's last. GitHub gives a
// whole id, but a scenario may shorten it as git does, to 7 digits or more.
func (f Fact) HasHead(commit string) bool {
	return len(f.Head) >= 7 && strings.HasPrefix(commit, f.Head)
}
