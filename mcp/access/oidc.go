package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/rs/zerolog"
)

const metadataPath = "/.well-known/oauth-protected-resource"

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

// OIDC admits the issuer's JWTs, and publishes RFC 9728 metadata so that
// clients can find the issuer. It fails if the issuer cannot be discovered. It
// also fails, without contacting it, for an issuer that signs for the public,
// such as GitHub Actions, unless Claims or RepoClaim limits it to named customers.
func OIDC(ctx context.Context, cfg OIDCConfig) (Gate, error) {
	public, err := url.Parse(cfg.PublicURL)
	if err != nil {
		return Gate{}, err
	}
	if err := cfg.refuseStrangers(); err != nil {
		return Gate{}, err
	}
	cfg.warn()
	verifier, err := newVerifier(ctx, cfg.Issuer, cmp.Or(cfg.Transport, http.DefaultTransport), cfg.Log)
	if err != nil {
		return Gate{}, err
	}

	metadata := auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               cfg.PublicURL,
		AuthorizationServers:   []string{cfg.Issuer},
		ScopesSupported:        cfg.Scopes,
		BearerMethodsSupported: []string{"header"},
	})
	// RFC 9728 puts the resource's path after the well-known one. Behind a
	// proxy that adds a prefix, that path is not /mcp.
	derived := url.URL{Scheme: public.Scheme, Host: public.Host, Path: metadataPath + strings.TrimSuffix(public.Path, "/")}
	hints := fmt.Sprintf(", resource_metadata=%q", derived.String())
	if len(cfg.Scopes) > 0 {
		hints += fmt.Sprintf(", scope=%q", strings.Join(cfg.Scopes, " "))
	}
	return Gate{
		Public: map[string]http.Handler{metadataPath: metadata, metadataPath + "/mcp": metadata, derived.Path: metadata},
		hints:  hints,
		identify: func(ctx context.Context, bearer string) (Caller, error) {
			c, err := cfg.verify(ctx, verifier, bearer)
			if err != nil {
				return Caller{}, cfg.refusal(err)
			}
			return cfg.authorize(c)
		},
	}, nil
}

// warn logs the settings that are unlikely to do what was meant.
func (cfg *OIDCConfig) warn() {
	for name, values := range cfg.Claims {
		for _, value := range values {
			if strings.Contains(strings.TrimSuffix(value, "*"), "*") {
				cfg.Log.Warn().Str("claim", name).Str("value", value).Msg("in --oidc-claim only a * at the end is a wildcard; this one matches only itself")
			}
		}
	}
	if len(cfg.Audiences) > 0 && len(cfg.Scopes) == 0 {
		cfg.Log.Warn().Msg("if --oidc-audience is a client id, that client's ID tokens are admitted too; add --oidc-scope to keep them out")
	}
}

// verify returns the claims of a token that the issuer signed for this server,
// that has not expired, and that says whose it is.
func (cfg *OIDCConfig) verify(ctx context.Context, verifier *oidc.IDTokenVerifier, bearer string) (c claims, _ error) {
	token, err := verifier.Verify(ctx, bearer)
	if err != nil {
		return nil, err
	}
	if err := token.Claims(&c); err != nil {
		return nil, err
	}
	ours := func(audience string) bool {
		return audience != "" && (audience == cfg.PublicURL || slices.Contains(cfg.Audiences, audience))
	}
	if audiences := c.items("aud"); !slices.ContainsFunc(audiences, ours) {
		return nil, fmt.Errorf("the token is for %q, which --oidc-audience could add", audiences)
	}
	if c.holder() == "" {
		return nil, errors.New("the token has neither sub nor client_id")
	}
	return c, nil
}

// refusal logs why a token could not be verified, and returns what its caller is told.
func (cfg *OIDCConfig) refusal(cause error) error {
	if strings.HasSuffix(cause.Error(), errOutOfReach.Error()) { // go-oidc keeps a key set's words, but not its error
		return errOutOfReach
	}
	cfg.Log.Debug().Err(cause).Msg("bearer refused")
	return invalidToken(fmt.Sprintf("get one from %s for the audience %s", cfg.Issuer, cfg.PublicURL))
}
