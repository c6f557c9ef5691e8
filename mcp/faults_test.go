package mcp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"stillopen/mcp"
	"stillopen/mcp/access"
)

// fault returns an error reply as "ID CODE", with the id as it was written, or "none".
func fault(t *testing.T, text []byte) string {
	t.Helper()
	r := decode[struct {
		ID    json.RawMessage
		Error struct{ Code int }
	}](t, text)
	if r.ID == nil {
		return fmt.Sprint("none ", r.Error.Code)
	}
	return fmt.Sprint(string(r.ID), " ", r.Error.Code)
}

func TestAFaultIsAJSONRPCErrorOnEveryRevisionAndTransport(t *testing.T) {
	cfg, _ := testConfig()
	server := mcp.New(cfg)
	h := server.Handler(mcp.HTTPConfig{Gate: access.Open()})
	for message, want := range map[string]string{
		`{"jsonrpc":`:               "none -32700",
		`{"jsonrpc":"2.0","id":1,}`: "none -32700",
		listTools + " and more":     "none -32700",
		`[` + listTools:             "none -32700",
		`[` + listTools + `]`:       "none -32600",
		`null`:                      "none -32600",
		`"text"`:                    "none -32600",
		`{"jsonrpc":"2.0","id":null,"method":"ping"}`:                   "none -32600",
		`{"jsonrpc":"2.0","id":{},"method":"ping"}`:                     "none -32600",
		`{"jsonrpc":"2.0","method":7,"id":1}`:                           "1 -32600",
		`{"jsonrpc":[],"id":"a","method":"ping"}`:                       `"a" -32600`,
		`{"jsonrpc":"2.0","id":1}`:                                      "1 -32600",
		`{"jsonrpc":"2.0","id":1,"method":"initialize"}`:                "1 -32600",
		`{"jsonrpc":"2.0","id":"a","method":"tools/call"}`:              `"a" -32600`,
		`{"jsonrpc":"2.0","id":1,"method":"notifications/initialized"}`: "1 -32600",
		`{"jsonrpc":"2.0","id":0,"method":"triggers/list"}`:             "0 -32601",
		`{"jsonrpc":"2.0","id":"","method":"Tools/List"}`:               `"" -32601`,
		`{"jsonrpc":"2.0","id":9007199254740993,"method":"nope"}`:       "9007199254740993 -32601",
	} {
		var out bytes.Buffer
		if err := server.ServeStdio(t.Context(), strings.NewReader(message), &out); err != nil || fault(t, out.Bytes()) != want {
			t.Errorf("%s on stdio: got %s, %v; want %s", message, &out, err, want)
		}
		for revision, unknown := range map[string]int{"": 200, "2024-11-05": 200, "2025-03-26": 200, "2025-06-18": 200, "2025-11-25": 200, "2026-07-28": 404} {
			status := 400
			if strings.HasSuffix(want, "-32601") {
				status = unknown
			}
			w := send(t.Context(), h, "POST /mcp", message, "Mcp-Protocol-Version: "+revision)
			if w.Code != status || w.Header().Get("Content-Type") != "application/json" || fault(t, w.Body.Bytes()) != want {
				t.Errorf("%s on %q: got %d %s, want %d %s", message, revision, w.Code, w.Body, status, want)
			}
		}
	}
}

func TestAnUnknownNotificationGetsNoReply(t *testing.T) {
	const notification = `{"jsonrpc":"2.0","method":"notifications/new"}`
	cfg, _ := testConfig()
	server := mcp.New(cfg)
	if w := send(t.Context(), server.Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", notification); w.Code != 202 || w.Body.Len() > 0 {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
	if replies := overStdio(t, server, notification+"\n"+initialize); len(replies) != 1 {
		t.Errorf("got %+v", replies)
	}
}
