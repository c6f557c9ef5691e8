package github

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/rs/zerolog"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

// An appHost is a GitHub on which App 1 is installed for the user acme.
type appHost struct {
	key          *rsa.PublicKey
	graphQL      *script
	trouble      *script // its steps, if any, answer REST requests first
	rest, minted atomic.Int64
	installation string
	granted      string // the body of the last request for a token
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
		return answer(200, h.installation)(r)
	case route == "POST /app/installations/42/access_tokens":
		body, _ := io.ReadAll(r.Body)
		h.granted = string(body)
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
				h := &appHost{key: &key.PublicKey, graphQL: newScript(), trouble: &script{fake: githubtest.New()}, installation: `{"id":42}`}
				test(t, h, clientOn(h, credential))
			})
		})
	}

	lastSent := func(h *appHost) string { return h.graphQL.tokens[h.graphQL.requests()-1] }
	askOwner := func(t *testing.T, c *Client, owner string) error {
		req := request()
		req.Repo.Owner = owner
		_, err := c.Ask(t.Context(), req, "")
		return err
	}

	run("concurrent calls share a token, which is renewed before it expires", "1", func(t *testing.T, h *appHost, c *Client) {
		for i, round := range []struct {
			wait   time.Duration
			minted int64
		}{{0, 1}, {54 * time.Minute, 1}, {2 * time.Minute, 2}, {0, 2}} {
			time.Sleep(round.wait)
			var calls sync.WaitGroup
			for range 10 {
				calls.Go(func() {
					if err := ask(t.Context(), c, ""); err != nil {
						t.Error(err)
					}
				})
			}
			calls.Wait()
			if synctest.Wait(); h.minted.Load() != round.minted {
				t.Errorf("round %d: %d minted", i, h.minted.Load())
			}
		}
		if lastSent(h) != "ghs_minted2" {
			t.Errorf("%s was sent after the renewal", lastSent(h))
		}
	})
	run("a slow exchange outlasts the call that began it", "1", func(t *testing.T, h *appHost, c *Client) {
		h.trouble.steps = []step{after(3*time.Second, answer(200, h.installation))}
		var answered atomic.Int64
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
				defer cancel()
				if ask(ctx, c, "") == nil {
					answered.Add(1)
				}
			})
			time.Sleep(time.Second)
		}
		if calls.Wait(); answered.Load() != 2 || h.rest.Load() != 2 {
			t.Errorf("%d answered, after %d requests", answered.Load(), h.rest.Load())
		}
	})
	run("a renewal that fails is a warning", "1", func(t *testing.T, h *appHost, c *Client) {
		var log strings.Builder
		ctx := zerolog.New(&log).Level(zerolog.InfoLevel).WithContext(t.Context())
		_ = ask(ctx, c, "")
		h.trouble.steps = []step{answer(500, ``)}
		time.Sleep(56 * time.Minute)
		err := ask(ctx, c, "")
		if synctest.Wait(); err != nil || !strings.Contains(log.String(), "could not be renewed") {
			t.Errorf("%v, and logged %q", err, &log)
		}
	})
	run("a refused token is explained for an App, and not minted at every call", "1", func(t *testing.T, h *appHost, c *Client) {
		h.graphQL.steps = append([]step{answer(403, ``, requestID, "A1")}, slices.Repeat([]step{answer(401, ``)}, 10)...)
		if err := ask(t.Context(), c, ""); codeOf(err) != schema.Forbidden || !strings.Contains(err.Error(), "suspended") {
			t.Error(err)
		}
		for range 5 {
			if err := ask(t.Context(), c, ""); codeOf(err) != schema.Unauthorized || strings.Contains(err.Error(), "gh auth") {
				t.Error(err)
			}
		}
		if h.minted.Load() != 2 {
			t.Errorf("%d minted", h.minted.Load())
		}
	})
	run("a proxy's refusal of a query is not blamed on the installation", "1", func(t *testing.T, h *appHost, c *Client) {
		h.graphQL.steps = []step{answer(403, ``)}
		if err := ask(t.Context(), c, ""); !strings.Contains(fmt.Sprint(err), "proxy") || strings.Contains(err.Error(), "suspended") {
			t.Error(err)
		}
	})
	run("no call waits for a renewal, and one that hangs is tried again", "1", func(t *testing.T, h *appHost, c *Client) {
		_ = ask(t.Context(), c, "")
		h.trouble.steps = []step{after(time.Hour, nil)}
		time.Sleep(55 * time.Minute)
		for range 200 {
			began := time.Now()
			if err := ask(t.Context(), c, ""); err != nil || time.Since(began) > 0 {
				t.Fatalf("got %v after %v", err, time.Since(began))
			}
			time.Sleep(time.Second)
		}
		if lastSent(h) != "ghs_minted2" || h.rest.Load() != 7 {
			t.Errorf("%s was sent, after %d requests of the App", lastSent(h), h.rest.Load())
		}
	})
	for name, trouble := range map[string]step{
		"fails": answer(500, ``), "is refused": answer(401, ``), "panics": func(*http.Request) (*http.Response, error) { panic("a bug") },
	} {
		run("a token outlives a renewal that "+name+", until it expires", "1", func(t *testing.T, h *appHost, c *Client) {
			_ = ask(t.Context(), c, "")
			h.trouble.steps = []step{trouble, answer(500, ``)}
			time.Sleep(56 * time.Minute)
			_ = ask(t.Context(), c, "")
			synctest.Wait()
			early := ask(t.Context(), c, "")
			time.Sleep(4 * time.Minute)
			if late := ask(t.Context(), c, ""); early != nil || codeOf(late) != schema.GitHubUnavailable {
				t.Errorf("before the end: %v; after it: %v", early, late)
			}
		})
	}
	for _, tc := range []struct {
		has      string
		standing bool
		want     string
	}{
		{`"contents":"write","checks":"write","statuses":"read"`, false, ``},
		{`"members":"write"`, true, `,"members":"read"`},
		{`"checks":"write"`, true, `,"checks":"read"`},
		{`"statuses":"write"`, true, `,"statuses":"read"`},
	} {
		run("a token has the least permissions", "1", func(t *testing.T, h *appHost, c *Client) {
			c = NewClient(Config{Endpoint: c.cfg.Endpoint, Transport: h, Credential: c.cfg.Credential, Standing: tc.standing})
			h.installation = `{"id":42,"suspended_at":null,"permissions":{"pull_requests":"write",` + tc.has + `}}`
			if err := ask(t.Context(), c, ""); err != nil || h.granted != `{"permissions":{"pull_requests":"read"`+tc.want+`}}` {
				t.Errorf("got %v, having asked for %s", err, h.granted)
			}
		})
	}
	found := answer(200, `{"id":42}`)
	for _, tc := range []struct {
		says  string
		code  schema.Code
		steps []step
	}{
		{"renamed", schema.RepositoryNotFound, []step{answer(404, ``), answer(404, ``)}},
		{"is suspended", schema.Forbidden, []step{answer(200, `{"id":42,"suspended_at":"2026-07-01T00:00:00Z"}`)}},
		{"suspended", schema.Forbidden, []step{found, answer(403, ``, requestID, "A1")}},
		{"Pull requests", schema.Forbidden, []step{answer(200, `{"id":42,"permissions":{"contents":"read"}}`)}},
		{"Pull requests", schema.Forbidden, []step{found, answer(422, ``)}},
		{"a proxy", schema.Forbidden, []step{answer(403, ``)}},
		{"--server", schema.Forbidden, []step{found, answer(403, ``)}},
		{"--app-key-file", schema.Unauthorized, []step{answer(401, ``)}},
	} {
		run("a refusal is remembered for 30 s: "+tc.says, "1", func(t *testing.T, h *appHost, c *Client) {
			h.trouble.steps = tc.steps
			for _, wait := range []time.Duration{0, 0, 30*time.Second - 1} {
				time.Sleep(wait)
				err := askOwner(t, c, "ACME")
				if codeOf(err) != tc.code || !strings.Contains(err.Error(), tc.says) || h.rest.Load() != int64(len(tc.steps)) || h.graphQL.requests() != 0 {
					t.Fatalf("got %v after %d requests", err, h.rest.Load())
				}
			}
			time.Sleep(time.Nanosecond)
			if err := ask(t.Context(), c, ""); err != nil {
				t.Errorf("after 30 s: %v", err)
			}
		})
	}
	run("one owner's misses cost two requests, and nothing to another", "1", func(t *testing.T, h *appHost, c *Client) {
		var calls sync.WaitGroup
		for range 1000 {
			calls.Go(func() { _ = askOwner(t, c, "other") })
		}
		calls.Wait()
		if missed, err := h.rest.Load(), ask(t.Context(), c, ""); missed != 2 || err != nil {
			t.Errorf("got %v after %d requests", err, missed)
		}
	})
	run("no number of other owners pushes out a token", "1", func(t *testing.T, h *appHost, c *Client) {
		_ = ask(t.Context(), c, "")
		h.trouble.steps = []step{answer(429, ``)}
		for i := range maxRemembered + 1 {
			_ = askOwner(t, c, fmt.Sprint("o", i))
		}
		if err := ask(t.Context(), c, ""); err != nil {
			t.Error(err)
		}
	})
	run("at most 50 exchanges are in flight", "1", func(t *testing.T, h *appHost, c *Client) {
		c.cfg.Transport = step(func(r *http.Request) (*http.Response, error) {
			h.rest.Add(1)
			<-r.Context().Done()
			return nil, r.Context().Err()
		})
		for i := range 60 {
			go func() { _ = askOwner(t, c, fmt.Sprint("o", i)) }()
		}
		if synctest.Wait(); h.rest.Load() != 50 {
			t.Errorf("%d in flight", h.rest.Load())
		}
		time.Sleep(mintTimeout) // they outlast their calls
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
	run("the wrong id is remembered for every owner", "2", func(t *testing.T, h *appHost, c *Client) {
		for _, owner := range []string{"acme", "other"} {
			if err := askOwner(t, c, owner); codeOf(err) != schema.Unauthorized || !strings.Contains(err.Error(), "--app-id") || h.rest.Load() != 1 {
				t.Errorf("got %v after %d requests", err, h.rest.Load())
			}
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
