package github

import (
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A pullRow has all that a search can select of a pull request.
type pullRow struct {
	wire.Lookup
	CreatedAt         wire.Field[time.Time]     `json:"createdAt"`
	ClosedAt          wire.Field[time.Time]     `json:"closedAt"`
	BaseRefName       wire.Field[string]        `json:"baseRefName"`
	HeadRefName       wire.Field[string]        `json:"headRefName"`
	HeadRefOid        wire.Field[string]        `json:"headRefOid"`
	IsCrossRepository wire.Field[bool]          `json:"isCrossRepository"`
	HeadRepository    wire.Field[repositoryRow] `json:"headRepository"`

	IsDraft        wire.Field[bool]   `json:"isDraft"`
	Mergeable      wire.Field[string] `json:"mergeable"`
	ReviewDecision wire.Field[string] `json:"reviewDecision"`
	Approvals      wire.Field[count]  `json:"reviews"`
	Rollup         wire.Field[rollup] `json:"statusCheckRollup"`

	ForcePushed wire.Field[wire.Page[event]] `json:"forcePushed"`
	BaseDeleted wire.Field[wire.Page[event]] `json:"baseDeleted"`
	Stack       wire.Field[struct{}]         `json:"stack"`
}

type repositoryRow struct {
	ID            wire.Field[string]      `json:"id"`
	NameWithOwner wire.Field[schema.Repo] `json:"nameWithOwner"`
}

type count struct {
	TotalCount wire.Field[int] `json:"totalCount"`
}

type rollup struct {
	State wire.Field[string] `json:"state"`
}

type event struct {
	CreatedAt wire.Field[time.Time] `json:"createdAt"`
}

func (r pullRow) state() State { return State(r.State.Value) }

// pull returns the row at path, whose state must be beyond doubt. A detail that
// cannot be read is left out.
func (a *searchAnswer) pull(row pullRow, path jsontext.Pointer) Pull {
	p := Pull{
		Ref:   schema.Ref{Repo: a.search.Repo, Number: row.Number.Value},
		State: row.state(),
		From:  Branch{Repo: row.HeadRepository.Value.NameWithOwner.Value, Name: row.HeadRefName.Value},
	}
	if row.IsCrossRepository.OK() && !row.IsCrossRepository.Value {
		p.From.Repo = a.search.Repo // as the caller spells it, which may be an old name
	}
	if row.CreatedAt.OK() { // a base is judged against this time, so it is of no use alone
		p.Created = row.CreatedAt.Value
		p.Base = row.BaseRefName.Value
	}
	if isCommit(row.HeadRefOid.Value) {
		p.Head = row.HeadRefOid.Value
	}

	// GitHub gives null for "none" and for "you may not know", and only an error tells which.
	noErrorIn := func(field string) bool { return len(a.reply.ErrorsAbout(path.AppendToken(field))) == 0 }
	switch p.State {
	case Open:
		p.Standing = row.standing(noErrorIn)
	case Merged:
		p.MergedAt = row.MergedAt.Value.Text
		p.Ended = row.MergedAt.Value.At
	case Closed:
		p.Ended = row.ClosedAt.Value
	}
	if noErrorIn("forcePushed") && noErrorIn("baseDeleted") {
		p.History = row.history()
	}
	switch {
	case row.Stack.OK():
		p.Stacked = Yes
	case row.Stack.Null() && noErrorIn("stack"), a.search.History && a.search.lacked&stackField != 0:
		p.Stacked = No
	}
	return p
}

// isCommit reports whether s names a commit in full, by SHA-1 or SHA-256.
func isCommit(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}

func (r pullRow) history() History {
	forcePushed, pushesKnown := lastEvent(r.ForcePushed.Value)
	baseDeleted, deletionsKnown := lastEvent(r.BaseDeleted.Value)
	if !pushesKnown || !deletionsKnown {
		return History{}
	}
	return History{Known: true, ForcePushed: forcePushed, BaseDeleted: baseDeleted}
}

// lastEvent returns the zero time if there is known to be no event.
func lastEvent(page wire.Page[event]) (_ time.Time, known bool) {
	events := page.Nodes.Value
	if len(events) == 0 {
		return time.Time{}, page.Nodes.OK()
	}
	last := events[len(events)-1].Value.CreatedAt
	return last.Value, last.OK()
}

func (r pullRow) standing(noErrorIn func(field string) bool) (s Standing) {
	if r.IsDraft.OK() {
		s.Draft = YesIf(r.IsDraft.Value)
	}
	switch r.Mergeable.Value { // UNKNOWN until GitHub has worked it out
	case "CONFLICTING":
		s.Conflicts = Yes
	case "MERGEABLE":
		s.Conflicts = No
	}
	if approvals := r.Approvals.Value.TotalCount; approvals.OK() {
		s.Approved = YesIf(approvals.Value > 0)
	}

	noneRequired := r.ReviewDecision.Null() && noErrorIn("reviewDecision")
	switch decision := r.ReviewDecision.Value; {
	case decision == "APPROVED", noneRequired && s.Approved == Yes:
		s.Review = ReviewApproved
		s.Approved = Yes
	case decision == "CHANGES_REQUESTED":
		s.Review = ChangesRequested
	case decision == "REVIEW_REQUIRED":
		s.Review = ReviewRequired
	case noneRequired && s.Approved == No:
		s.Review = NoReview
	}

	switch r.Rollup.Value.State.Value {
	case "SUCCESS":
		s.Checks = Passing
	case "PENDING", "EXPECTED":
		s.Checks = Pending
	case "FAILURE", "ERROR":
		s.Checks = Unconfirmed // until the runs have been read
	}
	if r.Rollup.Null() && noErrorIn("statusCheckRollup") {
		s.Checks = NoChecks
	}
	return s
}
