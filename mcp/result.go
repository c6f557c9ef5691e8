package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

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
		call, isCall := req.(*sdk.CallToolRequest)
		full, _ := result.(*sdk.CallToolResult)
		if !isCall || full == nil || full.IsError {
			return result, err
		}
		// Server.handle made full, so its shape is known.
		plain := &plainResult{
			Content:           [1]textBlock{{"text", full.Content[0].(*sdk.TextContent).Text}},
			StructuredContent: full.StructuredContent,
		}
		if call.ProtocolVersion() >= "2026-07-28" {
			plain.ResultType = "complete"
		}
		return plain, err
	}
}
