package mcp

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/github"
	"stillopen/mcp/access"
	"stillopen/mcp/internal/report"
	"stillopen/schema"
)

func TestAPanicInAnyMethodIsAnError(t *testing.T) {
	handler := New(Config{}).recoverPanics(func(context.Context, string, sdk.Request) (sdk.Result, error) { panic("bug") })
	if result, err := handler(t.Context(), "ping", nil); result != nil || err == nil {
		t.Errorf("got %v, %v", result, err)
	}
}

// A transport that forgot to say who is calling must not get everyone's grant.
func TestAnUnnamedCallerMayNameNothing(t *testing.T) {
	s := New(Config{Timeout: time.Minute, DefaultRepo: schema.Repo{Owner: "acme", Name: "board"}})
	result, err := s.handle(t.Context(), &sdk.CallToolRequest{Params: &sdk.CallToolParamsRaw{}})
	if err != nil || !strings.HasPrefix(result.Content[0].(*sdk.TextContent).Text, "repository-not-allowed: ") {
		t.Errorf("got %v, %v", result.Content[0], err)
	}
}

type limitsEveryone struct{}

func (limitsEveryone) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusTooManyRequests, Body: http.NoBody}, nil
}

// GitHub limits each bearer here, so that each enters every table there is.
func TestAHundredThousandBearersLeaveMemoryFlat(t *testing.T) {
	source := github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: limitsEveryone{}})
	s, gate := New(Config{Source: source, Timeout: time.Minute, Rate: 60, DefaultRepo: schema.Repo{Owner: "acme", Name: "board"}}), access.OwnTokens()
	heapAfter := func(from, to int) int64 {
		for i := from; i < to; i++ {
			who, err := gate.Admit(t.Context(), fmt.Sprint("ghp_bearer", i))
			if _, failure := s.call(t.Context(), who, report.IDs{}, nil); failure == nil || failure.LimitedBy != "github" {
				t.Fatal(err, failure)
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
