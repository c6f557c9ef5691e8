package mcp_test

import (
	"cmp"
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/rs/zerolog"

	"stillopen/mcp"
	"stillopen/mcp/access"
)

const (
	issuerURL = "https://issuer.invalid/tenant"
	publicURL = "https://mcp.invalid/tools/mcp"
)

// An issuer is a transport that serves its metadata at one path, and one key.
type issuer struct {
	url, metadataPath, keysURL, keyID string

	contentType  string           // of its metadata
	cacheControl string           // of its keys
	keys         http.HandlerFunc // if set, it answers in their place
	otherPaths   int              // the status for them, if not 404

	requests, fetches atomic.Int64
}

func newIssuer() *issuer {
	return &issuer{url: issuerURL, metadataPath: "/tenant/.well-known/openid-configuration", keysURL: "https://issuer.invalid/keys", keyID: "first", contentType: "application/json"}
}

func signingKey(id string) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%32s", id))
}

func (i *issuer) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	i.requests.Add(1)
	switch r.URL.Path {
	case "/keys":
		i.fetches.Add(1)
		if i.keys != nil {
			i.keys(w, r)
			break
		}
		w.Header().Set("Cache-Control", i.cacheControl)
		public := base64.RawURLEncoding.EncodeToString(signingKey(i.keyID)[ed25519.SeedSize:])
		fmt.Fprintf(w, `{"keys":[{"kty":"of the future"},{"kty":"OKP","crv":"Ed25519","kid":%q,"x":%q}]}`, i.keyID, public)
	case i.metadataPath: // its list of algorithms leaves out the one that it signs access tokens with
		w.Header().Set("Content-Type", i.contentType)
		fmt.Fprintf(w, `{"issuer":%q,"jwks_uri":%q,"id_token_signing_alg_values_supported":["RS256"]}`, i.url, i.keysURL)
	default:
		http.Error(w, "<html>", cmp.Or(i.otherPaths, http.StatusNotFound))
	}
	return w.Result(), r.Context().Err()
}

func signed(keyID string, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{"iss": issuerURL, "aud": publicURL, "sub": "agent", "scope": "openid pulls", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	token := jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims)
	token.Header["kid"] = keyID
	return bearer(must(token.SignedString(signingKey(keyID))))
}

func withOIDC(t *testing.T, oidc access.OIDCConfig, test func(*testing.T, http.Handler, *issuer)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		cfg.Allowed = must(access.ParseGrant([]string{"acme/*"}))
		i := newIssuer()
		oidc.Issuer, oidc.PublicURL, oidc.Transport = issuerURL, publicURL, i
		gate := must(access.OIDC(t.Context(), oidc))
		test(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate, Origins: []string{"https://ide.test"}}), i)
		for _, token := range up.tokens {
			if token != serverToken {
				t.Errorf("GitHub was sent %s", token)
			}
		}
	})
}

