package github

import (
	"time"

	"stillopen/schema"
)

// A Pull is what is known of one pull request. A part that is zero is unknown:
// it was not asked for, or could not be read.
type Pull struct {
	schema.Ref
	State State         // "" if there is no verdict, and then nothing else is known
	Doubt schema.Reason // why there is none

	MergedAt       string // as GitHub wrote it
	Created, Ended time.Time

	Base string // the name of its base branch
	From Branch // its head branch
	Head string // its last commit, which a clone may never have fetched; a scenario may shorten it

	// Carried means that its branch holds its work, whatever the branch's
	// commits are. Only a scenario says so.
	Carried bool

	Standing Standing
	History  History
	Stacked  YesNo // in one of GitHub's own stacks; No on a server that has none
}

// HasEnded reports whether p is known to have merged or been closed.
func (p Pull) HasEnded() bool { return p.State == Merged || p.State == Closed }

// A State is a verdict on a pull request, as GitHub spells it.
type State string

// The states of a pull request.
const (
	Open   State = "OPEN"
	Merged State = "MERGED"
	Closed State = "CLOSED" // without merging
)

// A Branch is a name in a repository.
type Branch struct {
	Repo schema.Repo // zero for a fork that is deleted or hidden
	Name string
}

// A YesNo is a fact that may be unknown, and is then "".
type YesNo string

// The two answers.
const (
	Yes YesNo = "yes"
	No  YesNo = "no"
)

// YesIf returns the YesNo for a fact that is known.
func YesIf(fact bool) YesNo {
	if fact {
		return Yes
	}
	return No
}

// Standing is what bears on whether an open pull request can be merged.
type Standing struct {
	Draft     YesNo
	Conflicts YesNo
	Review    Review
	Approved  YesNo // some review approves, which may be too few for Review
	Checks    Checks
}

// A Review is what a pull request's reviews come to. It is "" if that is unknown.
type Review string

// What reviews can come to.
const (
	ReviewApproved   Review = "approved"
	ChangesRequested Review = "changes-requested"
	ReviewRequired   Review = "required"
	NoReview         Review = "none" // none is required, and none approves
)

// Checks is what the checks on a pull request's head come to. It is "" if that is unknown.
type Checks string

// What checks can come to. GitHub's own summary of them, the rollup, can stay
// failed after a run has been repeated, so a failure is confirmed from the runs.
const (
	Passing     Checks = "passing"
	Pending     Checks = "pending"
	NoChecks    Checks = "none"
	Failing     Checks = "failing"
	Unconfirmed Checks = "unconfirmed" // the rollup failed, and the runs could not be read whole
	Superseded  Checks = "superseded"  // the rollup failed, but no run's failure stands
)

// History has the events that bear on where a pull request's work went.
type History struct {
	Known       bool
	ForcePushed time.Time // the last time that its head was; zero if never
	BaseDeleted time.Time // the last time that its base was; zero if never
}
