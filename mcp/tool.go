package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/mcp/access"
	"stillopen/mcp/internal/report"
	"stillopen/mcp/internal/rpc"
	"stillopen/mcp/internal/web"
	"stillopen/schema"
)

const (
	instructions = "What you remember about a pull request may be stale. Before you report on, push to or merge one, " +
		"call " + schema.ToolName + " with its number in believedOpen. For a pure check, add limit: 1."

	replayInstructions = " This server is replaying a recording and does not contact GitHub: " +
		"its answers were true at checkedAt, and may not be now."

	madeUpInstructions = " This server answers from a scenario and does not contact GitHub: its answers are made up, for a test."
)

// sdkServer returns an MCP server with the one tool.
func (s *Server) sdkServer(portable bool) *sdk.Server {
	options := &sdk.ServerOptions{
		Instructions: instructions,
		// The default capabilities promise change notifications, which hold a stream open.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		Logger:       slog.New(s.reporter.Warnings()),
	}
	if s.cfg.Replaying {
		options.Instructions += replayInstructions
	}
	if s.cfg.MadeUp {
		options.Instructions += madeUpInstructions
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "stillopen", Version: s.cfg.Version}, options)

	// On 2026-07-28 the SDK encodes the input schema for every call, to look
	// for header annotations. That is cheap if it is encoded already.
	input, err := json.Marshal(schema.Input(s.cfg.DefaultRepo, portable))
	if err != nil {
		panic(err) // the schema is our own
	}
	// This is the untyped AddTool. The typed one would validate before we can
	// tidy, and would attach an empty list to a failure.
	server.AddTool(&sdk.Tool{
		Name:         schema.ToolName,
		Description:  schema.ToolDescription,
		Meta:         sdk.Meta{"x-neo-tool-summary": schema.ToolSummary, "anthropic/alwaysLoad": true},
		Annotations:  &sdk.ToolAnnotations{Title: "List and check pull requests", ReadOnlyHint: true, IdempotentHint: true},
		InputSchema:  json.RawMessage(input),
		OutputSchema: schema.Output(),
	}, s.handle)
	server.AddReceivingMiddleware(growStacks, s.recoverPanics, onlyTools, plainResults)
	return server
}

// handle answers a call of the tool. A failure is only text, so that no client
// can take it for an answer.
func (s *Server) handle(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	visit := web.VisitOf(ctx)
	ctx, cancel := visit.UntilDisconnect(ctx)
	defer cancel()
	traceparent, _ := req.Params.Meta["traceparent"].(string)
	ids := report.IDs{Request: report.RequestID(visit.ID), Trace: report.TraceID(traceparent, visit.Traceparent)}

	result, failure := s.call(ctx, access.CallerOf(ctx), ids, req.Params.Arguments)
	if failure != nil {
		return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: failure.Error()}}}, nil
	}
	return result, nil
}

// onlyTools refuses the methods of capabilities that we do not declare, as
// revision 2026-07-28 requires. Older clients probe for them regardless, and
// keep the SDK's empty lists.
func onlyTools(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		if (strings.HasPrefix(method, "prompts/") || strings.HasPrefix(method, "resources/")) && isModern(req) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this server has only tools"}
		}
		return next(ctx, method, req)
	}
}

// isModern reports whether req is of revision 2026-07-28 or later.
func isModern(req sdk.Request) bool {
	r, ok := req.(interface{ ProtocolVersion() string })
	return ok && rpc.IsModern(r.ProtocolVersion())
}

// recoverPanics keeps a panic in any method from ending the process: the SDK
// runs handlers on goroutines of its own.
func (s *Server) recoverPanics(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (result sdk.Result, err error) {
		bug := schema.Attempt(func() error {
			result, err = next(ctx, method, req)
			return nil
		})
		if bug != nil {
			s.cfg.Log.Error().Err(bug.Cause).Str("method", method).Msg("request failed")
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error"}
		}
		return result, err
	}
}
