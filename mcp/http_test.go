package mcp_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/mcp"
	"stillopen/mcp/access"
)

func TestHTTPAsClientsSpeakIt(t *testing.T) {
	cfg, _ := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open(), Hosts: []string{"mcp.test", "one-port.test:8443"}, Origins: []string{"https://ide.test"}})
	const answer, stream = `{"jsonrpc":"2.0","id":1,"result"`, "event: message\ndata: "
	list := toolCall(1, `null`)
	for _, tc := range []struct {
		route, body, header string
		status              int
		says                string
	}{
		{"POST /mcp", list, "Accept: application/json", 200, answer},
		{"POST /mcp/", list, "Accept: */*", 200, answer},
		{"POST /mcp", list, "Accept: text/event-stream, Application/JSON; charset=utf-8", 200, answer},
		{"POST /mcp", list, "Accept: text/event-stream", 200, stream},
		{"POST /mcp", list, "Accept: application/json;q=0, */*", 200, stream},
		{"POST /mcp", list, "Accept: text/html", 406, "Accept"},
		{"POST /mcp", list, "Mcp-Session-Id: stale", 200, answer},
		{"POST /mcp", list, "Sec-Fetch-Site: cross-site", 200, answer},
		{"POST /mcp", list + strings.Repeat(" ", 64<<10-len(list)), "X: fits", 200, answer},
		{"POST /mcp", list + strings.Repeat(" ", 64<<10), "X: large", 413, "64 KiB"},
		{"POST /mcp", "\r\n [" + list + "]", "X: batch", 400, "batches"},
		{"GET /mcp", "", "Accept: text/event-stream", 405, "POST"},
		{"DELETE /mcp/", "", "X: 1", 405, "POST"},
		{"POST //mcp", list, "X: no redirect", 404, "/mcp"},
		{"GET /.well-known/oauth-protected-resource", "", "X: 1", 404, ""},
		{"GET /metrics", "", "X: 1", 404, ""},
		{"GET /healthz", "", "Host: pod.test", 200, "ok"},

		{"POST /mcp", list, "Host: [::1]:8080", 200, answer},
		{"POST /mcp", list, "Host: MCP.test:444", 200, answer},
		{"POST /mcp", list, "Host: one-port.test:8443", 200, answer},
		{"POST /mcp", list, "Host: one-port.test", 403, "--allow-host"},
		{"POST /mcp", list, "Host: localhost.evil.test", 403, "--allow-host"},
		{"POST /mcp", list, "Host: 127.0.0.1.evil.test", 403, "--allow-host"},
		{"POST /mcp", list, "Origin: https://ide.test", 200, answer},
		{"POST /mcp", list, "Origin: https://ide.test.evil.test", 403, "--allow-origin"},
		{"POST /mcp", list, "Origin: http://localhost:8080", 403, "--allow-origin"},
		{"POST /mcp", list, "Origin: ", 403, "--allow-origin"},
		{"OPTIONS /mcp", "", "X: no origin", 405, "POST"},
		{"OPTIONS /mcp", "", "Origin: null", 403, "--allow-origin"},
	} {
		if w := send(t.Context(), h, tc.route, tc.body, tc.header); w.Code != tc.status || !strings.Contains(w.Body.String(), tc.says) {
			t.Errorf("%s with %q: got %d %.100q, want %d with %q", tc.route, tc.header, w.Code, w.Body, tc.status, tc.says)
		}
	}
	expect(t, h, "403", `{}`, "Origin: https://ide.test", "Origin: https://other.test")
	expect(t, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open(), AnyHost: true}), "ok", `{}`, "Host: pod.test")
}

func TestABodyOfAnotherTypeIsRefusedUnread(t *testing.T) {
	cfg, _ := testConfig()
	for _, body := range []string{listTools, "a=b"} {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost/mcp", strings.NewReader(body))
		if mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}).ServeHTTP(w, r); w.Code != http.StatusUnsupportedMediaType {
			t.Errorf("%s: %d", body, w.Code)
		}
	}
}

func TestABrowserCanReadARefusal(t *testing.T) {
	cfg, _ := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.OwnTokens(), Origins: []string{"https://ide.test"}})
	for route, want := range map[string]struct {
		status        int
		header, value string
	}{
		"OPTIONS /mcp": {204, "Access-Control-Allow-Headers", "Authorization, Content-Type, Accept, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id, X-Request-Id, traceparent, tracestate, baggage"},
		"POST /mcp":    {401, "Access-Control-Expose-Headers", "WWW-Authenticate"},
	} {
		w := send(t.Context(), h, route, "", "Origin: https://ide.test")
		got := w.Header()
		if w.Code != want.status || !strings.Contains(got.Get(want.header), want.value) ||
			got.Get("Access-Control-Allow-Origin") != "https://ide.test" || got.Get("Vary") != "Origin" {
			t.Errorf("%s: %d %v", route, w.Code, got)
		}
	}
}

func TestTheSDKStillChecksModernHeaders(t *testing.T) {
	cfg, up := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
	body, headers := modern("tools/call", `"name":"list_pull_requests",`)
	for i := range headers {
		if w := send(t.Context(), h, "POST /mcp", body, slices.Delete(slices.Clone(headers), i, i+1)...); w.Code != 400 || len(up.tokens) > 0 {
			t.Errorf("without %s: %d", headers[i], w.Code)
		}
	}
}

func TestADisconnectOrTheDeadlineEndsTheGitHubRequest(t *testing.T) {
	for patience, want := range map[time.Duration]time.Duration{time.Second: time.Second, time.Hour: 20 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			cfg, up := testConfig()
			up.delay = time.Minute
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			began := time.Now()
			send(ctx, mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", toolCall(1, `{}`))
			if synctest.Wait(); up.abandoned != 1 || time.Since(began) != want {
				t.Errorf("%d abandoned after %v", up.abandoned, time.Since(began))
			}
		})
	}
}

// No message ends the process, and stdio writes nothing but JSON-RPC.
func FuzzTransports(f *testing.F) {
	listen, _ := modern("subscriptions/listen", `"notifications":{"toolsListChanged":true},`)
	f.Add(listen)
	f.Add(toolCall(1, `{"believedOpen":[1]}`))
	for method := range strings.FieldsSeq(`initialize ping tools/list tools/call resources/read prompts/get completion/complete
		logging/setLevel server/discover subscriptions/listen notifications/cancelled notifications/progress notifications/initialized`) {
		for _, rest := range []string{`,"id":1`, `,"id":1,"params":null`, `,"id":"a","params":{}`, `,"id":1,"params":[]`, `,"params":null`} {
			f.Add(`{"jsonrpc":"2.0","method":"` + method + `"` + rest + `}`)
		}
	}
	cfg, _ := testConfig()
	server := mcp.New(cfg)
	h := server.Handler(mcp.HTTPConfig{Gate: access.Open()})
	f.Fuzz(func(t *testing.T, message string) {
		if w := send(t.Context(), h, "POST /mcp", message); w.Code >= 500 {
			t.Errorf("HTTP %d: %s", w.Code, w.Body)
		}
		if replies := overStdio(t, server, initialize+"\n"+message+"\n"+`{"jsonrpc":"2.0","id":"last","method":"ping"}`); len(replies) < 2 {
			t.Errorf("stdio stopped early: %+v", replies)
		}
	})
}
