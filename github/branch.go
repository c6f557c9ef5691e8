package github

import (
	"context"
	"net/http"
	"time"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A Branch says whose pull requests to look for.
type Branch struct {
	Repo schema.Repo // where the pull requests are
	Head schema.Repo // where the branch is pushed: Repo, or a fork of it
	Name string      // the branch's name in Head

	// Number, if not zero, is the branch's one pull request, whatever its head.
	// Name may then be empty, and serves only to tell whether it is a base.
	Number int
}

// BranchPulls is what one request learned of a [Branch]. A stranger's pull
// request from a branch of the same name is in none of it.
type BranchPulls struct {
	CheckedAt string // as in a [schema.Result]

	Open  []int       // newest first
	Ended []EndedPull // newest first

	// Doubtful means that an open pull request could be missing from Open, or
	// that a part of the answer could not be read. Open still holds what could
	// be, and a [Client] leaves Ended empty.
	Doubtful bool

	// IsBase means that some pull request has the branch as its base.
	IsBase bool
	BaseOf int // how many have; a Client counts no further than 3

	// Pulls has all that could be read, Doubtful or not: the open ones, and
	// then the ended. CutOff means that older ended ones could be missing.
	Pulls  []Pull
	CutOff bool
}

// An EndedPull is a branch's pull request that has merged or closed.
type EndedPull struct {
	schema.Falsified

	Created time.Time
	HeadOid string // its last commit, which a clone may never have fetched; a scenario may shorten it
	Base    string // the name of its base branch

	// Carried means that the branch holds this pull request's work whatever
	// its commits are. Only a scenario says so.
	Carried bool
}

// AskBranch finds b's pull requests in one request, with the client's own
// credential, or fails with a [*schema.Error]. It waits, resends and fails as
// [Client.Ask] does, but an answer that is only partly readable is Doubtful.
func (c *Client) AskBranch(ctx context.Context, b Branch) (*BranchPulls, error) {
	if b.Repo.IsZero() || b.Number < 0 || b.Number > schema.MaxNumber || b.Number == 0 && b.Name == "" {
		return nil, &schema.Error{Code: schema.InvalidInput, Message: "give a repository, and a branch's name or its pull request's number."}
	}
	q := &branchQuestion{branch: wire.Branch(b)}
	if _, failure := c.call(ctx, b.Repo, q, ""); failure != nil {
		return nil, failure
	}
	return q.pulls, nil
}

type branchQuestion struct {
	branch wire.Branch
	pulls  *BranchPulls
}

func (q *branchQuestion) body(bool) []byte { return wire.BranchQuery(q.branch) }

func (q *branchQuestion) read(x *Exchange) (bool, wire.Faults) {
	p, faults := wire.ReadBranch(x.Body, q.branch)
	if p == nil || x.Status != http.StatusOK {
		return false, faults
	}
	q.pulls = &BranchPulls{CheckedAt: x.checkedAt(), Doubtful: p.Doubtful, IsBase: p.BaseOf > 0, BaseOf: p.BaseOf, Pulls: p.Pulls, CutOff: p.CutOff}
	for _, pull := range p.Pulls {
		if pull.State == "OPEN" {
			q.pulls.Open = append(q.pulls.Open, pull.Number)
		} else if !p.Doubtful {
			q.pulls.Ended = append(q.pulls.Ended, endedPull(pull))
		}
	}
	return true, faults
}

func endedPull(p Pull) EndedPull {
	ended := EndedPull{Falsified: schema.Falsified{Number: p.Number, State: p.State}, Created: p.Created, HeadOid: p.HeadOid, Base: p.Base}
	if p.MergedAt != "" {
		ended.MergedAt = &p.MergedAt
	}
	return ended
}
