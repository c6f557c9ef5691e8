package mcp_test

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"stillopen/mcp"
	"stillopen/mcp/access"
)

func TestOIDCFollowsARotationThroughAFloodOfForgeries(t *testing.T) {
	withOIDC(t, access.OIDCConfig{Scopes: []string{"pulls"}}, func(t *testing.T, h http.Handler, i *issuer) {
		began := time.Now()
		for range 50 {
			expect(t, h, "401", `{}`, signed("forged", nil))
		}
		if synctest.Wait(); float64(i.fetches.Load()) > 5+time.Since(began).Seconds() {
			t.Errorf("%d fetches in %v", i.fetches.Load(), time.Since(began))
		}
		i.keyID = "second"
		expect(t, h, "ok", `{}`, signed("second", nil))
		synctest.Wait()
		expect(t, h, "401", `{}`, signed("first", nil))
	})
}

// Keys on plain http are never fetched, and that is not the token's fault.
func TestOIDCWithKeysOutOfReach(t *testing.T) {
	cfg, _ := testConfig()
	i := newIssuer()
	i.keysURL = "http://issuer.invalid/keys"
	gate := must(access.OIDC(t.Context(), access.OIDCConfig{Issuer: issuerURL, PublicURL: publicURL, Transport: i}))
	if expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate}), "500", `{}`, signed("first", nil)); i.fetches.Load() > 0 {
		t.Error("keys were fetched")
	}
}

func TestAWithdrawnKeyStopsWorkingWhenItsSetIsStale(t *testing.T) {
	for cacheControl, fresh := range map[string]time.Duration{
		"":                            5 * time.Minute,
		"max-age=86400":               5 * time.Minute,
		"max-age=soon, s-maxage=9":    5 * time.Minute,
		"public, Max-Age=30, private": 30 * time.Second,
		`max-age="30"`:                30 * time.Second,
		"no-store, max-age=0":         time.Second,
	} {
		withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, i *issuer) {
			i.cacheControl = cacheControl
			name := "X-Case: " + cacheControl
			expect(t, h, "ok", `{}`, signed("first", nil), name)
			i.keyID = "second"
			time.Sleep(fresh - time.Millisecond)
			expect(t, h, "ok", `{}`, signed("first", nil), name)
			time.Sleep(time.Millisecond)
			expect(t, h, "401", `{}`, signed("first", nil), name)
			expect(t, h, "ok", `{}`, signed("second", nil), name)
			if got := i.fetches.Load(); got != 2 {
				t.Errorf("%q: %d fetches", cacheControl, got)
			}
		})
	}
}

func keysAnswer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) }
}

func TestAnEmptyKeySetWithdrawsEveryKey(t *testing.T) {
	withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, i *issuer) {
		expect(t, h, "ok", `{}`, signed("first", nil))
		i.keys = keysAnswer(http.StatusOK, `{"keys":[]}`)
		time.Sleep(5 * time.Minute)
		expect(t, h, "401", `{}`, signed("first", nil))
	})
}

func TestTheLastKeysServeForAnHourOfAnOutage(t *testing.T) {
	for name, outage := range map[string]http.HandlerFunc{
		"an error":    keysAnswer(http.StatusServiceUnavailable, `{"keys":[]}`),
		"a page":      keysAnswer(http.StatusOK, "<html>"),
		"other JSON":  keysAnswer(http.StatusOK, `{"error":"maintenance"}`),
		"a long wait": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, i *issuer) {
			name := "X-Case: " + name
			fetched := time.Now()
			expect(t, h, "ok", `{}`, signed("first", nil), name)
			i.keys = outage
			for _, age := range []time.Duration{5 * time.Minute, 59 * time.Minute} {
				time.Sleep(age - time.Since(fetched))
				expect(t, h, "ok", `{}`, signed("first", nil), name)
				if waited := time.Since(fetched) - age; waited > 2*time.Second {
					t.Errorf("%s: the call waited %v", name, waited)
				}
				expect(t, h, "500", `{}`, signed("second", nil), name) // it may be a new key
			}
			time.Sleep(time.Hour - time.Since(fetched))
			expect(t, h, "500", `{}`, signed("first", nil), name)
			i.keys = nil
			expect(t, h, "ok", `{}`, signed("first", nil), name)
		})
	}
}

func TestACallerWhoLeavesEarlyGetsNoUseOfStaleKeys(t *testing.T) {
	withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, i *issuer) {
		expect(t, h, "ok", `{}`, signed("first", nil))
		i.keyID = "second"
		time.Sleep(5 * time.Minute)
		gone, leave := context.WithCancel(t.Context())
		leave()
		if w := send(gone, h, "POST /mcp", listTools, signed("first", nil)); w.Code != 401 && w.Code != 500 {
			t.Errorf("got %d", w.Code)
		}
	})
}

func TestAnIssuerThatIsDownIsAskedAgainSoon(t *testing.T) {
	for cacheControl, seconds := range map[string]int{"": 10, "max-age=3": 3} {
		withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, i *issuer) {
			i.cacheControl = cacheControl
			expect(t, h, "ok", `{}`, signed("first", nil))
			i.keys = keysAnswer(http.StatusServiceUnavailable, "")
			time.Sleep(5 * time.Minute)
			for range seconds {
				expect(t, h, "ok", `{}`, signed("first", nil))
				time.Sleep(time.Second)
			}
			if got := i.fetches.Load(); got != 2 {
				t.Errorf("%q: %d fetches", cacheControl, got)
			}
			i.keys, i.keyID = nil, "second"
			expect(t, h, "401", `{}`, signed("first", nil))
		})
	}
}

func TestATokenNeedNotNameItsKey(t *testing.T) {
	withOIDC(t, access.OIDCConfig{}, func(t *testing.T, h http.Handler, _ *issuer) {
		token := jwt.NewWithClaims(jwt.SigningMethodEdDSA, jwt.MapClaims{"iss": issuerURL, "aud": publicURL, "sub": "agent", "exp": 1 << 32})
		expect(t, h, "ok", `{}`, bearer(must(token.SignedString(signingKey("first")))))
	})
}
