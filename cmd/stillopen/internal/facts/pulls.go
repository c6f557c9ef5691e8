package facts

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/schema"
)

// States looks up a list in which each reference has its repository, and none
// is repeated. A call that fails does so for its whole repository, so that a
// part of its verdicts cannot pass for the whole.
func (f *Finder) States(ctx context.Context, list []refs.Ref) rules.Facts {
	var batches [][]refs.Ref
	for _, group := range ByRepo(list) {
		batches = slices.AppendSeq(batches, slices.Chunk(group, schema.MaxBelieved))
	}
	answers := make([][]rules.Fact, len(batches))
	var calls errgroup.Group
	calls.SetLimit(atOnce)
	for i, batch := range batches {
		calls.Go(func() error {
			answers[i] = f.states(ctx, batch)
			return nil
		})
	}
	_ = calls.Wait() // each failure is in its facts

	all := slices.Concat(answers...)
	failures := map[string]*schema.Error{}
	for _, fact := range all {
		if failures[fact.Repo.Key()] == nil {
			failures[fact.Repo.Key()] = fact.Failure
		}
	}
	facts := rules.Facts{}
	for _, fact := range all {
		if failure := failures[fact.Repo.Key()]; failure != nil {
			fact = rules.Fact{Ref: fact.Ref, Failure: failure}
		}
		facts[fact.Key()] = fact
	}
	return facts
}

// ByRepo groups a list by repository, and keeps its order.
func ByRepo(list []refs.Ref) [][]refs.Ref {
	var groups [][]refs.Ref
	for _, ref := range list {
		i := slices.IndexFunc(groups, func(group []refs.Ref) bool { return group[0].Repo.Key() == ref.Repo.Key() })
		if i < 0 {
			groups = append(groups, []refs.Ref{ref})
		} else {
			groups[i] = append(groups[i], ref)
		}
	}
	return groups
}

// Call makes one call of the tool, for up to 100 numbers or for none.
func (f *Finder) Call(ctx context.Context, repo schema.Repo, numbers ...int) (result *schema.Result, _ *schema.Error) {
	req := schema.Request{Repo: repo, State: schema.Open, Limit: 1, BelievedOpen: append([]int{}, numbers...)}
	failure := f.call(ctx, repo, func(ctx context.Context) error {
		answer, err := f.Source.Ask(ctx, req, "")
		result = answer.Result
		return err
	})
	return result, failure
}

// states looks up one repository's batch, with the tool's own query.
func (f *Finder) states(ctx context.Context, batch []refs.Ref) []rules.Fact {
	numbers := make([]int, len(batch))
	for i, ref := range batch {
		numbers[i] = ref.Number
	}
	result, failure := f.Call(ctx, batch[0].Repo, numbers...)
	facts := make([]rules.Fact, len(batch))
	for i, ref := range batch {
		facts[i] = rules.Fact{Ref: ref, Failure: failure}
		if failure == nil {
			facts[i] = factIn(result, ref)
		}
	}
	return facts
}

func factIn(result *schema.Result, ref refs.Ref) rules.Fact {
	fact := rules.Fact{Ref: ref, State: rules.State(schema.Unresolved), CheckedAt: result.CheckedAt}
	if slices.Contains(result.Belief.StillOpen, ref.Number) {
		fact.State = rules.Open
	}
	for _, ended := range result.Belief.Falsified {
		if ended.Number == ref.Number {
			setEnding(&fact, ended)
		}
	}
	for _, doubt := range result.Belief.Unverifiable {
		if doubt.Number == ref.Number {
			fact.State = rules.State(doubt.Reason)
		}
	}
	return fact
}

func setEnding(fact *rules.Fact, ended schema.Falsified) {
	fact.State = rules.Closed
	if ended.MergedAt != nil {
		fact.State, fact.MergedAt = rules.Merged, *ended.MergedAt
		fact.EndedAt, _ = time.Parse(time.RFC3339, fact.MergedAt) // a verdict's time is valid
	}
}
