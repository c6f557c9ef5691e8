package facts

import (
	"context"
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

// GitHub can take a moment to show a merge or a push.
const betweenReads = 2 * time.Second

// A batch is some facts about one repository that are learned together.
type batch []*Fact

// Pulls answers questions. Each must have its repository, and no two the same pull request.
//
// Each batch goes through all its steps apart from the others, so that a slow
// one holds up no other.
func (f *Finder) Pulls(ctx context.Context, questions []Question) Facts {
	return f.pulls(ctx, questions, aFew)
}

func (f *Finder) pulls(ctx context.Context, questions []Question, atOnce int) Facts {
	batches := batchesOf(questions)
	each(len(batches), atOnce, func(i int) {
		f.read(ctx, batches[i])
		f.complete(ctx, batches[i])
	})
	known := Facts{}
	for _, fact := range slices.Concat(batches...) {
		known[fact.Key()] = *fact
	}
	return known
}

// AllOrNone is [Finder.Pulls], but a call that fails does so for its whole
// repository, so that a part of its verdicts cannot pass for the whole.
func (f *Finder) AllOrNone(ctx context.Context, questions []Question) Facts {
	known := f.Pulls(ctx, questions)
	failures := map[schema.Repo]*schema.Error{}
	for _, q := range slices.Backward(questions) { // so that the first failure is kept
		if fact := known.Of(q.Ref); fact.State == "" && fact.Failure != nil {
			failures[q.Key().Repo] = fact.Failure
		}
	}
	for _, q := range questions {
		if failure := failures[q.Key().Repo]; failure != nil {
			failed := newFact(q)
			failed.Failure = failure
			known[q.Key()] = *failed
		}
	}
	return known
}

func newFact(q Question) *Fact {
	fact := &Fact{asked: q}
	fact.Ref = q.Ref
	return fact
}

// batchesOf puts questions that need no standing apart, since that is slower to read.
func batchesOf(questions []Question) []batch {
	var batches []batch
	for _, q := range questions {
		i := slices.IndexFunc(batches, func(b batch) bool {
			first := b[0].asked
			return len(b) < schema.MaxBelieved && first.Repo.Key() == q.Repo.Key() && first.needsStanding() == q.needsStanding()
		})
		if i < 0 {
			batches = append(batches, batch{newFact(q)})
		} else {
			batches[i] = append(batches[i], newFact(q))
		}
	}
	return batches
}

// where returns the facts of b that fit.
func (b batch) where(fits func(*Fact) bool) batch {
	return slices.DeleteFunc(slices.Clone(b), func(fact *Fact) bool { return !fits(fact) })
}

// read looks a batch up in one query. What was known before becomes the earlier read.
func (f *Finder) read(ctx context.Context, b batch) {
	query := github.Query{Repo: b[0].Repo, Standing: b[0].asked.needsStanding()}
	for _, fact := range b {
		query.Numbers = append(query.Numbers, fact.Number)
	}
	found, failure := f.Find(ctx, query)
	for i, fact := range b {
		fact.Failure = failure
		if failure != nil {
			continue
		}
		fact.Earlier = fact.Read
		fact.Read = verify.Read{Pull: found.Pulls[i]}
		fact.CheckedAt = found.CheckedAt
		fact.Newest = found.Newest
	}
}

// complete learns the rest of what was asked about a batch that has been read
// once. Those that need no second read do not wait for the others.
func (f *Finder) complete(ctx context.Context, b batch) {
	f.addUnpushed(ctx, b, f.localBranches)
	mayLag := func(fact *Fact) bool { return verify.MayLag(fact.asked.Claims, fact.Read) }
	lagging := b.where(mayLag)
	settled := b.where(func(fact *Fact) bool { return !mayLag(fact) })
	together(
		func() { f.follow(ctx, settled) },
		func() {
			f.readAgain(ctx, lagging)
			f.follow(ctx, lagging)
		},
	)
}

func (f *Finder) readAgain(ctx context.Context, b batch) {
	if len(b) == 0 {
		return
	}
	select {
	case <-time.After(betweenReads):
	case <-ctx.Done(): // the read will say so
	}
	f.read(ctx, b)
	f.addUnpushed(ctx, b, f.listBranches) // afresh, since a push may have ended meanwhile
}

// follow finds where the work is, for those of a batch whose questions ask that.
func (f *Finder) follow(ctx context.Context, b batch) {
	b = b.where(func(fact *Fact) bool { return fact.asked.Follow.applies(fact.Pull) })
	if len(b) > 0 && f.Source.Detailed() {
		f.newSurvey(ctx, b[0].Repo, b).place(ctx, b)
	}
}

// addUnpushed compares open pull requests with their local branches, where that bears on what is said of them.
func (f *Finder) addUnpushed(ctx context.Context, b batch, branches func(context.Context) (*local, error)) {
	b = b.where(func(fact *Fact) bool {
		troubled := slices.ContainsFunc(verify.Troubles(), func(t verify.Trouble) bool { return t.In(fact.Standing) == github.Yes })
		return fact.State == github.Open && (troubled || fact.asked.Claims.Has(claims.Pushed))
	})
	if len(b) == 0 || !f.Source.Detailed() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	l, err := branches(ctx)
	if err != nil {
		return
	}
	for _, fact := range b {
		fact.Unpushed = l.unpushed(ctx, fact.Pull)
	}
}
