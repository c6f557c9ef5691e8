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
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rs/zerolog"
)

// newVerifier returns what checks a token's signature, issuer and expiry.
func newVerifier(ctx context.Context, issuer string, transport http.RoundTripper, log zerolog.Logger) (*oidc.IDTokenVerifier, error) {
	client := &http.Client{Timeout: 10 * time.Second, Transport: httpsOnly{transport}}
	keysURL, err := discover(ctx, client, issuer)
	if err != nil {
		return nil, err
	}
	return oidc.NewVerifier(issuer, newKeySet(keysURL, client, log), &oidc.Config{
		SkipClientIDCheck:    true, // it knows of only one audience
		SupportedSigningAlgs: algorithms[string](),
	}), nil
}

// algorithms returns every asymmetric one. The list in an issuer's metadata is
// about ID tokens, and may leave out that of its access tokens.
func algorithms[Name ~string]() []Name {
	return []Name{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA}
}

// discover returns the URL of the issuer's keys, by OpenID Connect's discovery or else by RFC 8414's.
//
// The SDK's GetAuthServerMetadata is made for clients, and would refuse issuers
// that work here: one on a private address, as Kubernetes' often is; one whose
// metadata is a static file with no JSON content type; and one that answers
// RFC 8414's path with a sign-in page or a 5xx, since it then tries no other.
func discover(ctx context.Context, client *http.Client, issuer string) (string, error) {
	u, err := url.Parse(strings.TrimSuffix(issuer, "/"))
	if err != nil {
		return "", err
	}
	var faults []string
	for _, address := range []string{
		u.String() + "/.well-known/openid-configuration",
		u.Scheme + "://" + u.Host + "/.well-known/oauth-authorization-server" + u.EscapedPath(),
	} {
		var metadata struct {
			Issuer  string `json:"issuer"`
			KeysURL string `json:"jwks_uri"`
		}
		switch _, err := getJSON(ctx, client, address, &metadata); {
		case err != nil:
			faults = append(faults, err.Error())
		case metadata.KeysURL == "":
			faults = append(faults, address+" has no jwks_uri")
		case metadata.Issuer != issuer:
			faults = append(faults, fmt.Sprintf("%s says that the issuer is exactly %.200q", address, metadata.Issuer))
		default:
			return metadata.KeysURL, nil
		}
	}
	return "", errors.New("check the URL, and that the issuer is up: " + strings.Join(faults, "; "))
}

// getJSON decodes the document at address, and returns the headers that came with it.
func getJSON(ctx context.Context, client *http.Client, address string, document any) (http.Header, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Cache-Control", "no-cache") // a proxy's copy could still have a withdrawn key
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s gave HTTP %d", address, resp.StatusCode)
	}
	if err := json.UnmarshalRead(io.LimitReader(resp.Body, 1<<20), document, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, fmt.Errorf("%s is not the JSON that was expected: %w", address, err)
	}
	return resp.Header, nil
}

// httpsOnly is a transport, so that it holds for redirects too.
type httpsOnly struct{ next http.RoundTripper }

func (t httpsOnly) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && !IsLoopback(r.URL.Host) {
		return nil, errors.New("the issuer's documents must be on https, or on loopback")
	}
	return t.next.RoundTrip(r)
}
