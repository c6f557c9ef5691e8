package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"stillopen/schema"
)

// queryVariable gives a baseline its request body ready made.
const queryVariable = "BENCH_QUERY"

// A baseline has each of stillopen's settings that saves time: the pool of
// connections, a transport that is called directly, the SDK's options and an
// input schema that is encoded already. It has none that costs time, such as
// the log and the timeouts. No server's collector is tuned.
type baseline struct {
	url, query string
	transport  http.RoundTripper
}

func serveBaseline(name, url string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := baseline{url, os.Getenv(queryVariable), &http.Transport{MaxIdleConnsPerHost: 256}}
	mux := http.NewServeMux()
	mux.Handle("/metrics", promhttp.Handler())
	tools := sdk.NewServer(&sdk.Implementation{Name: name, Version: "1"}, &sdk.ServerOptions{Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}})
	var handler http.Handler = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools },
		&sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true})
	switch name {
	case "relay":
		handler = http.HandlerFunc(b.relay)
	case "empty":
		tools.AddTool(&sdk.Tool{Name: schema.ToolName, InputSchema: json.RawMessage(`{"type":"object"}`)}, b.empty)
	default:
		return fmt.Errorf("no baseline is named %q", name)
	}
	mux.Handle("/mcp", handler)
	server := httptest.NewServer(mux)
	defer server.Close()
	fmt.Fprintf(os.Stderr, `{"url":"%s/mcp","metrics_url":"%[1]s/metrics"}`+"\n", server.URL)
	<-ctx.Done()
	return nil
}

func (b baseline) post(ctx context.Context) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, b.url, strings.NewReader(b.query))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer bench-token")
	req.Header.Set("Content-Type", "application/json")
	resp, err := b.transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

// relay is the floor: it reads a request, posts the query, and returns the
// answer's bytes. It parses nothing.
func (b baseline) relay(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	body, err := b.post(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body)
}

// empty is the least that any tool on the SDK costs: it posts the query, and
// reads neither its arguments nor the answer. Its reply is the one word that
// the load looks for.
func (b baseline) empty(ctx context.Context, _ *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	if _, err := b.post(ctx); err != nil {
		return nil, err
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: "headRefOid"}}}, nil
}
