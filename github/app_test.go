package github

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

// An appHost is a GitHub on which App 1 is installed for the user acme.
type appHost struct {
	key          *rsa.PublicKey
	graphQL      *script
	trouble      *script // its steps, if any, answer REST requests first
	rest, minted atomic.Int64
}

func (h *appHost) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Path == "/graphql" {
		return h.graphQL.RoundTrip(r)
	}
	if h.rest.Add(1); len(h.trouble.steps) > 0 {
		return h.trouble.RoundTrip(r)
	}
	_, err := jwt.Parse(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "),
		func(*jwt.Token) (any, error) { return h.key, nil }, jwt.WithIssuer("1"), jwt.WithExpirationRequired(), jwt.WithIssuedAt())
	switch route := r.Method + " " + strings.ToLower(r.URL.Path); {
	case err != nil:
		return answer(401, ``)(r)
	case route == "GET /users/acme/installation":
		return answer(200, `{"id":42}`)(r)
	case route == "POST /app/installations/42/access_tokens":
		return answer(201, fmt.Sprintf(`{"token":"ghs_minted%d","expires_at":%q}`, h.minted.Add(1), time.Now().Add(time.Hour).Format(time.RFC3339)))(r)
	}
	return answer(404, ``)(r)
}

func TestApp(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	run := func(name, id string, test func(*testing.T, *appHost, *Client)) {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				credential, err := App(id, keyPEM)
				if err != nil {
					t.Fatal(err)
				}
				h := &appHost{key: &key.PublicKey, graphQL: newScript(), trouble: &script{fake: githubtest.New()}}
				test(t, h, clientOn(h, credential))
			})
		})
	}

	run("concurrent calls share a token, which is renewed before it expires", "1", func(t *testing.T, h *appHost, c *Client) {
		for i, wait := range []time.Duration{0, 54 * time.Minute, 2 * time.Minute} {
			time.Sleep(wait)
			var calls sync.WaitGroup
			for range 10 {
				calls.Go(func() {
					if err := ask(t.Context(), c, ""); err != nil {
						t.Error(err)
					}
				})
			}
			calls.Wait()
			want := []int64{1, 1, 2}[i]
			if last := h.graphQL.tokens[h.graphQL.requests()-1]; h.minted.Load() != want || last != fmt.Sprint("ghs_minted", want) {
				t.Errorf("round %d: %d minted, %s sent", i, h.minted.Load(), last)
			}
		}
	})
	run("a token outlives a failed renewal, until it expires", "1", func(t *testing.T, h *appHost, c *Client) {
		_ = ask(t.Context(), c, "")
		h.trouble.steps = []step{answer(500, ``), answer(500, ``)}
		time.Sleep(56 * time.Minute)
		early := ask(t.Context(), c, "")
		time.Sleep(4 * time.Minute)
		if late := ask(t.Context(), c, ""); early != nil || codeOf(late) != schema.GitHubUnavailable {
			t.Errorf("before the end: %v; after it: %v", early, late)
		}
	})
	run("at most 50 exchanges are in flight", "1", func(t *testing.T, h *appHost, c *Client) {
		c.transport = step(func(r *http.Request) (*http.Response, error) {
			h.rest.Add(1)
			<-r.Context().Done()
			return nil, r.Context().Err()
		})
		for i := range 60 {
			go func() {
				_, _ = c.Ask(t.Context(), schema.Request{Repo: schema.Repo{Owner: fmt.Sprint("o", i), Name: "r"}}, "")
			}()
		}
		if synctest.Wait(); h.rest.Load() != 50 {
			t.Errorf("%d in flight", h.rest.Load())
		}
	})
	run("a refused token is replaced once", "1", func(t *testing.T, h *appHost, c *Client) {
		h.graphQL.steps = []step{answer(401, ``)}
		if err := ask(t.Context(), c, ""); err != nil || h.minted.Load() != 2 {
			t.Errorf("got %v with %d minted", err, h.minted.Load())
		}
	})
	run("a limit outlasts the token", "1", func(t *testing.T, h *appHost, c *Client) {
		h.graphQL.steps = []step{answer(429, ``, "Retry-After", "3600")}
		_ = ask(t.Context(), c, "")
		time.Sleep(58 * time.Minute)
		if err := ask(t.Context(), c, ""); codeOf(err) != schema.RateLimited || h.graphQL.requests() != 1 {
			t.Errorf("got %v after %d requests", err, h.graphQL.requests())
		}
	})
	run("an owner with no installation", "1", func(t *testing.T, h *appHost, c *Client) {
		req := request()
		req.Repo.Owner = "other"
		if _, err := c.Ask(t.Context(), req, ""); codeOf(err) != schema.RepositoryNotFound || h.graphQL.requests() != 0 {
			t.Errorf("got %v after %d requests", err, h.graphQL.requests())
		}
	})
	run("the wrong id", "2", func(t *testing.T, _ *appHost, c *Client) {
		if err := ask(t.Context(), c, ""); codeOf(err) != schema.Unauthorized || !strings.Contains(err.Error(), "--app-id") {
			t.Errorf("got %v", err)
		}
	})
	run("the exchange rides out a passing fault", "1", func(t *testing.T, h *appHost, c *Client) {
		h.trouble.steps = []step{answer(503, ``)}
		if err := ask(t.Context(), c, ""); err != nil {
			t.Error(err)
		}
	})
	run("the exchange heeds a limit", "1", func(t *testing.T, h *appHost, c *Client) {
		h.trouble.steps = []step{answer(429, ``)}
		_ = ask(t.Context(), c, "")
		if err := ask(t.Context(), c, ""); codeOf(err) != schema.RateLimited || h.rest.Load() != 1 {
			t.Errorf("got %v after %d requests", err, h.rest.Load())
		}
	})
}

func TestRESTRoot(t *testing.T) {
	for endpoint, want := range map[string]string{
		"https://api.github.com/graphql":     "https://api.github.com",
		"https://git.acme.test/api/graphql":  "https://git.acme.test/api/v3",
		"https://git.acme.test/api/graphql/": "https://git.acme.test/api/v3",
	} {
		if got := restRoot(endpoint); got != want {
			t.Errorf("%s: got %s", endpoint, got)
		}
	}
}
