package facts

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github"
	"stillopen/schema"
)

// Why a branch is not known.
var (
	ErrNoBranches = errors.New("a cassette or a server knows nothing of branches; ask GitHub itself, or use --scenario to test with branches")
	ErrDoubtful   = errors.New("GitHub's answer was incomplete, and could hide its pull request")
)

// A Branch is what was learned of one [Push].
type Branch struct {
	landing.Branch
	Push      Push
	Repo      schema.Repo // where its pull requests are
	CheckedAt string
	Err       error // why its relation is Unsure

	Pull Fact    // its own pull request, which is open or carried, if it has one
	Own  git.Own // its own commits; only looked for if all its pull requests have ended
}

// Failed reports whether a call or git failed. An answer that is only incomplete is no failure.
func (b *Branch) Failed() bool { return b.Err != nil && !errors.Is(b.Err, ErrDoubtful) }

func (b *Branch) doubt(err error) {
	if err != nil {
		b.Doubtful = true
		b.Err = err
	}
}

// Branch looks up a push, and answers a question about its pull request,
// whichever that is. It also answers any of others that turns out to be about the
// same one. Its error means that nothing could be asked.
func (f *Finder) Branch(ctx context.Context, push Push, q Question, others ...Question) (Branch, error) {
	found, err := f.lookUp(ctx, []Push{push}, q.needsStanding())
	if err != nil {
		return Branch{}, err
	}
	b := found[0]
	if b.Pull.State == "" {
		return b, nil
	}
	q.Ref = b.Pull.Ref
	if i := slices.IndexFunc(others, func(other Question) bool { return other.Key() == q.Key() }); i >= 0 {
		q = q.and(others[i])
	}
	b.Pull.asked = q
	f.complete(ctx, batch{&b.Pull})
	return b, nil
}

// lookUp finds the pull requests of some pushes in one request. Only a push that
// is alone may have been checked out from a pull request.
func (f *Finder) lookUp(ctx context.Context, pushes []Push, standing bool) (_ []Branch, err error) {
	if !f.Source.Detailed() {
		return nil, ErrNoBranches
	}
	query := github.Query{Standing: standing}
	if checkout := pushes[0]; checkout.Pull != 0 { // a number belongs to the repository that it came from
		query.Repo = checkout.Repo
		query.Numbers = []int{checkout.Pull}
	} else {
		if query.Repo, err = f.DefaultRepo(ctx); err != nil {
			return nil, err
		}
		for _, push := range pushes {
			query.Branches = append(query.Branches, github.Branch{Repo: push.Repo, Name: push.Name})
		}
	}
	found, failure := f.Find(ctx, query)

	branches := make([]Branch, len(pushes))
	for i, push := range pushes {
		b := &branches[i]
		*b = Branch{Push: push, Repo: query.Repo, CheckedAt: found.CheckedAt}
		b.Named = push.LongLived
		switch {
		case failure != nil:
			b.doubt(failure)
		case push.Pull == 0:
			b.BranchPulls = found.Branches[i]
		case found.Pulls[0].State != "":
			b.Pulls = found.Pulls
		default:
			b.Doubtful = true
		}
		if relation, _ := b.Relation(); relation == landing.Unsure {
			b.Err = cmp.Or(b.Err, ErrDoubtful)
		}
		f.relate(ctx, b)
	}
	return branches, nil
}

// relate finds which of a branch's pull requests is its own.
func (f *Finder) relate(ctx context.Context, b *Branch) {
	if relation, _ := b.Relation(); relation == landing.Reused { // so far, only by name
		b.doubt(f.findCarried(ctx, b))
	}
	if relation, pull := b.Relation(); relation == landing.HasOpen || relation == landing.Carries {
		b.Pull = Fact{CheckedAt: b.CheckedAt, branch: &foundBy{push: b.Push, answer: b.BranchPulls}}
		b.Pull.Pull = pull
	}
}

func (f *Finder) findCarried(ctx context.Context, b *Branch) error {
	l, err := f.localBranches(ctx)
	if err != nil {
		return err
	}
	f.fetcher.heads(ctx, l, b.Pulls)
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	ln, err := l.lineOf(ctx, b.Push.Tip, b.Push.Name, b.Pulls)
	if err != nil {
		return err
	}
	b.Own = ln.Own
	for _, p := range b.Pulls {
		carries, err := ln.carries(ctx, p)
		if err != nil {
			return err
		}
		if carries {
			b.Carried = p
			break
		}
	}
	return nil
}

// HasUnlanded reports whether the trunk lacks any of a branch's own commits, or of those that they merge in.
func (f *Finder) HasUnlanded(ctx context.Context, b Branch) (bool, error) {
	own := b.Own.Commits
	if len(own) == 0 {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	l, err := f.localBranches(ctx)
	if err != nil {
		return false, err
	}
	oldest := own[len(own)-1]
	work, err := l.Beyond(ctx, []string{b.Push.Tip}, oldest.Parents[:min(1, len(oldest.Parents))])
	if err != nil {
		return false, err
	}
	lacking, err := l.Lacks(ctx, l.remoteTips(ctx, b.Repo, l.names.LongLived), b.Push.Tip, work)
	return len(lacking.Commits) > 0, err
}

// Together answers questions, and one more about the current branch's pull
// request, all at once. So they take one round trip. With a nil current, or a
// source that knows no branches, the Branch is zero.
func (f *Finder) Together(ctx context.Context, questions []Question, current *Question) (known Facts, b Branch) {
	together(
		func() { known = f.pulls(ctx, questions, len(questions)) },
		func() { b = f.currentBranch(ctx, current, questions) },
	)

	// The lookup by branch knows more, unless the pull request ended between the two.
	endedSince := known.Of(b.Pull.Ref).HasEnded() && !b.Pull.HasEnded()
	if b.Pull.State != "" && !endedSince {
		known[b.Pull.Key()] = b.Pull
	}
	return known, b
}

func (f *Finder) currentBranch(ctx context.Context, q *Question, others []Question) (b Branch) {
	if q == nil || !f.Source.Detailed() {
		return b
	}
	push, err := f.LocalPush(ctx, "HEAD")
	if err == nil && !push.LongLived {
		b, err = f.Branch(ctx, push, *q, others...)
	}
	b.doubt(err)
	return b
}