func TestOIDCChecksEachClaim(t *testing.T) {
	type cases = map[string][]jwt.MapClaims
	for name, tc := range map[string]struct {
		cfg   access.OIDCConfig
		cases cases
	}{
		"who, for whom and until when": {access.OIDCConfig{}, cases{
			"ok": {{}, {"aud": []string{"other", publicURL}}, {"sub": nil, "client_id": "batch"}},
			"401": {
				{"aud": "other"}, {"aud": nil}, {"aud": ""}, {"iss": "other"}, {"exp": 1}, {"exp": nil}, {"nbf": 1 << 33},
				{"sub": ""}, {"sub": nil, "client_id": 7}, {"sub": nil, "SUB": "agent"},
			},
		}},
		"scopes": {access.OIDCConfig{Scopes: []string{"pulls", "openid"}}, cases{
			"ok":  {{}, {"scope": nil, "scp": []string{"openid", "pulls"}}, {"scope": "openid", "roles": []any{7, "pulls"}}, {"scope": nil, "roles": "pulls openid"}},
			"403": {{"scope": nil}, {"scope": "pulls"}, {"scope": "openid pulls:other"}, {"scope": 7}, {"scope": []string{"openid pulls"}}, {"scope": nil, "Scope": "openid pulls"}},
		}},
		"Entra": {access.OIDCConfig{Audiences: []string{"ID", "api://ID"}, Scopes: []string{"api://ID/read"}}, cases{
			"ok":  {{"aud": "ID", "scp": "profile read"}, {"aud": "api://ID", "roles": []string{"read"}}, {"scope": "api://ID/read"}},
			"401": {{"aud": "id", "scp": "read"}},
			"403": {{"aud": "ID"}, {"scp": "api://other/read"}, {"scp": "ID/read"}},
		}},
		"all that follows api://ID/": {access.OIDCConfig{Scopes: []string{"api://ID/pulls/read"}}, cases{
			"ok":  {{"scp": "pulls/read"}, {"scp": "api://ID/pulls/read"}},
			"403": {{"scp": "read"}, {"scp": "pulls"}, {"scp": "ID/pulls/read"}},
		}},
		"a scope under the public URL": {access.OIDCConfig{Scopes: []string{publicURL + "/pulls"}}, cases{
			"ok":  {{}, {"scope": publicURL + "/pulls"}, {"scope": nil, "roles": []string{"pulls"}}},
			"403": {{"scope": "mcp/pulls /pulls"}, {"scope": "https://other.invalid/pulls"}},
		}},
		"a scope under an audience": {access.OIDCConfig{Audiences: []string{"ID", "https://app.invalid/"}, Scopes: []string{"ID/read", "https://app.invalid/write"}}, cases{
			"ok":  {{"scp": "read write"}},
			"403": {{"scp": "read"}, {"scp": "write"}},
		}},
		"a scope beside the public URL": {access.OIDCConfig{Scopes: []string{publicURL + "2/pulls"}}, cases{"403": {{"scp": "pulls 2/pulls"}}}},
		"an empty audience":             {access.OIDCConfig{Audiences: []string{""}, Scopes: []string{"/pulls"}}, cases{"403": {{"scp": "pulls"}}}},
		"a scope that is a URL": {access.OIDCConfig{Scopes: []string{"https://ID/read"}}, cases{
			"ok":  {{"scp": "https://ID/read"}},
			"403": {{"scp": "read /read ID/read /ID/read"}},
		}},
		"a scope that is a path":  {access.OIDCConfig{Scopes: []string{"ID/read"}}, cases{"ok": {{"scp": "ID/read"}}, "403": {{"scp": "read"}}}},
		"a scope with no ID":      {access.OIDCConfig{Scopes: []string{"api:///read"}}, cases{"403": {{"scp": "read"}}}},
		"a scope with only an ID": {access.OIDCConfig{Scopes: []string{"api://ID/"}}, cases{"403": {{"scp": "ID"}, {"scp": []string{""}}}}},
		"any value of one name, and every name": {access.OIDCConfig{Claims: map[string][]string{"sub": {"agent", "repo:acme/*"}, "scope": {"openid pulls", "a,b"}}}, cases{
			"ok":  {{}, {"sub": "repo:acme/board:ref:main"}, {"scope": []string{"x", "a,b"}}},
			"403": {{"sub": "agent2"}, {"sub": "Agent"}, {"sub": "repo:acme-corp/board"}, {"sub": "x:repo:acme/board"}, {"scope": nil}, {"scope": "a"}},
		}},
		"values that are not strings": {access.OIDCConfig{Claims: map[string][]string{"id": {"9007199254740993", "true", "null", "{}", "*"}}}, cases{
			"ok":  {{"id": int64(9007199254740993)}, {"id": "9007199254740993"}, {"id": true}, {"id": []any{false, true}}},
			"403": {{}, {"id": int64(9007199254740992)}, {"id": false}, {"id": nil}, {"id": []any{nil}}, {"id": struct{}{}}, {"id": "any"}},
		}},
		"the repository": {access.OIDCConfig{RepoClaim: "repository"}, cases{
			"ok":                     {{"repository": "Acme/Board"}},
			"repository-not-allowed": {{"repository": "acme/empty"}},
			"403":                    {{}, {"repository": "*"}, {"repository": "acme/*"}, {"repository": []string{"acme/board"}}},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			withOIDC(t, tc.cfg, func(t *testing.T, h http.Handler, _ *issuer) {
				for want, changes := range tc.cases {
					for _, change := range changes {
						expect(t, h, want, `{}`, signed("first", change), fmt.Sprint("X-Case: ", change))
					}
				}
			})
		})
	}
}

func TestOIDCTakesOnlyAsymmetricSignatures(t *testing.T) {
	withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, _ *issuer) {
		claims := jwt.MapClaims{"iss": issuerURL, "aud": publicURL, "sub": "a", "exp": 1 << 32}
		public := []byte(signingKey("first")[ed25519.SeedSize:])
		expect(t, h, "401", `{}`, bearer(must(jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType))))
		expect(t, h, "401", `{}`, bearer(must(jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(public))))
	})
}

func TestARepositoryClaimNeverWidens(t *testing.T) {
	withOIDC(t, access.OIDCConfig{RepoClaim: "repository"}, func(t *testing.T, h http.Handler, _ *issuer) {
		for repo, want := range map[string]string{"acme/empty": "ok", "other/board": "repository-not-allowed"} {
			expect(t, h, want, `{"repo":"`+repo+`"}`, signed("first", jwt.MapClaims{"repository": repo}))
		}
	})
}

