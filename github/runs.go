package github

import (
	"context"
	"net/http"
	"slices"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// confirmFailures reads the runs of the pull requests whose rollup has failed,
// all in one request. Those that it cannot read stay [Unconfirmed].
func (c *Client) confirmFailures(ctx context.Context, repo schema.Repo, found Found) {
	var failed []*Pull
	collect := func(pulls []Pull) {
		for i := range pulls {
			if pulls[i].Standing.Checks == Unconfirmed {
				failed = append(failed, &pulls[i])
			}
		}
	}
	collect(found.Pulls)
	for _, branch := range found.Branches {
		collect(branch.Pulls)
	}
	if len(failed) == 0 {
		return
	}

	runs := c.readRuns(ctx, repo, failed)
	for _, p := range failed {
		// The runs of a commit that was pushed meanwhile say nothing of this one.
		if row := runs[p.Number]; row != nil && row.Value.HeadRefOid.Value == p.Head {
			p.Standing.Checks = judgeRuns(row.Value.Rollup.Value.Contexts.Value)
		}
	}
}

// readRuns returns the runs of up to 100 pull requests by number, or nil. They are asked for
// apart from the rollup's state, because they are slow to list and can change that state.
func (c *Client) readRuns(ctx context.Context, repo schema.Repo, pulls []*Pull) map[int]*wire.Field[runsRow] {
	doc := newDocument(repo)
	doc.fragment("runs", runsFields)
	var numbers []int
	for _, p := range pulls {
		if len(numbers) < schema.MaxBelieved && !slices.Contains(numbers, p.Number) {
			numbers = append(numbers, p.Number)
			doc.inside("%s", wire.LookUp(p.Number, `...runs`))
		}
	}
	rows := map[int]*wire.Field[runsRow]{}
	read := func(x *Exchange) (bool, wire.Faults) {
		fields := wire.Aliases{}
		for _, number := range numbers {
			rows[number] = new(wire.Field[runsRow])
			fields[wire.Alias(number)] = rows[number]
		}
		reply := wire.Decode(x.Body, fields, nil)
		return x.Status == http.StatusOK && reply.Resolved, reply.Faults()
	}
	if _, failure := c.call(ctx, question{repo: repo, body: doc.body(), read: read}, ""); failure != nil {
		return nil
	}
	return rows
}

const runsFields = `headRefOid statusCheckRollup{contexts(first:100){pageInfo{hasNextPage} ` +
	`nodes{...on CheckRun{name status conclusion} ...on StatusContext{context state}}}}`

type runsRow struct {
	HeadRefOid wire.Field[string] `json:"headRefOid"`
	Rollup     wire.Field[struct {
		Contexts wire.Field[wire.Page[run]] `json:"contexts"`
	}] `json:"statusCheckRollup"`
}

// judgeRuns says what a failed rollup comes to. A failure stands if its name
// has no other run that passed or still may.
func judgeRuns(page wire.Page[run]) Checks {
	if !page.Complete() {
		return Unconfirmed
	}
	failures, cleared := map[string]bool{}, map[string]bool{}
	for _, node := range page.Nodes.Value {
		switch name, outcome := node.Value.outcome(); outcome {
		case runUnreadable:
			return Unconfirmed
		case runFailed:
			failures[name] = true
		case runPassed, runUnfinished:
			cleared[name] = true
		case runAbandoned:
		}
	}
	for name := range failures {
		if !cleared[name] {
			return Failing
		}
	}
	return Superseded
}

// A run is a check run, which has the first three fields, or a commit status.
type run struct {
	Name       wire.Field[string] `json:"name"`
	Status     wire.Field[string] `json:"status"`
	Conclusion wire.Field[string] `json:"conclusion"`

	Context wire.Field[string] `json:"context"`
	State   wire.Field[string] `json:"state"`
}

type runOutcome int

const (
	runUnreadable runOutcome = iota
	runPassed
	runFailed
	runUnfinished
	runAbandoned // it neither failed nor makes up for a failure
)

func (r run) outcome() (name string, _ runOutcome) {
	switch {
	case r.Context.OK():
		return r.Context.Value, outcomeOf(r.State.Value)
	case !r.Name.OK() || !r.Status.OK():
		return "", runUnreadable
	case r.Status.Value != "COMPLETED":
		return r.Name.Value, runUnfinished
	default:
		return r.Name.Value, outcomeOf(r.Conclusion.Value)
	}
}

// outcomeOf reads a check run's conclusion, or a commit status's state.
func outcomeOf(word string) runOutcome {
	switch word {
	case "SUCCESS", "NEUTRAL", "SKIPPED":
		return runPassed
	case "FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE", "ACTION_REQUIRED":
		return runFailed
	case "PENDING", "EXPECTED":
		return runUnfinished
	case "CANCELLED", "STALE":
		return runAbandoned
	default:
		return runUnreadable
	}
}
