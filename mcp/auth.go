package mcp

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// An Auth tells HTTP callers apart by their bearer tokens. See [KeyAuth],
// [OIDCAuth] and [GitHubAuth].
type Auth struct {
	// identify returns an error that wraps auth.ErrInvalidToken for a wrong
	// bearer, and any other if it cannot tell. The caller reads either.
	identify func(ctx context.Context, bearer string) (identity, error)

	scopes      []string                // that a bearer must have
	metadataURL string                  // that a refusal points to
	routes      map[string]http.Handler // served to anyone, by path
}

type identity struct {
	name        string
	scopes      []string
	githubToken string
}

// GitHubAuth takes each bearer as the caller's own GitHub token, and leaves it
// to GitHub to judge. The server's [github.Source] must have no credential.
func GitHubAuth() *Auth {
	return &Auth{identify: func(_ context.Context, bearer string) (identity, error) {
		sum := sha256.Sum256([]byte(bearer))
		return identity{name: "github:" + hex.EncodeToString(sum[:12]), githubToken: bearer}, nil
	}}
}

// require lets only the callers that a accepts reach next. A nil Auth accepts all.
func (a *Auth) require(next http.Handler) http.Handler {
	if a == nil {
		return next
	}
	verify := func(ctx context.Context, bearer string, _ *http.Request) (*auth.TokenInfo, error) {
		id, err := a.identify(ctx, bearer)
		if err != nil {
			return nil, err
		}
		who := &visitOf(ctx).caller
		who.name, who.token = id.name, id.githubToken
		return &auth.TokenInfo{UserID: id.name, Scopes: id.scopes}, nil
	}
	// Keys do not expire, and identify has checked the expiry of a JWT.
	guarded := auth.RequireBearerToken(verify, &auth.RequireBearerTokenOptions{Scopes: a.scopes, AllowMissingExpiration: true})(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guarded.ServeHTTP(challenger{w, a, r.Header.Get("Authorization") != ""}, r)
	})
}

// A challenger writes the WWW-Authenticate header of RFC 6750. The SDK sends
// none without metadata, and never the error that tells a client what to do.
type challenger struct {
	http.ResponseWriter
	auth      *Auth
	hasBearer bool
}

func (c challenger) WriteHeader(status int) {
	if status == http.StatusUnauthorized || status == http.StatusForbidden {
		challenge := `Bearer realm="stillopen"`
		if status == http.StatusForbidden {
			challenge += `, error="insufficient_scope"`
		} else if c.hasBearer {
			challenge += `, error="invalid_token"`
		}
		if c.auth.metadataURL != "" {
			challenge += fmt.Sprintf(", resource_metadata=%q", c.auth.metadataURL)
		}
		if len(c.auth.scopes) > 0 {
			challenge += fmt.Sprintf(", scope=%q", strings.Join(c.auth.scopes, " "))
		}
		c.Header().Set("WWW-Authenticate", challenge)
	}
	c.ResponseWriter.WriteHeader(status)
}

func (c challenger) Unwrap() http.ResponseWriter { return c.ResponseWriter }
