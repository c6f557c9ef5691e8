// Package facts asks GitHub and git what they know of pull requests and
// branches, for the commands that have no MCP client. It groups the questions
// and makes the calls. What the answers mean is for package rules to say.
package facts

import (
	"cmp"
	"context"
	"time"

	"github.com/rs/zerolog"

	"stillopen/github"
	"stillopen/schema"
)

// atOnce is how many calls are made at a time.
const atOnce = 4

// A Finder asks for one run of a command, and keeps no verdict. It is safe for
// concurrent use.
type Finder struct {
	Source  github.Source
	Host    string
	Timeout time.Duration // for each call, and for each question to git
	Log     zerolog.Logger
	Command Command
	Dir     string // where the clone is; "" is the working directory

	local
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
func (f *Finder) call(ctx context.Context, repo schema.Repo, ask func(context.Context) error) *schema.Error {
	ctx, cancel := context.WithTimeout(f.Log.WithContext(ctx), f.Timeout)
	defer cancel()
	began := time.Now()
	failure := schema.Attempt(func() error { return ask(ctx) })

	outcome := cmp.Or(failure, &schema.Error{Code: "ok"})
	level := zerolog.InfoLevel
	if outcome.Code == schema.Internal {
		level = zerolog.ErrorLevel
	}
	f.Log.WithLevel(level).Stringer("repo", repo).Str("outcome", string(outcome.Code)).Dur("duration_ms", time.Since(began)).Err(outcome.Cause).Msg("call")
	return failure
}
