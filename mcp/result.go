package mcp

import (
	"context"

	"github.com/go-json-experiment/json"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/schema"
)

// success gives a result both as text and as structure, since some clients pass
// on only one. The SDK encodes the struct faster than it would check the text.
func success(result *schema.Result) (*sdk.CallToolResult, error) {
	fillLists(result)
	text, err := json.Marshal(result)
	if err != nil {
		return nil, err
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(text)}}, StructuredContent: result}, nil
}

// fillLists makes each nil list of r an empty one. The SDK would encode nil as
// null, which the output schema forbids or takes for "unknown".
func fillLists(r *schema.Result) {
	fill(&r.PullRequests)
	for _, p := range r.PullRequests {
		if p.ReviewRequests != nil {
			fill(p.ReviewRequests)
		}
	}
	if r.Belief != nil {
		fill(&r.Belief.StillOpen)
		fill(&r.Belief.Falsified)
		fill(&r.Belief.Unverifiable)
	}
}

func fill[T any](list *[]T) {
	if *list == nil {
		*list = []T{}
	}
}

// A plainResult encodes as a successful [sdk.CallToolResult] does, but has no
// MarshalJSON method. encoding/json scans again whatever such a method returns,
// and the SDK's result nests two. That would take a long call's CPU over its bound
// in docs/performance.md.
type plainResult struct {
	sdk.ResultBase
	Content           []textBlock `json:"content"`
	StructuredContent any         `json:"structuredContent"`
	ResultType        string      `json:"resultType,omitempty"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// plainResults swaps each answer of [Server.handle] for a [plainResult].
func plainResults(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, req)
		answer, _ := result.(*sdk.CallToolResult)
		if answer == nil || answer.IsError {
			return result, err
		}
		plain := &plainResult{
			Content:           []textBlock{{Type: "text", Text: answer.Content[0].(*sdk.TextContent).Text}},
			StructuredContent: answer.StructuredContent,
		}
		if isModern(req) { // the SDK labels only its own types
			plain.ResultType = "complete"
		}
		return plain, err
	}
}
