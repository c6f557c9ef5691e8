package mcp

import (
	"context"
	"encoding/json"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/schema"
)

// result gives an answer both as text and as structure, since some clients pass on
// only one. A failure is only text, so that no client can take it for an answer.
func (o outcome) result() *sdk.CallToolResult {
	if o.Failure != nil {
		return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: o.Failure.Error()}}}
	}
	return &sdk.CallToolResult{
		Content:           []sdk.Content{&sdk.TextContent{Text: o.json}},
		StructuredContent: o.structure(),
	}
}

// structure prefers the Go value, which the SDK encodes faster than it checks ready
// JSON. But the SDK writes a nil list as null, where we write []. So if another
// program's Source has left one, it returns our JSON.
func (o outcome) structure() any {
	if r := o.Answer.Result; r != nil && !hasNilList(r) {
		return r
	}
	return json.RawMessage(o.json)
}

func hasNilList(r *schema.Result) bool {
	b := r.Belief
	return r.PullRequests == nil || b != nil && (b.StillOpen == nil || b.Falsified == nil || b.Unverifiable == nil) ||
		slices.ContainsFunc(r.PullRequests, func(p schema.PullRequest) bool { return p.ReviewRequests != nil && *p.ReviewRequests == nil })
}

// A plainResult is a successful [sdk.CallToolResult] with no MarshalJSON
// method. encoding/json scans again whatever such a method returns, and the
// SDK's result nests two, which was the largest cost of a long answer.
type plainResult struct {
	sdk.ResultBase
	Content           [1]textBlock `json:"content"`
	StructuredContent any          `json:"structuredContent"`
	ResultType        string       `json:"resultType,omitempty"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// plainResults swaps each successful result of the tool for a [plainResult].
func plainResults(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, req)
		full, _ := result.(*sdk.CallToolResult)
		if full == nil || full.IsError {
			return result, err
		}
		// outcome.result made full, so its shape is known.
		plain := &plainResult{
			Content:           [1]textBlock{{"text", full.Content[0].(*sdk.TextContent).Text}},
			StructuredContent: full.StructuredContent,
		}
		if isModern(req) {
			plain.ResultType = "complete"
		}
		return plain, err
	}
}
