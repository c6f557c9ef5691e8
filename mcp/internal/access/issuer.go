package access

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-json-experiment/json"
	"golang.org/x/time/rate"
)

// discover finds the issuer's keys, by OpenID Connect's discovery or else by
// RFC 8414's. Its verifier checks a token's signature, issuer and expiry.
func discover(ctx context.Context, issuer string, transport http.RoundTripper) (*oidc.IDTokenVerifier, error) {
	u, err := url.Parse(strings.TrimSuffix(issuer, "/"))
	if err != nil {
		return nil, err
	}
	client := &http.Client{Timeout: 10 * time.Second, Transport: issuerTransport{transport, rate.NewLimiter(1, 5)}}
	keys, err := keysURL(ctx, client, issuer, u.String()+"/.well-known/openid-configuration")
	if err != nil {
		var second error
		keys, second = keysURL(ctx, client, issuer, u.Scheme+"://"+u.Host+"/.well-known/oauth-authorization-server"+u.EscapedPath())
		if second != nil {
			return nil, fmt.Errorf("check the URL, and that the issuer is up: %w; %w", err, second)
		}
	}
	return oidc.NewVerifier(issuer, oidc.NewRemoteKeySet(oidc.ClientContext(ctx, client), keys), &oidc.Config{
		SkipClientIDCheck: true, // it knows of only one audience
		// Every asymmetric one. The metadata's own list is about ID tokens.
		SupportedSigningAlgs: []string{
			oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
		},
	}), nil
}

// keysURL reads the issuer's metadata at address.
func keysURL(ctx context.Context, client *http.Client, issuer, address string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	resp, err := client.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	var metadata struct {
		Issuer string `json:"issuer"`
		Keys   string `json:"jwks_uri"`
	}
	err = json.UnmarshalRead(io.LimitReader(resp.Body, 1<<20), &metadata)
	switch {
	case resp.StatusCode != http.StatusOK:
		return "", fmt.Errorf("%s gave HTTP %d", address, resp.StatusCode)
	case err != nil || metadata.Keys == "":
		return "", fmt.Errorf("%s is not JSON with a jwks_uri", address)
	case metadata.Issuer != issuer:
		return "", fmt.Errorf("%s says that the issuer is exactly %.200q", address, metadata.Issuer)
	}
	return metadata.Keys, nil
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
