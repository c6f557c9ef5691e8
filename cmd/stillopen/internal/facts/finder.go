// Package facts asks GitHub and git what they know of pull requests and
// branches, for the commands that have no MCP client. It groups the questions
// and makes the calls. What the answers mean is for package rules to say.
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
	Source  github.Source
	Host    string
	Timeout time.Duration // for each call, and for each question to git
	Log     zerolog.Logger
	Command Command
	Dir     string     // where the clone is; "" is the working directory
	Opened  *git.Clone // that clone, if it has been opened already
	AtOnce  int        // how many lookups are made at a time; 0 is 4

	// Each of these is asked for at most once, and only if it is needed.
	clone    once[*git.Clone]
	branches once[*git.Branches]
	repo     once[schema.Repo]
	bases    sync.Map // a *once[Branch] for each baseKey
}

// A Command is the one that a [Finder] works for.
type Command interface {
	// NamedRepo returns the default repository if a setting names one. If it
	// returns zero, the default is the clone's.
	NamedRepo() (schema.Repo, error)

	// Note is told what a person should know, and is no verdict.
	Note(message string)
}

// call runs one call to GitHub within the timeout, and logs it.
func call[T any](ctx context.Context, f *Finder, repo schema.Repo, ask func(context.Context) (T, error)) (answer T, _ *schema.Error) {
	ctx, cancel := context.WithTimeout(f.Log.WithContext(ctx), f.Timeout)
	defer cancel()
	began := time.Now()
	failure := schema.Attempt(func() (err error) {
		answer, err = ask(ctx)
		return err
	})

	outcome := cmp.Or(failure, &schema.Error{Code: "ok"})
	level := zerolog.InfoLevel
	if outcome.Code == schema.Internal {
		level = zerolog.ErrorLevel
	}
	f.Log.WithLevel(level).Stringer("repo", repo).Str("outcome", string(outcome.Code)).Dur("duration_ms", time.Since(began)).Err(outcome.Cause).Msg("call")
	return answer, failure
}

// each calls do with 0 to n-1, in that order and a few at a time. A panic goes on
// in the caller's goroutine, where a hook can keep it from ending the process.
func (f *Finder) each(n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(cmp.Or(f.AtOnce, 4))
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