func TestOIDCDiscovery(t *testing.T) {
	for _, tc := range []struct{ path, names, fails string }{
		{"/.well-known/oauth-authorization-server/tenant", issuerURL, ""},
		{"/.well-known/oauth-authorization-server/tenant", issuerURL + "/", `the issuer is exactly "` + issuerURL + `/"`},
		{"/elsewhere", issuerURL, "/tenant/.well-known/openid-configuration gave HTTP 404"},
	} {
		i := newIssuer()
		i.metadataPath, i.url = tc.path, tc.names
		gate, err := access.OIDC(t.Context(), access.OIDCConfig{Issuer: issuerURL, PublicURL: publicURL, Transport: i})
		if (err == nil) != (tc.fails == "") || !strings.Contains(fmt.Sprint(err), tc.fails) {
			t.Errorf("%+v: %v", tc, err)
		} else if cfg, _ := testConfig(); err == nil {
			expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate}), "ok", `{}`, signed("first", nil))
		}
	}
}

func TestIssuersAsTheyAreReallyHosted(t *testing.T) {
	const openID, rfc8414 = "/.well-known/openid-configuration", "/.well-known/oauth-authorization-server"
	for name, change := range map[string]func(*issuer){
		"a final slash, as Auth0 has":  func(i *issuer) { i.url, i.metadataPath = "https://issuer.invalid/", openID },
		"a path and a final slash":     func(i *issuer) { i.url += "/" },
		"a final slash and RFC 8414":   func(i *issuer) { i.url, i.metadataPath = issuerURL+"/", rfc8414+"/tenant" },
		"a static file":                func(i *issuer) { i.contentType = "application/octet-stream" },
		"a private address":            func(i *issuer) { i.url = "https://10.0.0.1/tenant" },
		"a page for any other path":    func(i *issuer) { i.otherPaths = http.StatusOK },
		"a failure for any other path": func(i *issuer) { i.otherPaths = http.StatusBadGateway },
	} {
		i := newIssuer()
		change(i)
		gate, err := access.OIDC(t.Context(), access.OIDCConfig{Issuer: i.url, PublicURL: publicURL, Transport: i})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		cfg, _ := testConfig()
		expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate}), "ok", `{}`, signed("first", jwt.MapClaims{"iss": i.url}), "X-Case: "+name)
	}
}

const (
	actions = "https://token.actions.githubusercontent.com"
	google  = "https://accounts.google.com"
	gitLab  = "https://gitlab.com"
)

// startWith discovers a stand-in for cfg's issuer, and counts the requests that it got.
func startWith(t *testing.T, cfg access.OIDCConfig) (requests int, _ error) {
	i := newIssuer()
	i.url = cfg.Issuer
	i.metadataPath = must(url.Parse(cfg.Issuer)).Path + "/.well-known/openid-configuration"
	cfg.PublicURL = publicURL
	cfg.Transport = i
	_, err := access.OIDC(t.Context(), cfg)
	return int(i.requests.Load()), err
}

func TestAPublicIssuerIsRefusedUncontacted(t *testing.T) {
	for _, issuer := range []string{actions, actions + "/", strings.ToUpper(actions), google, gitLab, "https://GitLab.com.:443"} {
		requests, err := startWith(t, access.OIDCConfig{Issuer: issuer, Scopes: []string{"pulls"}, Audiences: []string{"secret"}})
		if requests > 0 || !strings.Contains(fmt.Sprint(err), "--oidc-claim or --oidc-repo-claim") {
			t.Errorf("%s: %v, after %d requests", issuer, err, requests)
		}
	}
	for _, cfg := range []access.OIDCConfig{
		{Issuer: actions, RepoClaim: "repository", AnyRepo: true}, {Issuer: gitLab, RepoClaim: "project_path", AnyRepo: true},
		{Issuer: actions, RepoClaim: "workflow"}, {Issuer: actions, RepoClaim: "Repository"},
	} {
		if requests, err := startWith(t, cfg); requests > 0 || err == nil {
			t.Errorf("%+v: %v, after %d requests", cfg, err, requests)
		}
	}
	for _, cfg := range []access.OIDCConfig{
		{Issuer: actions, RepoClaim: "repository"}, {Issuer: gitLab, RepoClaim: "project_path"},
		{Issuer: actions, RepoClaim: "repository", AnyRepo: true, Claims: map[string][]string{"repository_owner_id": {"7"}}},
		{Issuer: actions + "/acme"}, {Issuer: "https://gitlab.com.acme.invalid"},
	} {
		if _, err := startWith(t, cfg); err != nil {
			t.Errorf("%+v: %v", cfg, err)
		}
	}
}

