package facts

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/github"
	"stillopen/schema"
)

// KnowsBranches reports whether the source can be asked about branches and bases.
func (f *Finder) KnowsBranches() bool {
	return f.Source.Detailed()
}

// Why a branch is not known.
var (
	ErrNoBranches = errors.New("a cassette or a server knows nothing of branches; ask GitHub itself, or use --scenario to test with branches")
	ErrDoubtful   = errors.New("GitHub's answer was incomplete, and could hide an open pull request")
)

// A Branch is what was learned of one [Push].
type Branch struct {
	rules.Branch
	Push      Push
	Repo      schema.Repo // where its pull requests are
	CheckedAt string
	OutOfTime bool // that is why it has an Err
}

// Branch looks up a push in one request. Its error means that nothing could be asked.
func (f *Finder) Branch(ctx context.Context, push Push) (_ Branch, err error) {
	if !f.KnowsBranches() {
		return Branch{}, ErrNoBranches
	}
	repo := push.Repo
	if push.Pull == 0 { // a number belongs to the repository that it came from
		if repo, err = f.DefaultRepo(ctx); err != nil {
			return Branch{}, err
		}
	}
	b := f.askBranch(ctx, repo, github.Branch{Repo: push.Repo, Name: push.Name}, push.Pull)
	b.Push = push
	b.LongLived = b.LongLived || push.LongLived
	if standing, _ := b.Standing(); standing == rules.Reused || standing == rules.Carries { // only these two depend on the branch's commits
		b.Err = f.addOwn(ctx, &b)
	}
	return b, nil
}

func (f *Finder) askBranch(ctx context.Context, repo schema.Repo, branch github.Branch, number int) Branch {
	b := Branch{Repo: repo}
	q := github.Query{Repo: repo}
	if branch.Name != "" {
		q.Branches = []github.Branch{branch}
	}
	if number != 0 {
		q.Numbers = []int{number}
	}
	found, failure := f.find(ctx, q)
	if failure != nil {
		b.Err = failure
		return b
	}
	var answer github.BranchPulls
	if branch.Name != "" {
		answer = found.Branches[0]
	}
	if number != 0 {
		answer = github.BranchPulls{Pulls: found.Pulls, BaseOf: answer.BaseOf}
		if found.Pulls[0].State == "" {
			answer = github.BranchPulls{Doubtful: true}
		}
	}
	b.CheckedAt = found.CheckedAt
	b.Branch = rules.Branch{CutOff: answer.CutOff, LongLived: answer.BaseOf >= rules.ManyPulls}
	for _, p := range answer.Pulls {
		b.Pulls = append(b.Pulls, factOf(p))
	}
	if answer.Doubtful {
		b.Err = ErrDoubtful
	}
	return b
}

func (f *Finder) addOwn(ctx context.Context, b *Branch) error {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	branches, err := f.listBranches(ctx)
	if err != nil {
		return err
	}
	names := namesIn(branches)
	for _, p := range b.Pulls {
		names.Heads = append(slices.Clip(names.Heads), p.Base)
	}
	b.Own, err = branches.Own(ctx, b.Push.Tip, b.Push.Name, names.LongLived)
	return err
}

// Current looks up the current branch with all that bears on lost work: the
// commits that it has left behind, and the route of its pull request.
func (f *Finder) Current(ctx context.Context, push Push, follow rules.When) (Branch, error) {
	b, err := f.Branch(ctx, push)
	b.Err = f.addRescue(ctx, &b)
	if pull, has := b.Pull(); has && follow.Applies(pull) {
		f.follow(ctx, &b.Pulls[slices.IndexFunc(b.Pulls, func(p rules.Fact) bool { return p.Number == pull.Number })])
	}
	return b, err
}

// Together answers questions, and if the source can it also looks up the
// current branch, all at once. So they take one round trip.
func (f *Finder) Together(ctx context.Context, questions []rules.Question, withBranch bool, follow rules.When) (known rules.Facts, b Branch) {
	f.AtOnce = refs.MaxRepos
	lookups := []func(){func() { known = f.Pulls(ctx, questions) }}
	if withBranch && f.KnowsBranches() {
		lookups = append(lookups, func() {
			push, err := f.LocalPush(ctx, "HEAD")
			if err == nil && !push.LongLived {
				b, err = f.Current(ctx, push, follow)
			}
			b.Err = cmp.Or(err, b.Err)
		})
	}
	f.each(len(lookups), func(i int) { lookups[i]() })
	return known, b
}
