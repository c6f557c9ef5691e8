package facts

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/github"
	"stillopen/schema"
)

// follow learns a pull request's route, one branch at a time, until the rule
// needs no more. A source that knows no bases leaves it unknown.
func (f *Finder) follow(ctx context.Context, fact *rules.Fact) {
	fact.Route.Bases = map[string]rules.Branch{}
	place := fact.Place()
	for ; place.NeedsBase != ""; place = fact.Place() {
		base := f.base(ctx, fact.Repo, place.NeedsBase)
		fact.Route.Bases[place.NeedsBase] = base
		if failure, ok := errors.AsType[*schema.Error](base.Err); ok {
			fact.Failure = cmp.Or(fact.Failure, failure)
		}
	}
	if place.NeedsStack {
		stack, failure := f.stack(ctx, place.Path)
		fact.Route.Stack = stack
		fact.Failure = cmp.Or(fact.Failure, failure)
	}
}

type baseKey struct{ repo, name string }

// base returns a branch of repo with its pull requests. Many pull requests can
// have one base, and it is asked about once.
func (f *Finder) base(ctx context.Context, repo schema.Repo, name string) rules.Branch {
	if f.longLived(ctx, name) {
		return rules.Branch{LongLived: true}
	}
	asked, _ := f.bases.LoadOrStore(baseKey{repo.Key(), name}, new(once[Branch]))
	base, _ := asked.(*once[Branch]).get(func() (Branch, error) {
		return f.askBranch(ctx, repo, github.Branch{Repo: repo, Name: name}, 0), nil
	})
	return base.Branch
}

// longLived goes by a branch's name. It needs no clone, but one may know more names.
func (f *Finder) longLived(ctx context.Context, name string) bool {
	if (rules.Names{}).LongLived(name) {
		return true
	}
	branches, err := f.listBranches(ctx)
	return err == nil && namesIn(branches).LongLived(name)
}

// stack asks in a request of its own, since an unknown field fails a whole one.
func (f *Finder) stack(ctx context.Context, path []rules.Fact) (rules.Stack, *schema.Error) {
	if f.Host != "github.com" {
		return rules.NotStacked, nil
	}
	var numbers []int
	for _, p := range path {
		numbers = append(numbers, p.Number)
	}
	answer, failure := f.find(ctx, github.Query{Repo: path[0].Repo, Numbers: numbers, History: true})
	switch {
	case slices.ContainsFunc(answer.Pulls, func(p github.Pull) bool { return p.Stacked == github.Yes }):
		return rules.Stacked, nil
	case failure != nil || slices.ContainsFunc(answer.Pulls, func(p github.Pull) bool { return p.Stacked == "" }):
		return rules.StackUnknown, failure
	default:
		return rules.NotStacked, nil
	}
}
