package mcp

import (
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github"
)

func TestAllowlist(t *testing.T) {
	for _, tc := range []struct{ patterns, allowed, refused string }{
		{"", "ACME/Board", "acme/empty"},
		{"Acme/Empty", "acme/board acme/EMPTY", "acme/empty2 other/empty"},
		{"ACME/*", "acme/empty", "acme-corp/empty other/acme"},
		{"*", "acme/empty", ""},
	} {
		cfg, up := testConfig()
		cfg.Allowed = must(ParseAllowlist(strings.Fields(tc.patterns)))
		h := New(cfg).Handler(HTTPConfig{})
		for repo := range strings.FieldsSeq(tc.refused) {
			expect(t, h, "repository-not-allowed", `{"repo":"`+repo+`"}`)
		}
		if len(up.tokens) > 0 {
			t.Errorf("%s: GitHub was asked", tc.patterns)
		}
		for repo := range strings.FieldsSeq(tc.allowed) {
			expect(t, h, "ok", `{"repo":"`+repo+`"}`)
		}
	}
	for _, pattern := range []string{"", "acme", "acme/b*", "*/board", "*/*", "https:///acme/board"} {
		if _, err := ParseAllowlist([]string{pattern}); err == nil {
			t.Errorf("%q was taken", pattern)
		}
	}
}

func TestEachCallerHasItsOwnRate(t *testing.T) {
	auth, _ := keysIn(t, "alpha a1\nalpha a2\nbeta b\n")
	synctest.Test(t, func(t *testing.T) {
		cfg, _ := testConfig()
		cfg.Rate = 3
		h := New(cfg).Handler(HTTPConfig{Auth: auth})
		for range 3 {
			expect(t, h, "ok", `{}`, bearer("a1"))
		}
		time.Sleep(5500 * time.Millisecond)
		if got := send(t.Context(), h, "POST /mcp", toolCall(1, `{}`), bearer("a2")).Body.String(); !strings.Contains(got, `Retry in 15 s."`) {
			t.Errorf("got %s", got)
		}
		expect(t, h, "ok", `{}`, bearer("b"))
		time.Sleep(15 * time.Second)
		expect(t, h, "ok", `{}`, bearer("a1"))
		expect(t, h, "rate-limited", `{}`, bearer("a1"))
	})
}

type limitsEveryone struct{}

func (limitsEveryone) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusTooManyRequests, Body: http.NoBody}, nil
}

// GitHub limits each bearer here, so that each enters every table there is.
func TestAHundredThousandBearersLeaveMemoryFlat(t *testing.T) {
	cfg, _ := testConfig()
	cfg.Rate, cfg.Source = 60, github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: limitsEveryone{}})
	s, auth := New(cfg), GitHubAuth()
	heapAfter := func(from, to int) int64 {
		for i := from; i < to; i++ {
			id := must(auth.identify(t.Context(), fmt.Sprint("ghp_bearer", i)))
			if o := s.call(t.Context(), caller{name: id.name, token: id.githubToken}, nil); o.answer.Exchange == nil {
				t.Fatal(o.failure)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	full, later := heapAfter(0, 20_000), heapAfter(20_000, 100_000)
	t.Logf("heap: %.1f MiB after 20,000 bearers, %.1f MiB after 100,000", float64(full)/(1<<20), float64(later)/(1<<20))
	if later-full > 2<<20 { // unbounded, one table alone would add over 10 MiB
		t.Error("the heap grew")
	}
	runtime.KeepAlive(s)
}
