// Package facts asks GitHub and the clone what they know of pull requests and
// branches. It is the only part of a command or a hook that does.
//
// It groups questions into few requests, reads twice what GitHub may be slow to
// show, and gathers what packages verify and landing need for their verdicts.
package facts

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/github"
	"stillopen/schema"
)

// A Finder asks for one run of a command, and keeps no verdict. It is safe for
// concurrent use.
type Finder struct {
	Source    github.Source
	Host      string
	Timeout   time.Duration // for each call, and for each question to git
	Log       zerolog.Logger
	Command   Command
	Dir       string     // where the clone is; "" is the working directory
	Opened    *git.Clone // that clone, if it has been opened already
	LongLived []string   // globs for more long-lived branches than the usual ones

	// Progress, if it is set, is told how far the long steps have come.
	Progress func(what string, done, total int)

	// Each of these is asked for at most once, and only if it is needed.
	clone once[*git.Clone]
	local once[*local]
	repo  once[schema.Repo]

	fetcher *fetcher // nil unless the user has asked for a fetch
}

// A Command is the one that a [Finder] works for.
type Command interface {
	// NamedRepo returns the default repository if a setting names one. If it
	// returns zero, the default is the clone's.
	NamedRepo() (schema.Repo, error)

	// Note is told what a person should know, and is no verdict.
	Note(message string)
}

// Find makes one query within the timeout, and logs it.
func (f *Finder) Find(ctx context.Context, q github.Query) (found github.Found, _ *schema.Error) {
	ctx, cancel := context.WithTimeout(f.Log.WithContext(ctx), f.Timeout)
	defer cancel()
	began := time.Now()
	failure := schema.Attempt(func() (err error) {
		found, err = f.Source.Find(ctx, q)
		return err
	})

	outcome := cmp.Or(failure, &schema.Error{Code: "ok"})
	level := zerolog.InfoLevel
	if outcome.Code == schema.Internal {
		level = zerolog.ErrorLevel
	}
	f.Log.WithLevel(level).Stringer("repo", q.Repo).Str("outcome", string(outcome.Code)).
		Dur("duration_ms", time.Since(began)).Err(outcome.Cause).Msg("call")
	return found, failure
}

// Call makes one call of the tool, with an empty belief. It shows whether the source can be asked.
func (f *Finder) Call(ctx context.Context, repo schema.Repo) (checkedAt string, _ *schema.Error) {
	tool := Finder{Source: github.ToolOnly(f.Source), Timeout: f.Timeout, Log: f.Log}
	found, failure := tool.Find(ctx, github.Query{Repo: repo})
	return found.CheckedAt, failure
}

// aFew is how many lookups a command makes at a time.
const aFew = 4

// together runs some steps at once.
func together(steps ...func()) { each(len(steps), len(steps), func(i int) { steps[i]() }) }

// each calls do with 0 to n-1, in that order and so many at once. A panic goes on
// in the caller's goroutine, where a hook can keep it from ending the process.
func each(n, atOnce int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range n {
		group.Go(func() error {
			bug := schema.Attempt(func() error {
				do(i)
				return nil
			})
			if bug != nil {
				return bug.Cause
			}
			return nil
		})
	}
	if bug := group.Wait(); bug != nil {
		panic(bug)
	}
}

// counter returns a function that reports progress through so many things.
func (f *Finder) counter(what string, total int) func(more int) {
	var mu sync.Mutex
	done := 0
	return func(more int) {
		mu.Lock()
		defer mu.Unlock()
		done += more
		if f.Progress != nil {
			f.Progress(what, done, total)
		}
	}
}

// A once keeps the outcome of the first call of get, for all that follow.
type once[T any] struct {
	sync.Once
	value T
	err   error
}

func (o *once[T]) get(find func() (T, error)) (T, error) {
	o.Do(func() { o.value, o.err = find() })
	return o.value, o.err
}
