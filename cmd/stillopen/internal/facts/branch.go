package facts

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/github"
	"stillopen/schema"
)

// A branchSource is a [github.Source] that can look up a branch. A cassette cannot.
type branchSource interface {
	AskBranch(context.Context, github.Branch) (*github.BranchPulls, error)
}

// A Push is a commit, and where it goes.
type Push struct {
	git.Destination
	Tip  string
	From string // the local branch, if it is one's

	// LongLived is set if the clone alone shows that there is nothing to stop.
	LongLived bool
}

// LocalPush returns what git would push for a local branch, or for HEAD.
func (f *Finder) LocalPush(ctx context.Context, name string) (Push, error) {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	branches, err := f.listBranches(ctx)
	if err != nil {
		return Push{}, err
	}
	branch, err := branches.Local(name)
	if err != nil {
		return Push{}, err
	}
	to, err := branches.Destination(ctx, branch.Name)
	return Push{Destination: to, Tip: branch.Tip, From: branch.Name, LongLived: branches.LongLived(to.Name)}, err
}

// Complete fills in pushes that have a Name, and a Tip or else a From, given
// the arguments of git's pre-push hook.
func (f *Finder) Complete(ctx context.Context, pushes []Push, remote, url string) error {
	clone, err := f.Clone(ctx)
	if err != nil {
		return err
	}
	repo, err := clone.PushedTo(ctx, remote, url)
	if err != nil {
		return err
	}
	branches, err := f.listBranches(ctx)
	if err != nil {
		return err
	}
	for i := range pushes {
		p := &pushes[i]
		p.Repo = repo
		p.LongLived = branches.LongLived(p.Name)
		if p.Tip != "" {
			continue
		}
		if p.Tip, err = clone.Commit(ctx, p.From); err != nil {
			return err
		}
	}
	return nil
}

// A Branch is what was learned of one [Push].
type Branch struct {
	rules.Branch
	Push      Push
	Repo      schema.Repo // where its pull requests are
	CheckedAt string
	Err       error // why nothing was learned
}

// ErrDoubtful says why a branch is [rules.Unsure] though GitHub answered.
var ErrDoubtful = errors.New("GitHub's answer was incomplete, and could hide an open pull request")

// Branches looks up pushes from [Finder.LocalPush] or [Finder.Complete], with
// one request for each. Its error means that nothing could be asked.
func (f *Finder) Branches(ctx context.Context, pushes ...Push) ([]Branch, error) {
	source, ok := f.Source.(branchSource)
	if !ok {
		return nil, errors.New("a branch's lookup is neither recorded nor replayed; use --scenario to test with branches")
	}
	found := make([]Branch, len(pushes))
	var calls errgroup.Group
	calls.SetLimit(atOnce)
	for i, push := range pushes {
		b := &found[i]
		b.Push, b.Repo = push, push.Repo
		if push.Pull == 0 { // a number belongs to the repository that it came from
			var err error
			if b.Repo, err = f.DefaultRepo(ctx); err != nil {
				return nil, err
			}
		}
		calls.Go(func() error {
			b.Err = f.lookUp(ctx, source, b)
			return nil
		})
	}
	return found, calls.Wait()
}

func (f *Finder) lookUp(ctx context.Context, source branchSource, b *Branch) error {
	var pulls *github.BranchPulls
	failure := f.call(ctx, b.Repo, func(ctx context.Context) (err error) {
		pulls, err = source.AskBranch(ctx, github.Branch{Repo: b.Repo, Head: b.Push.Repo, Name: b.Push.Name, Number: b.Push.Pull})
		return err
	})
	if failure != nil {
		return failure
	}
	b.CheckedAt = pulls.CheckedAt
	b.Branch = rules.Branch{Doubtful: pulls.Doubtful, LongLived: b.Push.LongLived || pulls.IsBase}
	for _, number := range pulls.Open {
		b.Pulls = append(b.Pulls, rules.Fact{Ref: refs.Ref{Repo: b.Repo, Number: number}, State: rules.Open})
	}
	var bases []string
	for _, p := range pulls.Ended {
		fact := rules.Fact{Ref: refs.Ref{Repo: b.Repo, Number: p.Number}, Created: p.Created, Base: p.Base, Head: p.HeadOid, Carried: p.Carried}
		setEnding(&fact, p.Falsified)
		b.Pulls = append(b.Pulls, fact)
		bases = append(bases, p.Base)
	}
	if standing, _ := b.Standing(); standing != rules.Reused && standing != rules.Carries { // the history could change no other
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	branches, err := f.listBranches(ctx)
	if err == nil {
		b.Own, err = branches.Own(ctx, b.Push.Tip, bases)
	}
	return err
}
