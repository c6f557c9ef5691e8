package verify

import (
	"strings"

	"stillopen/github"
)

// These judge the claims about an open pull request's standing.

func green(r Reads) Judgement {
	switch r.Standing.Checks {
	case github.Passing:
		return holds()
	case github.Failing:
		return refuted(FailingChecks.String(), FailingChecks)
	case github.Unconfirmed:
		return doubted("GitHub says that its checks are failing, though their runs could not all be read", FailingChecks)
	case github.Superseded:
		return doubted("GitHub says that its checks failed, though each run that did was cancelled or run again")
	case github.Pending:
		return doubted("its checks have not finished")
	case github.NoChecks:
		return doubted("GitHub shows no checks for its last commit")
	default:
		return unchecked("its checks could not be read")
	}
}

func approved(r Reads) Judgement {
	switch s := r.Standing; {
	case s.Review == github.ReviewApproved:
		return holds()
	case s.Review == "" || s.Approved == "":
		return unchecked("its reviews could not be read")
	case s.Approved == github.Yes && s.Review == github.ChangesRequested:
		return doubted("one review approves it, and another requests changes", ChangesRequested)
	case s.Approved == github.Yes: // it needs a second approval, which the claim does not deny
		return holds()
	case s.Review == github.ChangesRequested:
		return refuted("no review approves it, and "+ChangesRequested.String(), ChangesRequested)
	case s.Review == github.ReviewRequired:
		return refuted("no review approves it, and one is required")
	default: // nothing stands against it: where no review is required, people approve in a comment
		return holds()
	}
}

func noConflicts(r Reads) Judgement {
	switch {
	case r.Standing.Conflicts == github.No:
		return holds()
	case r.Standing.Conflicts == "":
		return unchecked("GitHub has not worked out whether it has conflicts")
	case r.Earlier.Standing.Conflicts != github.Yes || r.Earlier.Head != r.Head:
		return unchecked(readOnce)
	default:
		return refuted(Conflicts.String(), Conflicts)
	}
}

// ready does not ask for a review that is required, or for checks that are
// pending: "ready to merge" is often said of a pull request that waits for just those.
func ready(r Reads) Judgement {
	var reasons []string
	var trouble []Trouble
	if r.Standing.Draft == github.Yes {
		reasons = append(reasons, "it is a draft")
	}
	if ChangesRequested.In(r.Standing) == github.Yes {
		reasons = append(reasons, ChangesRequested.String())
		trouble = append(trouble, ChangesRequested)
	}
	conflicts := noConflicts(r)
	if conflicts.Verdict == Refuted {
		reasons = append(reasons, conflicts.Why)
		trouble = append(trouble, Conflicts)
	}
	switch {
	case reasons != nil:
		return refuted(strings.Join(reasons, ", and "), trouble...)
	case FailingChecks.In(r.Standing) == github.Yes: // they may be optional ones
		return doubted(FailingChecks.String(), FailingChecks)
	case conflicts.Verdict == Unchecked:
		return conflicts
	case len(Unknowns(r.Standing)) > 0:
		return unchecked(strings.Join(Unknowns(r.Standing), ", "))
	default:
		return holds()
	}
}

func pushed(r Reads) Judgement {
	switch {
	case r.Unpushed == github.No:
		return holds()
	case r.Unpushed == "":
		return unchecked("that needs a clone that has its last commit")
	case r.Earlier.Unpushed != github.Yes:
		return unchecked(readOnce)
	default:
		return refuted("its local branch has commits that GitHub lacks")
	}
}
