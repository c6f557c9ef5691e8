package mcp

import (
	"context"
	"net/http"

	"github.com/rs/zerolog"

	"stillopen/mcp/internal/access"
)

// An Auth tells HTTP callers apart by their bearer tokens. See [KeyAuth],
// [OIDCAuth] and [GitHubAuth].
type Auth struct{ gate access.Gate }

// KeyAuth accepts the keys in the file at path, whose lines are NAME KEY
// [PATTERN ...]. A key with patterns may name only the repositories that match
// one, and that the server allows. reload reads the file again; if that fails,
// the old keys stay.
func KeyAuth(path string) (_ *Auth, reload func() error, _ error) {
	gate, reload, err := access.Keys(path)
	if err != nil {
		return nil, nil, err
	}
	return &Auth{gate}, reload, nil
}

// GitHubAuth takes each bearer as the caller's own GitHub token, and leaves it
// to GitHub to judge. A [stillopen/github.Client] never uses a credential of
// its own for such a caller.
func GitHubAuth() *Auth { return &Auth{access.OwnTokens()} }

// OIDCConfig makes a server an OAuth resource server.
type OIDCConfig struct {
	Issuer    string
	PublicURL string   // the full URL of /mcp, and an audience that tokens may have
	Audiences []string // the others that they may have
	Scopes    []string // that tokens must have; may be empty

	// Claims must each have one of their values, or an item that does. A * at
	// the end of a value, after some text, matches any rest.
	Claims map[string][]string

	// RepoClaim, if set, names the claim that holds the one repository that a
	// caller may name.
	RepoClaim string

	// AnyRepo says that the server allows every repository, so that RepoClaim keeps no stranger out.
	AnyRepo bool

	Transport http.RoundTripper // to the issuer; nil: [http.DefaultTransport]
	Log       zerolog.Logger    // zero: log nothing
}

// OIDCAuth accepts the issuer's JWTs, and serves RFC 9728 metadata so that
// clients can find the issuer. It fails if the issuer cannot be discovered. It
// also fails, without contacting it, for an issuer that signs for the public,
// such as GitHub Actions, unless Claims or RepoClaim limits it to named customers.
func OIDCAuth(ctx context.Context, cfg OIDCConfig) (*Auth, error) {
	gate, err := access.OIDC(ctx, access.OIDCConfig(cfg))
	if err != nil {
		return nil, err
	}
	return &Auth{gate}, nil
}
