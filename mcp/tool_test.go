package mcp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/github"
	"stillopen/mcp"
	"stillopen/mcp/access"
	"stillopen/schema"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

// modern returns a request of revision 2026-07-28, and its headers.
func modern(method, params string) (string, []string) {
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s%s}}`, method, params, meta),
		[]string{"Mcp-Protocol-Version: 2026-07-28", "Mcp-Method: " + method, "Mcp-Name: " + schema.ToolName}
}

func TestGoldenTranscripts(t *testing.T) {
	cfg, _ := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
	modernCall, modernHeaders := modern("tools/call", `"name":"list_pull_requests","arguments":{"state":"closed"},`)
	modernFailure, _ := modern("tools/call", `"name":"list_pull_requests","arguments":{"limit":101},`)
	for name, w := range map[string]*httptest.ResponseRecorder{
		"initialize":         send(t.Context(), h, "POST /mcp", initialize),
		"tools-list":         send(t.Context(), h, "POST /mcp", listTools),
		"call":               send(t.Context(), h, "POST /mcp", toolCall(1, `{"state":"closed"}`)),
		"call-2026-07-28":    send(t.Context(), h, "POST /mcp", modernCall, modernHeaders...),
		"failure-2026-07-28": send(t.Context(), h, "POST /mcp", modernFailure, modernHeaders...),
	} {
		var got bytes.Buffer
		path := "testdata/" + name + ".json"
		err := json.Indent(&got, append(w.Body.Bytes(), '\n'), "", "  ")
		if err == nil && *update {
			err = os.WriteFile(path, got.Bytes(), 0o644)
		}
		if diff := cmp.Diff(string(must(os.ReadFile(path))), got.String()); diff != "" || err != nil {
			t.Errorf("%s has drifted; run make golden if that is meant (%v)\n%s", path, err, diff)
		}
	}
}

func TestTheInstructionsSayWhenAnswersAreNotLive(t *testing.T) {
	for cfg, want := range map[*mcp.Config][2]bool{{}: {}, {Replaying: true}: {true, false}, {MadeUp: true}: {false, true}} {
		text := send(t.Context(), mcp.New(*cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", initialize).Body.String()
		if got := [2]bool{strings.Contains(text, "replaying"), strings.Contains(text, "made up")}; got != want {
			t.Errorf("%+v: %s", cfg, text)
		}
	}
}

func TestToolsListFitsWithTheLongestDefault(t *testing.T) {
	cfg, _ := testConfig()
	cfg.DefaultRepo = schema.Repo{Owner: strings.Repeat("o", 39), Name: strings.Repeat("n", 100)}
	body, headers := modern("tools/list", "")
	w := send(t.Context(), mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", body, headers...)
	if w.Body.Len() > 5000 || !strings.Contains(w.Body.String(), cfg.DefaultRepo.String()) {
		t.Errorf("%d bytes: %s", w.Body.Len(), w.Body)
	}
}

func TestTheSDKClientOnEveryRevision(t *testing.T) {
	cfg, _ := testConfig()
	server := httptest.NewServer(mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}))
	defer server.Close()
	output := must(schema.Output().Resolve(nil))
	for _, revision := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"} {
		t.Run(revision, func(t *testing.T) {
			client := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil)
			session := must(client.Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: server.URL + "/mcp"}, &sdk.ClientSessionOptions{ProtocolVersion: revision}))
			defer session.Close()
			if got := session.InitializeResult().ProtocolVersion; got != revision {
				t.Errorf("negotiated %s", got)
			}
			result := must(session.CallTool(t.Context(), &sdk.CallToolParams{
				Name: schema.ToolName, Arguments: json.RawMessage(`{"state":"all","believedOpen":[16135,16133,5,16130]}`),
			}))
			if err := output.Validate(decode[any](t, must(json.Marshal(result.StructuredContent)))); err != nil {
				t.Error(err)
			}
			const verdict = `Z","belief":{"stillOpen":[16133],"falsified":[{"number":16135,"state":"MERGED","mergedAt":"2026-07-30T04:55:00Z"},` +
				`{"number":16130,"state":"CLOSED","mergedAt":null}],"unverifiable":[{"number":5,"reason":"not-found"}]},"count":7,`
			if text := result.Content[0].(*sdk.TextContent).Text; !strings.Contains(text, verdict) || !strings.Contains(text, "List<T> & 日本語") {
				t.Errorf("got %s", text)
			}
		})
	}
}

