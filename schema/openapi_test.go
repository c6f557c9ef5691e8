package schema

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
)

var update = flag.Bool("update", false, "rewrite openapi.json")

// This test is also the generator, so that the binary need not carry it.
func TestGoldenOpenAPI(t *testing.T) {
	want, err := json.MarshalIndent(openAPI(), "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile("openapi.json", want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("openapi.json")
	if diff := cmp.Diff(string(want), string(got)); err != nil || diff != "" {
		t.Errorf("openapi.json has drifted from the structs; run make golden (%v)\n%s", err, diff)
	}
}

func openAPI() any {
	type (
		node       = map[string]any
		properties = map[string]*jsonschema.Schema
	)
	object := func(p properties, required ...string) *jsonschema.Schema {
		return &jsonschema.Schema{Type: "object", Properties: p, Required: required}
	}
	constant := func(s string) *jsonschema.Schema { return &jsonschema.Schema{Type: "string", Enum: enum(s)} }
	id := func() *jsonschema.Schema {
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "integer"}, {Type: "string"}}}
	}
	content := func(s *jsonschema.Schema) node { return node{"application/json": node{"schema": s}} }

	request := object(properties{
		"jsonrpc": constant("2.0"),
		"id":      id(),
		"method":  constant("tools/call"),
		"params":  object(properties{"name": constant(ToolName), "arguments": Input(Repo{}, false)}, "name"),
	}, "jsonrpc", "id", "method", "params")
	response := object(properties{
		"jsonrpc": constant("2.0"),
		"id":      id(),
		"result": object(properties{
			"isError":           {Type: "boolean"},
			"content":           {Type: "array", Items: object(properties{"type": constant("text"), "text": {Type: "string"}}, "type", "text")},
			"structuredContent": Output(),
		}, "content"),
		"error": object(properties{"code": {Type: "integer"}, "message": {Type: "string"}}, "code", "message"),
	}, "jsonrpc", "id")

	return node{
		"openapi": "3.1.0",
		"info": node{
			"title":       "stillopen",
			"version":     "1",
			"description": "The one tool of stillopen, as an MCP call over HTTP. A server with a default repository does not require repo.",
		},
		"components": node{"securitySchemes": node{"bearer": node{"type": "http", "scheme": "bearer"}}},
		"security":   []node{{}, {"bearer": []string{}}},
		"paths": node{"/mcp": node{"post": node{
			"operationId":        ToolName,
			"summary":            ToolSummary,
			"x-neo-tool-summary": ToolSummary,
			"description":        ToolDescription,
			"requestBody":        node{"required": true, "content": content(request)},
			"responses": node{
				"200": node{
					"description": "An answer in structuredContent; or isError, no structuredContent, and the text CODE: message.",
					"content":     content(response),
				},
				"400": node{"description": "Not one JSON-RPC message."},
				"401": node{"description": "The bearer token is missing or wrong."},
				"403": node{"description": "The Host or Origin is not allowed, or the token lacks the scope."},
				"413": node{"description": "The body is over 64 KiB."},
			},
		}}},
	}
}
