package github

import (
	"context"
	"fmt"
	"slices"

	"stillopen/schema"
)

// An Asker answers the MCP tool's one question.
type Asker interface {
	// Ask answers req, or fails with a [*schema.Error]. callerToken is the
	// caller's own GitHub token, if callers bring one.
	Ask(ctx context.Context, req schema.Request, callerToken string) (Answer, error)
}

// A Source is what every command asks: GitHub, a scenario, or, through
// [ToolOnly], a cassette or a stillopen server.
type Source interface {
	Asker

	// Find answers q, or fails with a [*schema.Error].
	Find(ctx context.Context, q Query) (Found, error)

	// Detailed reports whether Find knows more than states, merge times and the
	// newest open number. If not, it refuses a Query for Branches or Ended, and
	// the other parts of a Pull stay zero.
	Detailed() bool
}

// MaxBranches is the most branches that one [Query] may have.
const MaxBranches = 20

// A Query says which of a repository's pull requests to find, and how much to learn of them.
type Query struct {
	Repo     schema.Repo
	Numbers  []int    // at most schema.MaxBelieved, with no repeats
	Branches []Branch // at most MaxBranches, each in Repo or in a fork of it
	Ended    bool     // also the 100 newest pull requests that have ended

	Standing bool // each open Pull that is found gets its Standing
	History  bool // each Pull that is found gets its History and Stacked
}

// Found is the answer to a [Query].
type Found struct {
	CheckedAt string // as in a [schema.Result]

	// Newest is the number of the repository's newest pull request, if Numbers
	// were asked about. A scenario leaves it 0.
	Newest int

	Pulls    []Pull        // one for each of Numbers, in order
	Branches []BranchPulls // one for each of Branches, in order
	Ended    []Pull        // newest first; Find fails if this list has a hole
}

// BranchPulls is what is known of the pull requests of one [Branch].
type BranchPulls struct {
	// Pulls are those whose head is the branch, and not a stranger's branch of
	// the same name: the open ones and then the ended, each newest first.
	Pulls []Pull

	Doubtful bool // an open one could be missing, or a part could not be read
	CutOff   bool // older ended ones could be missing
	BaseOf   int  // how many pull requests have the branch as their base
}

// Validate returns the failure for a query that no [Source] answers.
func (q Query) Validate() error {
	outOfRange := func(number int) bool { return number < 1 || number > schema.MaxNumber }
	distinct := slices.Compact(slices.Sorted(slices.Values(q.Numbers)))
	unnamed := func(b Branch) bool { return b.Name == "" }
	switch {
	case q.Repo.IsZero():
		return invalid("give a repository.")
	case len(q.Numbers) > schema.MaxBelieved, len(distinct) < len(q.Numbers), slices.ContainsFunc(q.Numbers, outOfRange):
		return invalid(fmt.Sprintf("give at most %d different numbers, from 1 to %d.", schema.MaxBelieved, schema.MaxNumber))
	case len(q.Branches) > MaxBranches, slices.ContainsFunc(q.Branches, unnamed):
		return invalid(fmt.Sprintf("give at most %d branches, each with a name.", MaxBranches))
	default:
		return nil
	}
}

func invalid(message string) *schema.Error {
	return &schema.Error{Code: schema.InvalidInput, Message: message}
}
