// Demo starts a stillopen binary on its built-in cassette, calls the tool over
// HTTP with the SDK's client, and prints the verdict.
//
//	go run ./cmd/internal/demo BINARY
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/cmd/internal/launch"
	"stillopen/schema"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: demo BINARY")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(binary string) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	server, err := launch.Start(ctx, io.Discard, nil, binary, "serve", "--demo", "--listen", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()

	client := sdk.NewClient(&sdk.Implementation{Name: "demo", Version: "1"}, nil)
	session, err := client.Connect(ctx, &sdk.StreamableClientTransport{Endpoint: server.URL}, nil)
	if err != nil {
		return err
	}
	defer session.Close()

	const arguments = `{"believedOpen": [16129, 16133, 16134, 16135, 99999999], "limit": 1}`
	fmt.Printf("Replaying the demo cassette at %s\n\n%s %s\n\n", server.URL, schema.ToolName, arguments)
	reply, err := session.CallTool(ctx, &sdk.CallToolParams{Name: schema.ToolName, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err
	}
	return printVerdict(reply)
}

func printVerdict(reply *sdk.CallToolResult) error {
	var text string
	for _, block := range reply.Content {
		if block, ok := block.(*sdk.TextContent); ok {
			text = block.Text // there is one
		}
	}
	var result schema.Result
	if reply.IsError || json.Unmarshal([]byte(text), &result) != nil || result.Belief == nil {
		return fmt.Errorf("no verdict: %s", text)
	}
	for _, n := range result.Belief.StillOpen {
		fmt.Printf("stillOpen     %d\n", n)
	}
	for _, f := range result.Belief.Falsified {
		fmt.Printf("falsified     %-9d %s\n", f.Number, f.State)
	}
	for _, u := range result.Belief.Unverifiable {
		fmt.Printf("unverifiable  %-9d %s\n", u.Number, u.Reason)
	}
	return nil
}
