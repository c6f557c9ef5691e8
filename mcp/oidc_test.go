package mcp

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	issuerURL = "https://issuer.invalid"
	publicURL = "https://mcp.invalid/tools/mcp"
)

// An issuer is a transport that serves a discovery document and one key.
type issuer struct {
	keysURL string
	keyID   string
	fetches int
}

func signingKey(id string) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%32s", id))
}

func (i *issuer) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	if r.URL.Path == "/keys" {
		i.fetches++
		public := signingKey(i.keyID)[ed25519.SeedSize:]
		fmt.Fprintf(w, `{"keys":[{"kty":"OKP","crv":"Ed25519","kid":%q,"x":%q}]}`, i.keyID, base64.RawURLEncoding.EncodeToString(public))
	} else {
		fmt.Fprintf(w, `{"issuer":%q,"jwks_uri":%q,"id_token_signing_alg_values_supported":["EdDSA"]}`, issuerURL, i.keysURL)
	}
	return w.Result(), nil
}

func signed(keyID string, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{"iss": issuerURL, "aud": publicURL, "sub": "agent", "scope": "openid pulls", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	token := jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims)
	token.Header["kid"] = keyID
	return bearer(must(token.SignedString(signingKey(keyID))))
}

func withOIDC(t *testing.T, keysURL string, test func(*testing.T, http.Handler, *issuer)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		i := &issuer{keysURL: keysURL, keyID: "first"}
		auth := must(OIDCAuth(t.Context(), OIDCConfig{Issuer: issuerURL, PublicURL: publicURL, Scopes: []string{"pulls"}, Transport: i}))
		test(t, New(cfg).Handler(HTTPConfig{Auth: auth}), i)
		for _, token := range up.tokens {
			if token != serverToken {
				t.Errorf("GitHub was sent %s", token)
			}
		}
	})
}

func TestOIDCChecksEachClaim(t *testing.T) {
	withOIDC(t, issuerURL+"/keys", func(t *testing.T, h http.Handler, _ *issuer) {
		for want, changes := range map[string][]jwt.MapClaims{
			"ok":  {{}, {"aud": []string{"other", publicURL}}},
			"401": {{"aud": "other"}, {"iss": "other"}, {"exp": time.Now().Unix() - 1}, {"exp": nil}, {"nbf": time.Now().Unix() + 900}, {"sub": ""}},
			"403": {{"scope": nil}, {"scope": "pulls:other"}, {"scope": 7}},
		} {
			for _, change := range changes {
				expect(t, h, want, `{}`, signed("first", change), fmt.Sprint("X-Case: ", change))
			}
		}
		unsigned := jwt.NewWithClaims(jwt.SigningMethodNone, jwt.MapClaims{"iss": issuerURL, "aud": publicURL, "sub": "a", "exp": 1 << 32})
		expect(t, h, "401", `{}`, bearer(must(unsigned.SignedString(jwt.UnsafeAllowNoneSignatureType))))
	})
}

func TestOIDCPointsToItsMetadata(t *testing.T) {
	withOIDC(t, issuerURL+"/keys", func(t *testing.T, h http.Handler, _ *issuer) {
		const pointer = `resource_metadata="https://mcp.invalid/.well-known/oauth-protected-resource/tools/mcp", scope="pulls"`
		for header, want := range map[string]string{
			"X: no bearer": `Bearer realm="stillopen", ` + pointer,
			bearer("x.y"):  `Bearer realm="stillopen", error="invalid_token", ` + pointer,
			signed("first", jwt.MapClaims{"scope": ""}): `Bearer realm="stillopen", error="insufficient_scope", ` + pointer,
		} {
			if got := send(t.Context(), h, "POST /mcp", listTools, header).Header().Values("WWW-Authenticate"); len(got) != 1 || got[0] != want {
				t.Errorf("got %q, want %s", got, want)
			}
		}
		for _, path := range []string{"", "/mcp", "/tools/mcp"} {
			got := send(t.Context(), h, "GET "+metadataPath+path, "").Body.String()
			if !strings.Contains(got, `"resource":"`+publicURL+`","authorization_servers":["`+issuerURL+`"]`) {
				t.Errorf("%s: %s", path, got)
			}
		}
	})
}

func TestOIDCFollowsARotationThroughAFloodOfForgeries(t *testing.T) {
	withOIDC(t, issuerURL+"/keys", func(t *testing.T, h http.Handler, i *issuer) {
		began := time.Now()
		for range 50 {
			expect(t, h, "401", `{}`, signed("forged", nil))
		}
		if synctest.Wait(); float64(i.fetches) > 5+time.Since(began).Seconds() {
			t.Errorf("%d fetches in %v", i.fetches, time.Since(began))
		}
		i.keyID = "second"
		expect(t, h, "ok", `{}`, signed("second", nil))
		synctest.Wait()
		expect(t, h, "401", `{}`, signed("first", nil))
	})
}

// Keys on plain http are never fetched, and that is not the token's fault.
func TestOIDCWithKeysOutOfReach(t *testing.T) {
	withOIDC(t, "http://issuer.invalid/keys", func(t *testing.T, h http.Handler, i *issuer) {
		if expect(t, h, "500", `{}`, signed("first", nil)); i.fetches > 0 {
			t.Error("keys were fetched")
		}
	})
}
