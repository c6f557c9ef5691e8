package facts

import (
	"context"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/github"
	"stillopen/schema"
)

// GitHub can call a pull request open for a moment after its merge.
const betweenReads = 2 * time.Second

// A reader looks up to 100 pull requests of one repository, in one call.
type reader func(ctx context.Context, repo schema.Repo, numbers []int) []rules.Fact

// Pulls answers questions with all that the source knows. Each must have its
// repository, and no two the same pull request.
func (f *Finder) Pulls(ctx context.Context, questions []rules.Question) rules.Facts {
	if f.KnowsBranches() {
		return f.gather(ctx, questions, f.readDetails)
	}
	return f.gather(ctx, questions, f.readStates)
}

// States answers questions with the tool's own query, which a cassette can
// record. A call that fails does so for its whole repository, so that a part of
// its verdicts cannot pass for the whole.
func (f *Finder) States(ctx context.Context, questions []rules.Question) rules.Facts {
	known := f.gather(ctx, questions, f.readStates)
	failures := map[schema.Repo]*schema.Error{}
	for _, q := range slices.Backward(questions) { // so that the first failure is kept
		if fact := known.Of(q.Ref); fact.State == "" {
			failures[q.Key().Repo] = fact.Failure
		}
	}
	for key, fact := range known {
		if failure := failures[key.Repo]; failure != nil {
			known[key] = rules.Fact{Ref: fact.Ref, Failure: failure}
		}
	}
	return known
}

// gather takes each batch through all its steps apart from the others, so that
// a slow one holds up no other.
func (f *Finder) gather(ctx context.Context, questions []rules.Question, read reader) rules.Facts {
	var batches [][]rules.Question
	for _, group := range ByRepo(questions) {
		batches = slices.AppendSeq(batches, slices.Chunk(group, schema.MaxBelieved))
	}
	answers := make([][]rules.Fact, len(batches))
	f.each(len(batches), func(i int) { answers[i] = f.answer(ctx, batches[i], read) })
	known := rules.Facts{}
	for _, fact := range slices.Concat(answers...) {
		known[fact.Key()] = fact
	}
	return known
}

func (f *Finder) answer(ctx context.Context, batch []rules.Question, read reader) []rules.Fact {
	repo := batch[0].Repo
	var numbers, again []int
	for _, q := range batch {
		numbers = append(numbers, q.Number)
	}
	facts := read(ctx, repo, numbers)

	for i, q := range batch {
		if q.Twice && facts[i].State == rules.Open {
			again = append(again, q.Number)
		}
	}
	if again != nil {
		select {
		case <-time.After(betweenReads):
		case <-ctx.Done(): // the read will say so
		}
		for _, second := range read(ctx, repo, again) {
			first := &facts[slices.Index(numbers, second.Number)]
			*first = first.ReadAgain(second)
		}
	}

	f.each(len(batch), func(i int) {
		if batch[i].Follow.Applies(facts[i]) {
			f.follow(ctx, &facts[i])
		}
	})
	return facts
}

// ByRepo groups questions by repository, and keeps their order.
func ByRepo(questions []rules.Question) [][]rules.Question {
	var groups [][]rules.Question
	for _, q := range questions {
		i := slices.IndexFunc(groups, func(group []rules.Question) bool { return group[0].Repo.Key() == q.Repo.Key() })
		if i < 0 {
			groups = append(groups, []rules.Question{q})
		} else {
			groups[i] = append(groups[i], q)
		}
	}
	return groups
}

// Call makes one call of the tool, for up to 100 numbers or for none.
func (f *Finder) Call(ctx context.Context, repo schema.Repo, numbers ...int) (*schema.Result, *schema.Error) {
	req := schema.Request{Repo: repo, State: schema.Open, Limit: 1, BelievedOpen: append([]int{}, numbers...)}
	answer, failure := call(ctx, f, repo, func(ctx context.Context) (github.Answer, error) { return f.Source.Ask(ctx, req, "") })
	return answer.Result, failure
}

func (f *Finder) readStates(ctx context.Context, repo schema.Repo, numbers []int) []rules.Fact {
	return f.read(ctx, github.ToolOnly(f.Source), repo, numbers)
}

func (f *Finder) readDetails(ctx context.Context, repo schema.Repo, numbers []int) []rules.Fact {
	return f.read(ctx, f.Source, repo, numbers)
}

func (f *Finder) read(ctx context.Context, source github.Source, repo schema.Repo, numbers []int) []rules.Fact {
	found, failure := call(ctx, f, repo, func(ctx context.Context) (github.Found, error) {
		return source.Find(ctx, github.Query{Repo: repo, Numbers: numbers})
	})
	if failure != nil {
		return failed(repo, numbers, failure)
	}
	var facts []rules.Fact
	for _, p := range found.Pulls {
		fact := factOf(p)
		fact.CheckedAt = found.CheckedAt
		fact.Newest = found.Newest
		facts = append(facts, fact)
	}
	return facts
}

func (f *Finder) find(ctx context.Context, q github.Query) (github.Found, *schema.Error) {
	return call(ctx, f, q.Repo, func(ctx context.Context) (github.Found, error) { return f.Source.Find(ctx, q) })
}

func factOf(p github.Pull) rules.Fact {
	state := rules.State(strings.ToLower(string(p.State)))
	if state == "" {
		state = rules.State(p.Doubt)
	}
	return rules.Fact{
		Ref: p.Ref, State: state, MergedAt: p.MergedAt,
		Created: p.Created, EndedAt: p.Ended, Base: p.Base, Head: p.Head, Carried: p.Carried,
	}
}

func failed(repo schema.Repo, numbers []int, failure *schema.Error) []rules.Fact {
	var facts []rules.Fact
	for _, number := range numbers {
		facts = append(facts, rules.Fact{Ref: schema.Ref{Repo: repo, Number: number}, Failure: failure})
	}
	return facts
}
