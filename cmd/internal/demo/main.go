// Demo shows what a stillopen binary does, with no token: it answers a call of
// the tool over HTTP, briefs an agent, and finds a stranded pull request.
//
//	go run ./cmd/internal/demo BINARY
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"stillopen/cmd/internal/launch"
	"stillopen/mcp/remote"
	"stillopen/schema"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: demo BINARY")
	}
	ctx := context.Background()
	if err := errors.Join(showCall(ctx, os.Args[1]), showStack(ctx, os.Args[1])); err != nil {
		log.Fatal(err)
	}
}

func showCall(ctx context.Context, binary string) (err error) {
	server, err := launch.Start(ctx, nil, binary, "serve", "--demo", "--listen", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()

	req := schema.Request{Repo: schema.Repo{Owner: "acme", Name: "board"}, State: schema.Open, Limit: 1, BelievedOpen: []int{16129, 16133, 16134, 16135, 99999999}}
	fmt.Printf("1. An agent calls %s at %s, with believedOpen %v.\n\n", schema.ToolName, server.URL, req.BelievedOpen)
	answer, err := remote.Client{URL: server.URL, Host: "github.com"}.Ask(ctx, req, "")
	if err != nil {
		return err
	}
	belief := answer.Result.Belief
	for _, n := range belief.StillOpen {
		fmt.Printf("stillOpen     %d\n", n)
	}
	for _, f := range belief.Falsified {
		fmt.Printf("falsified     %-9d %s\n", f.Number, f.State)
	}
	for _, u := range belief.Unverifiable {
		fmt.Printf("unverifiable  %-9d %s\n", u.Number, u.Reason)
	}
	return nil
}

// The scenarios before and after two pull requests merge in the wrong order.
const (
	bothOpen   = `acme/shop: [{number: 11, headRefName: cart}, {number: 12, baseRefName: cart}]`
	bothMerged = `acme/shop:
  - {number: 11, headRefName: cart, state: merged, mergedAt: 2026-08-02T10:01:00Z}
  - {number: 12, baseRefName: cart, state: merged, mergedAt: 2026-08-02T10:01:25Z}`
)

func showStack(ctx context.Context, binary string) error {
	home, err := os.MkdirTemp("", "stillopen-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	// run returns what a command prints. Its exit status is 1 when it finds something.
	run := func(scenario, input string, args ...string) []byte {
		file := filepath.Join(home, "github.yaml")
		_ = os.WriteFile(file, []byte(scenario), 0o600) // without it, nothing is found
		cmd := exec.CommandContext(ctx, binary, append(args, "--scenario", file)...)
		cmd.Env = []string{"HOME=" + home, "LocalAppData=" + home}
		cmd.Stdin = strings.NewReader(input)
		out, _ := cmd.Output()
		return out
	}

	const said = "I opened #11, and #12 on top of it."
	run(bothOpen, `{"hook_event_name": "Stop", "session_id": "demo", "last_assistant_message": "`+said+`"}`, "hook", "agent")
	briefing := run(bothMerged, `{"hook_event_name": "UserPromptSubmit", "session_id": "demo", "prompt": "Go on."}`, "hook", "agent")
	audit := run(bothMerged, "", "stranded", "11", "12")
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	if json.Unmarshal(briefing, &reply) != nil || !strings.Contains(string(audit), "stranded") {
		return fmt.Errorf("nothing was found: %s%s", briefing, audit)
	}
	fmt.Printf("\n2. An agent says %q Both merge while it waits. At the next prompt it is told:\n\n%s\n", said, reply.HookSpecificOutput.AdditionalContext)
	fmt.Printf("\n3. GitHub calls both merged. `stillopen stranded 11 12` says where the work is:\n\n%s", audit)
	return nil
}
