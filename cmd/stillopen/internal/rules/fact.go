// Package rules decides what is stale, and what a branch's pull requests say
// of it. Each rule is a table in which the first row that fits decides.
//
// A rule is handed what a text says, what GitHub and git know, and the time. It
// asks nobody, and prints nothing.
package rules

import (
	"time"

	"stillopen/schema"
)

// A State is GitHub's verdict on a pull request, or else the [schema.Reason]
// for which there is none.
type State string

// The verdicts.
const (
	Open   State = "open"
	Merged State = "merged"
	Closed State = "closed" // without merging
)

// A Fact is what is known of one pull request. Sources differ in what they
// know, so a part that is zero is unknown.
type Fact struct {
	schema.Ref
	State     State
	Failure   *schema.Error // of a call, which left it without a State, a second read or a whole Route
	CheckedAt string        // as in a [schema.Result]

	MergedAt         string // as GitHub wrote it
	Created, EndedAt time.Time

	Base    string // the branch that it merges into
	Head    string // its last commit
	Carried bool   // a scenario says that its branch still holds its work

	Newest    int  // the number of its repository's newest pull request
	OpenTwice bool // it was open in a second read too
	Route     Route
}

// ReadAgain returns what is known after a second read.
func (f Fact) ReadAgain(second Fact) Fact {
	if second.Failure != nil {
		f.Failure = second.Failure
		return f
	}
	second.OpenTwice = second.State == Open
	return second
}

func isOpen(f Fact) bool { return f.State == Open }

// Ended reports whether the pull request is known to have merged or closed.
func (f Fact) Ended() bool { return f.State == Merged || f.State == Closed }

// Settled reports whether there is a verdict on the pull request.
func (f Fact) Settled() bool { return f.State == Open || f.Ended() }

// NotFound reports whether GitHub knows no such pull request. The number may be an issue's.
func (f Fact) NotFound() bool { return f.State == State(schema.NotFound) }

// Facts holds a [Fact] for each pull request that was asked about, by [schema.Ref.Key].
type Facts map[schema.Ref]Fact

// Of returns the zero Fact for a pull request that was not asked about.
func (fs Facts) Of(ref schema.Ref) Fact { return fs[ref.Key()] }

// A Question is what a rule needs to know of one pull request.
type Question struct {
	schema.Ref
	Twice  bool // read it again if it is open
	Follow When // learn its [Route]
}

// A When says in which states a pull request's [Route] is needed. Learning one
// can take more requests. The zero When is never.
type When struct {
	Open, Merged bool
	After        time.Time // a merge before this does not count
}

// Always is the [When] for all the states in which work can be stranded.
func Always() When { return When{Open: true, Merged: true} }

// Applies reports whether f's route is needed.
func (w When) Applies(f Fact) bool {
	return w.Open && f.State == Open || w.Merged && f.State == Merged && f.EndedAt.After(w.After)
}
