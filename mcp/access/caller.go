// Package access decides who a caller is, and what that caller may do: which
// repositories it may name, and how often it may call.
package access

import (
	"context"

	"stillopen/schema"
)

// A Caller is who makes a call. The zero Caller may name no repository.
type Caller struct {
	Name  string // for the log, the rate limit and the queue
	Token string // its own for GitHub, if callers bring one
	Grant Grant
}

// Everyone is the one caller where callers cannot be told apart.
func Everyone() Caller { return Caller{Name: "everyone", Grant: Everything()} }

// MayName fails unless both c's grant and the server's allow repo, so a
// caller's grant can only narrow what is served. The caller's is checked first,
// so that it cannot probe for what else the server serves.
func (c Caller) MayName(repo schema.Repo, served Grant) error {
	var why string
	switch {
	case !c.Grant.Allows(repo):
		why = "your key or token is not for " + repo.String() + ". Name a repository that it is for, or ask the server's operator."
	case !served.Allows(repo):
		why = "this server does not serve " + repo.String() + ". Its operator can add it with --allow-repo."
	default:
		return nil
	}
	return &schema.Error{Code: schema.RepositoryNotAllowed, Message: why}
}

type callerKey struct{}

// WithCaller carries c from a transport, through the SDK, to the tool.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// CallerOf returns the zero Caller if no transport has named one.
func CallerOf(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	return c
}
