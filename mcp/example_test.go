package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/cassettes"
	"stillopen/mcp"
	"stillopen/mcp/access"
	"stillopen/schema"
)

// This serves the tool over HTTP, and calls it with the SDK's client. For live
// answers, the source would be a github.Client.
func Example() {
	source, err := cassettes.Demo()
	if err != nil {
		log.Fatal(err)
	}
	tool := mcp.New(mcp.Config{Source: source, Replaying: true, Allowed: access.Everything(), Host: "github.com", Timeout: 20 * time.Second})
	server := httptest.NewServer(tool.Handler(mcp.HTTPConfig{Gate: access.Open()}))
	defer server.Close()

	ctx := context.Background()
	client := sdk.NewClient(&sdk.Implementation{Name: "example", Version: "1"}, nil)
	session, err := client.Connect(ctx, &sdk.StreamableClientTransport{Endpoint: server.URL + "/mcp"}, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer session.Close()
	result, err := session.CallTool(ctx, &sdk.CallToolParams{
		Name:      schema.ToolName,
		Arguments: schema.Request{Repo: schema.Repo{Owner: "acme", Name: "board"}, Limit: 1, BelievedOpen: []int{16129, 16133}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	var answer schema.Result
	err = json.Unmarshal([]byte(result.Content[0].(*sdk.TextContent).Text), &answer)
	fmt.Println("still open:", answer.Belief.StillOpen, err)
	// Output: still open: [16133] <nil>
}

// A program passes os.Stdin and os.Stdout.
func ExampleServer_ServeStdio() {
	source, err := cassettes.Demo()
	if err != nil {
		log.Fatal(err)
	}
	tool := mcp.New(mcp.Config{Source: source, Replaying: true, Host: "github.com", Timeout: 20 * time.Second})
	in := strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "ping"}`)
	if err := tool.ServeStdio(context.Background(), in, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: {"jsonrpc":"2.0","id":1,"result":{}}
}
