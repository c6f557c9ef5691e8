package mcp_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/mcp"
	"stillopen/mcp/access"
)

func TestAllowlist(t *testing.T) {
	for _, tc := range []struct{ patterns, allowed, refused string }{
		{"", "ACME/Board", "acme/empty"},
		{"Acme/Empty", "acme/board acme/EMPTY", "acme/empty2 other/empty"},
		{"ACME/*", "acme/empty", "acme-corp/empty other/acme"},
		{"*", "acme/empty", ""},
	} {
		cfg, up := testConfig()
		cfg.Allowed = must(access.ParseGrant(strings.Fields(tc.patterns)))
		h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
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
		if _, err := access.ParseGrant([]string{pattern}); err == nil {
			t.Errorf("%q was taken", pattern)
		}
	}
}

func TestEachCallerHasItsOwnRate(t *testing.T) {
	gate, _ := keysIn(t, "alpha "+keyA+"\nalpha "+keyC+"\nbeta "+keyB)
	synctest.Test(t, func(t *testing.T) {
		cfg, _ := testConfig()
		cfg.Rate = 3
		h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: gate})
		for range 3 {
			expect(t, h, "ok", `{}`, bearer(keyA))
		}
		time.Sleep(5500 * time.Millisecond)
		if got := send(t.Context(), h, "POST /mcp", toolCall(1, `{}`), bearer(keyC)).Body.String(); !strings.Contains(got, `Retry in 15 s."`) {
			t.Errorf("got %s", got)
		}
		expect(t, h, "ok", `{}`, bearer(keyB))
		time.Sleep(15 * time.Second)
		expect(t, h, "ok", `{}`, bearer(keyA))
		expect(t, h, "rate-limited", `{}`, bearer(keyA))
	})
}
