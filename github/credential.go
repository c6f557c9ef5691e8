package github

import (
	"context"
	"strings"
	"sync"
	"time"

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
	return &login{find: find, advice: advice}
}

type login struct {
	find   func(context.Context) string
	advice string
	held   heldToken
}

func (l *login) token(ctx context.Context, _ *Client, _ schema.Repo, refused string) (token, *schema.Error) {
	return l.held.get(ctx, refused, func(ctx context.Context) (token, *schema.Error) {
		value := strings.TrimSpace(l.find(ctx))
		switch {
		case sendable(value):
			return token{value: value, budget: budgetOf(value), renewable: true}, nil
		case ctx.Err() != nil:
			return token{}, noCredential("gh did not give a token in time. " + l.advice)
		default:
			return token{}, noCredential("no GitHub token was found. " + l.advice)
		}
	})
}

// A heldToken is a token that is kept until it is refused or due for renewal.
// Concurrent calls that need a new one share one fetch, and its failure.
type heldToken struct {
	mu       sync.Mutex
	current  token
	fetching *fetch
}

type fetch struct {
	done      chan struct{}
	token     token
	failure   *schema.Error
	abandoned bool // its caller left, which says nothing to the others
}

func (h *heldToken) get(ctx context.Context, refused string, renew func(context.Context) (token, *schema.Error)) (token, *schema.Error) {
	for {
		h.mu.Lock()
		if h.current.value == refused {
			h.current = token{}
		}
		old := h.current
		if old.value != "" && (old.renewAt.IsZero() || time.Now().Before(old.renewAt)) {
			h.mu.Unlock()
			return old, nil
		}
		f := h.fetching
		if f == nil {
			f = &fetch{done: make(chan struct{}), abandoned: true}
			h.fetching = f
			h.mu.Unlock()
			defer h.finish(f) // even after a panic
			f.token, f.failure = renew(ctx)
			if f.failure != nil && time.Now().Before(old.expires) {
				// This is what renewing early is for. The next try is halfway to the end.
				old.renewAt = time.Now().Add(time.Until(old.expires) / 2)
				f.token, f.failure = old, nil
			}
			f.abandoned = f.failure != nil && ctx.Err() != nil
			return f.token, f.failure
		}
		h.mu.Unlock()

		select {
		case <-ctx.Done():
			return token{}, unanswered(ctx, ctx.Err())
		case <-f.done:
			if !f.abandoned {
				return f.token, f.failure
			}
		}
	}
}

func (h *heldToken) finish(f *fetch) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.current, h.fetching = f.token, nil
	close(f.done)
}
