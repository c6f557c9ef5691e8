package github

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"stillopen/schema"
)

// A Credential supplies a [Client] with tokens. See [Token], [Login] and [App].
type Credential interface {
	// token returns a token for repo. refused, if not empty, is one that
	// GitHub has just answered with 401.
	token(ctx context.Context, c *Client, repo schema.Repo, refused string) (token, *schema.Error)
}

type token struct {
	value     string
	budget    budgetID
	renewable bool // a 401 is worth one more try with a fresh token

	renewAt, expires time.Time // zero if it does not expire
}

// passed reports whether t has come. The zero time never does.
func passed(t time.Time) bool { return !t.IsZero() && !time.Now().Before(t) }

// Token returns a credential that never changes. origin names where the value
// came from, such as GH_TOKEN, for the message if it is unusable.
func Token(value, origin string) Credential { return fixed{strings.TrimSpace(value), origin} }

type fixed struct{ value, origin string }

func (f fixed) token(context.Context, *Client, schema.Repo, string) (token, *schema.Error) {
	switch {
	case strings.HasPrefix(f.value, "$"):
		return token{}, noCredential(f.origin + " holds an unexpanded variable instead of a token. " +
			"Set the variable that it names, such as GH_TOKEN or GITHUB_TOKEN, where the MCP client starts.")
	case !sendable(f.value):
		return token{}, noCredential(f.origin + " does not hold a token. Set it to the token alone, on one line.")
	}
	return token{value: f.value, budget: budgetOf(f.value)}, nil
}

// sendable reports whether an opaque token fits in an Authorization header.
func sendable(value string) bool {
	return value != "" && !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' })
}

func noCredential(message string) *schema.Error {
	return &schema.Error{Code: schema.NoCredential, Message: message}
}

// Login returns a credential that calls find when a token is first needed,
// and again when GitHub refuses it. find returns "" if there is no login; the
// call then fails with advice, which should name the variables to set.
func Login(find func(context.Context) string, advice string) Credential {
	return &login{find: find, advice: advice, turn: semaphore.NewWeighted(1)}
}

// A login's calls take turns to look for a token. Each looks under its own
// context, so a program that find starts never outlives the call, or the command.
type login struct {
	find   func(context.Context) string
	advice string

	lookups atomic.Int64        // how many have run to their end
	turn    *semaphore.Weighted // a mutex for value, which a call can stop waiting for
	value   string              // what the last lookup found
}

func (l *login) token(ctx context.Context, _ *Client, _ schema.Repo, refused string) (token, *schema.Error) {
	value, err := l.current(ctx, refused)
	switch {
	case err != nil:
		return token{}, noCredential("gh did not give a token in time. " + l.advice)
	case !sendable(value):
		return token{}, noCredential("no GitHub token was found. " + l.advice)
	default:
		return token{value: value, budget: budgetOf(value), renewable: true}, nil
	}
}

// current returns the token that is held, if that is good or was looked up
// while this call waited. Otherwise it looks again. Its error is the context's.
func (l *login) current(ctx context.Context, refused string) (string, error) {
	lookups := l.lookups.Load()
	if err := l.turn.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer l.turn.Release(1)
	if sendable(l.value) && l.value != refused || l.lookups.Load() != lookups {
		return l.value, nil
	}
	l.value = strings.TrimSpace(l.find(ctx))
	if l.value == "" && ctx.Err() != nil {
		return "", ctx.Err()
	}
	l.lookups.Add(1)
	return l.value, nil
}
