package mcp_test

import (
	"bytes"
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"

	"stillopen/github"
	"stillopen/mcp"
	"stillopen/mcp/access"
	"stillopen/schema"
)

func TestEachCallIsLoggedOnceAndCounted(t *testing.T) {
	gate, _ := keysIn(t, "alpha "+keyA)
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		cfg, up := testConfig()
		cfg.Log, up.delay = zerolog.New(&log).Level(zerolog.InfoLevel), 1500*time.Microsecond
		s := mcp.New(cfg)
		h := s.Handler(mcp.HTTPConfig{Gate: gate})
		expect(t, h, "ok", `{"believedOpen":[16129,16130,16133,5]}`, bearer(keyA), "X-Request-Id: one")
		expect(t, h, "invalid-input", `{"repo":"\u001b[2J"}`, bearer(keyA), "X-Request-Id: two")
		expect(t, h, "repository-not-found", `{"repo":"nope"}`, bearer(keyA), "X-Request-Id: three")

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

// metric returns the value of a series, or "absent".
func metric(t *testing.T, s *mcp.Server, series string) string {
	t.Helper()
	for line := range strings.Lines(send(t.Context(), s.MetricsHandler(), "GET /metrics", "").Body.String()) {
		if value, ok := strings.CutPrefix(line, "stillopen_"+series+" "); ok {
			return strings.TrimSpace(value)
		}
	}
	return "absent"
}

func TestRefusalsAndLostLinesAreCounted(t *testing.T) {
	cfg, _ := testConfig()
	cfg.DroppedLogLines = func() uint64 { return 7 }
	s := mcp.New(cfg)
	h := s.Handler(mcp.HTTPConfig{Gate: access.OwnTokens()})
	expect(t, h, "401", `{}`)
	expect(t, h, "403", `{}`, "Host: other.test")
	expect(t, h, "403", `{}`, "Origin: https://other.test")
	expect(t, h, "ok", `{}`, bearer("ghp_caller"))
	for series, want := range map[string]string{
		`requests_refused_total{status="401"}`: "1", `requests_refused_total{status="403"}`: "2", "log_lines_dropped_total": "7",
		"github_points_remaining": "absent", // a caller's budget is not the server's
	} {
		if got := metric(t, s, series); got != want {
			t.Errorf("%s is %s, want %s", series, got, want)
		}
	}
}

func TestPointsAreFollowedUntilTheyReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		var points github.Points
		cfg, _ := testConfig()
		cfg.Log, cfg.Source = zerolog.New(&log), sourceFunc(func(context.Context) (github.Answer, error) {
			return github.Answer{Result: new(schema.Result), Points: points}, nil
		})
		s, began := mcp.New(cfg), time.Now()
		for i, step := range []struct {
			minute      time.Duration
			credential  string // none: no call
			left        int
			resetMinute time.Duration
			gauge       string
			warnings    int
		}{
			{0, "", 0, 0, "absent", 0},
			{0, "a", 500, 60, "500", 0},
			{0, "b", 4000, 90, "500", 0},
			{1, "a", 498, 60, "498", 1},
			{1, "a", 499, 60, "498", 1}, // an answer that was overtaken
			{2, "a", 0, 60, "0", 1},
			{60, "", 0, 0, "4000", 1},
			{60, "a", 0, 60, "4000", 1}, // one from before the reset
			{61, "a", 4999, 120, "4000", 1},
			{62, "a", 10, 120, "10", 2},
			{63, "b", 20, 90, "10", 3},
			{120, "", 0, 0, "absent", 3},
		} {
			time.Sleep(time.Until(began.Add(step.minute * time.Minute)))
			if step.credential != "" {
				points = github.Points{Credential: step.credential, Remaining: step.left, Limit: 5000, Reset: began.Add(step.resetMinute * time.Minute)}
				expect(t, s.Handler(mcp.HTTPConfig{Gate: access.Open()}), "ok", `{}`)
			}
			if gauge, warnings := metric(t, s, "github_points_remaining"), strings.Count(log.String(), `"warn"`); gauge != step.gauge || warnings != step.warnings {
				t.Errorf("step %d: %s points, %d warnings", i, gauge, warnings)
			}
		}
	})
}

type logLine struct {
	TraceID string `json:"trace_id"`
}

func TestAValidTraceparentIsLogged(t *testing.T) {
	const trace, other, parent = "4bf92f3577b34da6a3ce929d0e0e4736", "cccccccccccccccccccccccccccccccc", "-00f067aa0ba902b7-01"
	var log bytes.Buffer
	cfg, _ := testConfig()
	cfg.Log = zerolog.New(&log).Level(zerolog.InfoLevel)
	s := mcp.New(cfg)
	logged := func() string { defer log.Reset(); return decode[logLine](t, log.Bytes()).TraceID }
	for given, want := range map[string]string{
		"00-" + trace + parent: trace, "01-" + trace + parent + "-more": trace,
		"": "", "00-" + trace + parent + "-more": "", "ff-" + trace + parent: "", "00-" + strings.ToUpper(trace) + parent: "",
		"00-" + strings.Repeat("0", 32) + parent: "", "00-" + trace + "-0000000000000000-01": "", "00-" + trace[:15] + "x" + trace[16:] + parent: "",
	} {
		inMeta := toolCall(1, `{},"_meta":{"traceparent":"`+given+`"}`)
		send(t.Context(), s.Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", toolCall(1, `{}`), "Traceparent: "+given)
		header := logged()
		overStdio(t, s, initialize+"\n"+inMeta)
		meta := logged()
		send(t.Context(), s.Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", inMeta, "Traceparent: 00-"+other+parent)
		if both := logged(); header != want || meta != want || want != "" && both != want || want == "" && both != other {
			t.Errorf("%q: %q from the header, %q from _meta, %q beside another header", given, header, meta, both)
		}
	}
}

func TestALimitedCallSaysWhoseLimitItMet(t *testing.T) {
	var log bytes.Buffer
	cfg, _ := testConfig()
	cfg.Rate, cfg.Log = 1, zerolog.New(&log)
	cfg.Source = sourceFunc(func(context.Context) (github.Answer, error) {
		return github.Answer{}, &schema.Error{Code: schema.RateLimited, LimitedBy: "queue"}
	})
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
	for _, want := range []string{"queue", "rate"} {
		log.Reset()
		expect(t, h, "rate-limited", `{}`)
		if !strings.Contains(log.String(), `"limited_by":"`+want+`"`) {
			t.Errorf("want %s: %s", want, &log)
		}
	}
}

func TestGitHubsWordsAreLoggedAtDebugLevel(t *testing.T) {
	var log bytes.Buffer
	cfg, _ := testConfig()
	cfg.Log = zerolog.New(&log).Level(zerolog.DebugLevel)
	expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}), "repository-not-found", `{"repo":"nope"}`)
	if !strings.Contains(log.String(), "Could not resolve") {
		t.Error(&log)
	}
}

func TestAHostileRequestIDIsReplaced(t *testing.T) {
	cfg, _ := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
	for given, kept := range map[string]bool{
		"Root=1-a_b.c:d": true, "": false, `a","caller":"root`: false, "a\x1b[2J": false, "a b": false, strings.Repeat("a", 129): false,
	} {
		if got := send(t.Context(), h, "POST /mcp", listTools, "X-Request-Id: "+given).Header().Get("X-Request-Id"); got == "" || (got == given) != kept {
			t.Errorf("%q became %q", given, got)
		}
	}
}
