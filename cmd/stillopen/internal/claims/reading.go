package claims

import (
	"path"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/prose"
	"stillopen/schema"
)

// A Reading is what a text says of pull requests. It holds none of the text's
// words but the names of repositories, and survives a round trip through JSON.
type Reading struct {
	Mentions []Mention // in order

	// Unbound has the claims that found no pull request, such as "CI is green"
	// or "I pushed the fix". Open and Merged are here only if said of "the PR".
	Unbound Set

	NamesThePR bool // it says "the PR" or "this pull request", with no number or URL after that
	HasEnding  bool // it has an ending or a hint of one, of anything; false unless [MayRefer] is true
}

// A Mention is one reference, read in the light of its whole text.
type Mention struct {
	schema.Ref      // Repo is zero for a bare number
	Line       int  // from 1
	Claims     Set  // what the text states of it at this place, and does not later withdraw
	SaidEnded  bool // the text says or hints that it has ended, here or elsewhere
	Bare       bool // nowhere does the text give its repository
	MayBeIssue bool // it is a bare #123, not "PR #123", OWNER/NAME#123 or a URL

	// These two are for [Mention.Elsewhere], and only a bare number has them.
	Given []schema.Repo `json:",omitempty"` // up to two with which the text gives this number
	Near  prose.Repos   `json:",omitempty"` // OWNER/NAME or NAME, from its sentence, heading or lead-in
}

// Elsewhere reports whether a bare number may be another repository's than
// home, and so must be passed over. It may if the text gives that number with
// another repository, or if its sentence, heading or lead-in names one.
func (m Mention) Elsewhere(home schema.Repo) bool {
	isOther := func(r schema.Repo) bool { return r.Key() != home.Key() }
	// With any other owner than home's, a/b is more likely a branch or a folder.
	isSibling := func(repo string) bool {
		owner, name := path.Split(repo)
		return (owner == "" || strings.EqualFold(owner, home.Owner+"/")) && !strings.EqualFold(name, home.Name)
	}
	return slices.ContainsFunc(m.Given, isOther) || slices.ContainsFunc(m.Near, isSibling)
}