func TestAPublicIssuerNeedsAClaimThatNamesACustomer(t *testing.T) {
	// Each case is one server's claims, with spaces between them.
	for issuer, cases := range map[string]struct{ start, refused []string }{
		actions: {
			start: []string{
				"sub=repo:acme/*", "sub=repo:acme@7/*", "sub=repo:acme@*", "sub=repo:acme/board:ref:refs/heads/main", "sub=repository_owner_id:7:*",
				"repository=acme/b*", "repository_owner=acme", "enterprise_id=7", "actor_id=7", "workflow_ref=acme/board/*",
				"sub=repo:acme/* sub=repo:other/*", "sub=repo:* repository_owner_id=7", "ref=refs/heads/main repository_id=7",
			},
			refused: []string{
				"sub=repo:*", "sub=repo*", "sub=repo:acme*", "sub=repo:/*", "sub=repo:acme:*", "sub=repo:*/board", "sub=repository_owner_id:7*", "sub=*", "enterprise=",
				"sub=ref:refs/heads/*", "sub=environment:production", "sub=job_workflow_ref:acme/shared/*",
				"repository=acme*", "repository_owner=acme*", "repository_owner_id=7*", "ref=refs/heads/main", "job_workflow_ref=acme/shared/*", "actor=amy",
				"sub=repo:acme/* sub=repo:*", "sub=repo:* ref=refs/heads/main", "Repository_Owner=acme", "namespace_id=7",
			},
		},
		google: {
			start:   []string{"sub=1234", "email=ci@acme.test", "hd=acme.test"},
			refused: []string{"sub=1*", "email=ci@*", "email=ci@acme.test*", "email=*@acme.test", "hd=acme*", "email_verified=true", "repository=acme/*"},
		},
		gitLab: {
			start:   []string{"sub=project_path:acme/*", "sub=project_id:7:*", "namespace_id=7", "job_project_path=acme/*", "user_email=amy@acme.test"},
			refused: []string{"sub=project_path:*", "sub=project_path:acme*", "sub=project_id:7*", "namespace_path=acme*", "user_email=amy@*", "ref_protected=true"},
		},
	} {
		for _, pairs := range slices.Concat(cases.start, cases.refused) {
			claims := map[string][]string{}
			for pair := range strings.FieldsSeq(pairs) {
				name, value, _ := strings.Cut(pair, "=")
				claims[name] = append(claims[name], value)
			}
			_, err := startWith(t, access.OIDCConfig{Issuer: issuer, Claims: claims})
			if refused := strings.Contains(fmt.Sprint(err), "--oidc-claim"); refused != slices.Contains(cases.refused, pairs) || !refused && err != nil {
				t.Errorf("%s with %s: %v", issuer, pairs, err)
			}
		}
	}
}

func TestOIDCWarnsOfDoubtfulSettings(t *testing.T) {
	for cfg, want := range map[*access.OIDCConfig]string{
		{Audiences: []string{"ID"}}:                               "ID tokens",
		{Audiences: []string{"ID"}, Scopes: []string{"pulls"}}:    "",
		{Claims: map[string][]string{"sub": {"repo:*:ref:main"}}}: "wildcard",
		{Claims: map[string][]string{"sub": {"repo:acme/*"}}}:     "",
	} {
		var log strings.Builder
		cfg.Issuer, cfg.PublicURL, cfg.Transport, cfg.Log = issuerURL, publicURL, newIssuer(), zerolog.New(&log)
		must(access.OIDC(t.Context(), *cfg))
		if (log.Len() == 0) != (want == "") || !strings.Contains(log.String(), want) {
			t.Errorf("want %q, got %s", want, &log)
		}
	}
}

func TestOIDCPointsToItsMetadata(t *testing.T) {
	withOIDC(t, access.OIDCConfig{Scopes: []string{"pulls"}}, func(t *testing.T, h http.Handler, _ *issuer) {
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
			got := send(t.Context(), h, "GET /.well-known/oauth-protected-resource"+path, "").Body.String()
			if !strings.Contains(got, `"resource":"`+publicURL+`","authorization_servers":["`+issuerURL+`"]`) {
				t.Errorf("%s: %s", path, got)
			}
			asked := send(t.Context(), h, "OPTIONS /.well-known/oauth-protected-resource"+path, "", "Origin: https://ide.test").Header()
			if !strings.Contains(asked.Get("Access-Control-Allow-Headers"), "MCP-Protocol-Version") {
				t.Errorf("%s: a browser is told %v", path, asked)
			}
		}
	})
}
