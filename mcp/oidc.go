package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/rs/zerolog"
	"golang.org/x/time/rate"
)

const metadataPath = "/.well-known/oauth-protected-resource"

// OIDCConfig makes a server an OAuth resource server.
type OIDCConfig struct {
	Issuer    string
	PublicURL string   // the full URL of /mcp, and the audience that tokens must have
	Scopes    []string // that tokens must have; may be empty

	Transport http.RoundTripper // to the issuer
	Log       zerolog.Logger    // zero: log nothing
}

// OIDCAuth accepts the issuer's JWTs, and serves RFC 9728 metadata so that
// clients can find the issuer. It fails if the issuer cannot be discovered.
func OIDCAuth(ctx context.Context, cfg OIDCConfig) (*Auth, error) {
	public, err := url.Parse(cfg.PublicURL)
	if err != nil {
		return nil, err
	}
	client := &http.Client{Timeout: 10 * time.Second, Transport: issuerTransport{cfg.Transport, rate.NewLimiter(1, 5)}}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, client), cfg.Issuer)
	if err != nil {
		return nil, err
	}
	verifier := provider.Verifier(&oidc.Config{ClientID: cfg.PublicURL})

	metadata := auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               cfg.PublicURL,
		AuthorizationServers:   []string{cfg.Issuer},
		ScopesSupported:        cfg.Scopes,
		BearerMethodsSupported: []string{"header"},
	})
	// RFC 9728 puts the resource's path after the well-known one. Behind a
	// proxy that adds a prefix, that path is not /mcp.
	derived := url.URL{Scheme: public.Scheme, Host: public.Host, Path: metadataPath + strings.TrimSuffix(public.Path, "/")}
	return &Auth{
		scopes:      cfg.Scopes,
		metadataURL: derived.String(),
		routes:      map[string]http.Handler{metadataPath: metadata, metadataPath + "/mcp": metadata, derived.Path: metadata},
		identify: func(ctx context.Context, bearer string) (identity, error) {
			id, err := verifyJWT(ctx, verifier, bearer)
			// go-oidc does not wrap this error. A test pins its words.
			if err != nil && strings.HasPrefix(err.Error(), "failed to verify signature: fetching keys") {
				cfg.Log.Warn().Err(err).Msg("the issuer's keys could not be fetched")
				return id, errors.New("the token could not be checked, because its issuer's keys are out of reach: try again shortly")
			}
			if err != nil {
				cfg.Log.Debug().Err(err).Msg("bearer refused")
				return id, fmt.Errorf("%w: get one from %s for the audience %s", auth.ErrInvalidToken, cfg.Issuer, cfg.PublicURL)
			}
			return id, nil
		},
	}, nil
}

func verifyJWT(ctx context.Context, verifier *oidc.IDTokenVerifier, bearer string) (identity, error) {
	token, err := verifier.Verify(ctx, bearer)
	if err != nil {
		return identity{}, err
	}
	if token.Subject == "" {
		return identity{}, errors.New("the token has no subject")
	}
	var claims struct {
		Scope string `json:"scope"`
	}
	_ = token.Claims(&claims) // a scope that is not a string grants nothing
	return identity{name: token.Subject, scopes: strings.Fields(claims.Scope)}, nil
}

// An issuerTransport guards the requests to the issuer.
type issuerTransport struct {
	next http.RoundTripper

	// Any token with an unknown key makes go-oidc fetch the keys again, which
	// is how a rotation is noticed. Pacing keeps forged tokens from flooding the
	// issuer, and by waiting, not failing, lets a new key in a moment later.
	pace *rate.Limiter
}

func (t issuerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && !IsLoopback(r.URL.Host) {
		return nil, errors.New("the issuer's documents must be on https, or on loopback")
	}
	if err := t.pace.Wait(r.Context()); err != nil {
		return nil, err
	}
	return t.next.RoundTrip(r)
}
