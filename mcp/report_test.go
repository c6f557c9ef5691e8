package mcp

import (
	"bytes"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"
)

func TestEachCallIsLoggedOnceAndCounted(t *testing.T) {
	auth, _ := keysIn(t, "alpha key-a\n")
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		cfg, up := testConfig()
		cfg.Log, up.delay = zerolog.New(&log).Level(zerolog.InfoLevel), 1500*time.Microsecond
		s := New(cfg)
		h := s.Handler(HTTPConfig{Auth: auth})
		expect(t, h, "ok", `{"believedOpen":[16129,16130,16133,5]}`, bearer("key-a"), "X-Request-Id: one")
		expect(t, h, "invalid-input", `{"repo":"\u001b[2J"}`, bearer("key-a"), "X-Request-Id: two")
		expect(t, h, "repository-not-found", `{"repo":"nope"}`, bearer("key-a"), "X-Request-Id: three")

		want := `{"level":"info","request_id":"one","caller":"alpha","repo":"acme/board","outcome":"ok","still_open":1,"falsified":2,"unverifiable":1,"duration_ms":1.5,"github_request_id":"FAKE:0001","message":"call"}
{"level":"info","request_id":"two","caller":"alpha","repo":"","outcome":"invalid-input","duration_ms":0,"message":"call"}
{"level":"info","request_id":"three","caller":"alpha","repo":"acme/nope","outcome":"repository-not-found","duration_ms":1.5,"github_request_id":"FAKE:0001","message":"call"}
`
		if diff := cmp.Diff(want, log.String()); diff != "" {
			t.Error(diff)
		}
		metrics := send(t.Context(), s.MetricsHandler(), "GET /metrics", "").Body.String()
		for _, line := range []string{
			`calls_total{outcome="ok"} 1`, `calls_total{outcome="invalid-input"} 1`, `calls_total{outcome="internal"} 0`,
			`beliefs_total{verdict="still-open"} 1`, `beliefs_total{verdict="falsified"} 2`, `beliefs_total{verdict="not-found"} 1`,
			`call_duration_seconds_count 3`, `github_duration_seconds_count 2`,
		} {
			if !strings.Contains(metrics, "\nstillopen_"+line+"\n") {
				t.Errorf("no %s", line)
			}
		}
	})
}

func TestGitHubsWordsAreLoggedAtDebugLevel(t *testing.T) {
	var log bytes.Buffer
	cfg, _ := testConfig()
	cfg.Log = zerolog.New(&log).Level(zerolog.DebugLevel)
	expect(t, New(cfg).Handler(HTTPConfig{}), "repository-not-found", `{"repo":"nope"}`)
	if !strings.Contains(log.String(), "Could not resolve") {
		t.Error(&log)
	}
}

func TestAHostileRequestIDIsReplaced(t *testing.T) {
	cfg, _ := testConfig()
	h := New(cfg).Handler(HTTPConfig{})
	for given, kept := range map[string]bool{
		"Root=1-a_b.c:d": true, "": false, `a","caller":"root`: false, "a\x1b[2J": false, "a b": false, strings.Repeat("a", 129): false,
	} {
		if got := send(t.Context(), h, "POST /mcp", listTools, "X-Request-Id: "+given).Header().Get("X-Request-Id"); got == "" || (got == given) != kept {
			t.Errorf("%q became %q", given, got)
		}
	}
}
