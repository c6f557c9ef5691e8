package mcp

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"stillopen/schema"
)

const (
	instructions = "What you remember about a pull request may be stale. Before you report on, push to or merge one, " +
		"call " + schema.ToolName + " with its number in believedOpen."

	replayInstructions = " This server is replaying a recording and does not contact GitHub: " +
		"its answers were true at checkedAt, and may not be now."
)

// sdkServer returns an MCP server with the one tool.
func (s *Server) sdkServer(portable bool) *sdk.Server {
	options := &sdk.ServerOptions{
		Instructions: instructions,
		// The default capabilities promise change notifications, which hold a stream open.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		Logger:       slog.New(s.warnings()),
	}
	if s.cfg.Replaying {
		options.Instructions += replayInstructions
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
		Meta:         sdk.Meta{"x-neo-tool-summary": schema.ToolSummary},
		Annotations:  &sdk.ToolAnnotations{Title: "List and check pull requests", ReadOnlyHint: true, IdempotentHint: true},
		InputSchema:  json.RawMessage(input),
		OutputSchema: schema.Output(),
	}, s.handle)
	server.AddReceivingMiddleware(s.recoverPanics, plainResults)
	return server
}

func (s *Server) handle(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var who caller
	if v := visitOf(ctx); v != nil {
		ctx, who = v.ctx, v.caller
	} else {
		who = localCaller()
	}
	o := s.call(ctx, who, req.Params.Arguments)
	if o.failure != nil {
		return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: o.failure.Error()}}}, nil
	}
	return &sdk.CallToolResult{
		Content:           []sdk.Content{&sdk.TextContent{Text: string(o.json)}},
		StructuredContent: json.RawMessage(o.json),
	}, nil
}

// recoverPanics keeps a panic in any method from ending the process: the SDK
// runs handlers on goroutines of its own.
func (s *Server) recoverPanics(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (result sdk.Result, err error) {
		defer func() {
			if p := recover(); p != nil {
				s.cfg.Log.Error().Err(panicked(p)).Str("method", method).Msg("request failed")
				result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error"}
			}
		}()
		return next(ctx, method, req)
	}
}

// warnings is the log for libraries. The SDK writes three info lines a request.
func (s *Server) warnings() slog.Handler {
	return zerolog.NewSlogHandler(s.cfg.Log.Level(max(zerolog.WarnLevel, s.cfg.Log.GetLevel())))
}
