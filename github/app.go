package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/golang-jwt/jwt/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

const (
	// An installation token lasts an hour, and is renewed this long before its end.
	renewEarly = 5 * time.Minute

	// A refusal is remembered for this long. Asking again at every call would
	// spend the App's own rate limit, which all its owners depend on.
	refusedFor = 30 * time.Second
)

// App returns the credential of a GitHub App, given its id or client id and
// its private key. It uses the App's installation for each repository's owner,
// with tokens that can only read pull requests and the names of teams, and
// checks if [Config.Standing] is set.
func App(id string, keyPEM []byte) (Credential, error) {
	key, err := jwt.ParseRSAPrivateKeyFromPEM(keyPEM)
	if err != nil {
		return nil, errors.New("not an RSA private key in PEM form; generate one in the App's settings")
	}
	a := &app{api: appAPI{id, key}, refusals: newTable[string, refusal]()}
	a.held.tokens = newTable[string, token]()
	return a, nil
}

// An app does the work of the ghinstallation module, which would bring in
// go-github, and would neither queue its requests nor remember a refusal.
type app struct {
	api appAPI

	// Both are by owner. They are two tables, so that refusals for many owners who
	// have not installed the App cannot push out the token of one who has.
	held     heldTokens
	refusals *lru.Cache[string, refusal]
}

// everyOwner stands for the owner when GitHub refuses the App's own key, which fails them all.
const everyOwner = "*"

type refusal struct {
	failure *schema.Error
	until   time.Time
}

func (a *app) token(ctx context.Context, c *Client, repo schema.Repo, refused string) (token, *schema.Error) {
	owner := strings.ToLower(repo.Owner)
	return a.held.get(ctx, owner, refused, func(ctx context.Context) (token, *schema.Error) {
		if failure := a.recall(owner); failure != nil {
			return token{}, failure
		}
		t, failure := a.mint(ctx, c, owner)
		switch { // remember only what asking again at once would repeat
		case failure == nil:
		case failure.Code == schema.Unauthorized:
			a.remember(everyOwner, failure)
		case failure.Code == schema.RepositoryNotFound, failure.Code == schema.Forbidden:
			a.remember(owner, failure)
		}
		return t, failure
	})
}

// tokenRefused rewords a query's failure. The usual advice, to replace the token, is no use to an App's operator.
func (a *app) tokenRefused(repo schema.Repo, x *Exchange, failure *schema.Error) *schema.Error {
	switch {
	case failure.Code == schema.Unauthorized: // of a token that was minted just now, so the next would fare no better
		failure = &schema.Error{Code: schema.Unauthorized,
			Message: "GitHub refused the App's fresh token for " + repo.Owner + ". Check --host and --graphql-url, and that the App is still installed."}
		a.remember(strings.ToLower(repo.Owner), failure)
	case failure.Code == schema.Forbidden && x.Status == http.StatusForbidden && !x.refusedByProxy():
		failure.Message += " The App's installation may also have been suspended."
	}
	return failure
}

func (a *app) remember(owner string, failure *schema.Error) {
	a.refusals.Add(owner, refusal{failure, time.Now().Add(refusedFor)})
}

func (a *app) recall(owner string) *schema.Error {
	for _, key := range []string{everyOwner, owner} {
		if r, ok := a.refusals.Get(key); ok && !passed(r.until) {
			return r.failure
		}
	}
	return nil
}

// permissions are those that stillopen uses, each "read", "write" or "".
type permissions struct {
	PullRequests string `json:"pull_requests,omitzero"`
	Members      string `json:"members,omitzero"`
	Checks       string `json:"checks,omitzero"`
	Statuses     string `json:"statuses,omitzero"`
}

// least returns the permissions to ask a token for, given those of the
// installation. To ask for one that it lacks would fail the request.
func least(has permissions, standing bool) permissions {
	readIf := func(granted string) string {
		if granted == "" {
			return ""
		}
		return "read"
	}
	wanted := permissions{PullRequests: "read", Members: readIf(has.Members)}
	if standing {
		wanted.Checks = readIf(has.Checks)
		wanted.Statuses = readIf(has.Statuses)
	}
	return wanted
}

// mint finds the owner's installation, and gets a token for it. It asks by
// owner and not by repository, because calls for the owner's other
// repositories share the outcome.
func (a *app) mint(ctx context.Context, c *Client, owner string) (token, *schema.Error) {
	var installation struct {
		ID          int64                   `json:"id"`
		SuspendedAt *string                 `json:"suspended_at"`
		Permissions wire.Field[permissions] `json:"permissions"`
	}
	failure := a.api.ask(ctx, c, owner, http.MethodGet, "/orgs/"+owner+"/installation", nil, &installation)
	if failure != nil && failure.Code == schema.RepositoryNotFound {
		failure = a.api.ask(ctx, c, owner, http.MethodGet, "/users/"+owner+"/installation", nil, &installation)
	}
	has := installation.Permissions
	switch {
	case failure != nil:
		return token{}, failure
	case installation.SuspendedAt != nil:
		return token{}, badInstallation(owner, "is suspended. Ask whoever suspended it to lift that.")
	case has.OK() && has.Value.PullRequests == "":
		return token{}, badInstallation(owner, lacksPermission)
	}

	// Without a list of permissions, a token gets all that the App has.
	body, _ := json.Marshal(map[string]permissions{"permissions": least(has.Value, c.cfg.Standing)}) // constants always marshal

	var minted struct {
		Token     string    `json:"token"`
		ExpiresAt time.Time `json:"expires_at"`
	}
	path := fmt.Sprintf("/app/installations/%d/access_tokens", installation.ID)
	if failure := a.api.ask(ctx, c, owner, http.MethodPost, path, body, &minted); failure != nil {
		return token{}, failure
	}
	if !sendable(minted.Token) {
		return token{}, unavailable("GitHub gave the App no token", tryAgain, nil)
	}
	// GitHub's limits belong to the installation, and outlast its tokens.
	t := token{value: minted.Token, budget: budgetOf(path), renewable: true, expires: minted.ExpiresAt}
	if !minted.ExpiresAt.IsZero() {
		t.renewAt = minted.ExpiresAt.Add(-min(renewEarly, time.Until(minted.ExpiresAt)/2))
	}
	return t, nil
}
