package rules

import (
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/git"
)

// A Branch is what is known of a branch and its pull requests.
type Branch struct {
	Pulls     []Fact // newest first
	Doubtful  bool   // an open one could be missing from Pulls
	LongLived bool
	Own       git.Own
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
	open := slices.IndexFunc(b.Pulls, func(p Fact) bool { return p.State == Open })
	carried := slices.IndexFunc(b.Pulls, b.carries)
	switch {
	case open >= 0:
		return HasOpen, b.Pulls[open]
	case b.Doubtful:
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

// carries reports whether the branch holds p's work. Amending and rebasing give
// a commit a new id but keep the time at which it was authored, so a commit
// that is older than p counts too. That needs a copy of p's base: without one,
// the old commit could be the base's.
func (b Branch) carries(p Fact) bool {
	knowsBase := slices.Contains(b.Own.Bases, p.Base)
	return p.Carried || slices.ContainsFunc(b.Own.Commits, func(c git.Commit) bool {
		return p.HasHead(c.ID) || knowsBase && c.Authored.Before(p.Created)
	})
}

// HasHead reports whether commit is the pull request's last. GitHub gives a
// whole id, but a scenario may shorten it as git does, to 7 digits or more.
func (f Fact) HasHead(commit string) bool {
	return len(f.Head) >= 7 && strings.HasPrefix(commit, f.Head)
}