func TestThePortableSchemaKeepsTheRules(t *testing.T) {
	for path, portable := range map[string]bool{"/mcp?schema=portable": false, "/mcp": true} {
		cfg, up := testConfig()
		cfg.Portable = portable
		h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
		if list := send(t.Context(), h, "POST "+path, listTools).Body.String(); !strings.Contains(list, "inputSchema") || strings.Contains(list, "uniqueItems") {
			t.Errorf("%s: %s", path, list)
		}
		got := send(t.Context(), h, "POST "+path, toolCall(1, `{"believedOpen":[1,1]}`)).Body.String()
		if !strings.Contains(got, "invalid-input: believedOpen") || len(up.tokens) > 0 {
			t.Errorf("%s: %s after %d requests", path, got, len(up.tokens))
		}
	}
}

func TestUndeclaredCapabilities(t *testing.T) {
	cfg, _ := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
	for _, method := range []string{"prompts/list", "resources/list"} {
		body, headers := modern(method, "")
		if w := send(t.Context(), h, "POST /mcp", body, headers...); w.Code != 404 || !strings.Contains(w.Body.String(), "-32601") {
			t.Errorf("%s on 2026-07-28: %d %s", method, w.Code, w.Body)
		}
		if w := send(t.Context(), h, "POST /mcp", strings.Replace(listTools, "tools/list", method, 1)); !strings.Contains(w.Body.String(), "[]") {
			t.Errorf("%s before it: %d %s", method, w.Code, w.Body)
		}
	}
}

func TestAnEmptyListIsNeverNull(t *testing.T) {
	cfg, _ := testConfig()
	h := mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()})
	for arguments, lists := range map[string][]string{
		`{"repo":"acme/empty","believedOpen":[1]}`: {"pullRequests", "stillOpen", "falsified"},
		`{"believedOpen":[16133]}`:                 {"unverifiable", "reviewRequests"},
	} {
		w := send(t.Context(), h, "POST /mcp", toolCall(1, arguments))
		text := decode[reply](t, w.Body.Bytes()).text(t) // which the structure must equal
		for _, list := range lists {
			if !strings.Contains(text, `"`+list+`":[]`) {
				t.Errorf("%s: %s is not empty in %s", arguments, list, text)
			}
		}
	}
}

func TestABugIsAnInternalFailure(t *testing.T) {
	fifthReason := &schema.Result{Belief: &schema.Belief{Unverifiable: []schema.Unverifiable{{Number: 1, Reason: "SECRET"}}}}
	for name, source := range map[string]sourceFunc{
		"a panic": func(context.Context) (github.Answer, error) { panic("SECRET") },
		"an untyped error": func(context.Context) (github.Answer, error) {
			return github.Answer{}, fmt.Errorf("SECRET: %w", os.ErrClosed)
		},
		"a fifth reason": func(context.Context) (github.Answer, error) { return github.Answer{Result: fifthReason}, nil },
	} {
		cfg, _ := testConfig()
		cfg.Source = source
		w := send(t.Context(), mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", toolCall(1, `{}`))
		if text := decode[reply](t, w.Body.Bytes()).text(t); !strings.HasPrefix(text, "internal: ") || strings.Contains(text, "SECRET") {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestASourcesNilListIsAnEmptyOne(t *testing.T) {
	none := []schema.PullRequest{}
	for _, result := range []*schema.Result{
		{},
		{PullRequests: []schema.PullRequest{{ReviewRequests: new([]schema.ReviewRequest)}}},
		{PullRequests: none, Belief: &schema.Belief{Falsified: []schema.Falsified{}, Unverifiable: []schema.Unverifiable{}}},
		{PullRequests: none, Belief: &schema.Belief{StillOpen: []int{}, Unverifiable: []schema.Unverifiable{}}},
		{PullRequests: none, Belief: &schema.Belief{StillOpen: []int{}, Falsified: []schema.Falsified{}}},
	} {
		cfg, _ := testConfig()
		cfg.Source = sourceFunc(func(context.Context) (github.Answer, error) { return github.Answer{Result: result}, nil })
		w := send(t.Context(), mcp.New(cfg).Handler(mcp.HTTPConfig{Gate: access.Open()}), "POST /mcp", toolCall(1, `{}`))
		if text := decode[reply](t, w.Body.Bytes()).text(t); !strings.Contains(text, "[]") {
			t.Errorf("got %s", text)
		}
	}
}
