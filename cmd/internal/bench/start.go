package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"stillopen/schema"
)

const starts = 101

// A short is a program that reads its input, answers and exits.
type short struct {
	name    string
	command []string
	input   string
	answer  string // what it must print; "" if it must print nothing
}

// compareStarts times whole runs, from exec to exit. The programs take turns.
func compareStarts(ctx context.Context, binary string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	empty, err := buildEmpty(ctx, dir)
	if err != nil {
		return err
	}
	cwd, _ := json.Marshal(dir) // a string always marshals
	stop := `{"hook_event_name":"Stop","session_id":"s","cwd":` + string(cwd) + `,"last_assistant_message":"All tests pass."}`
	const listTools = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
`
	programs := []short{
		{"An empty Go program", []string{empty}, stop, ""},
		{"`hook agent`, with nothing to check", []string{binary, "hook", "agent"}, stop, ""},
		{"`stdio`, which asks git for a repository and lists its tool", []string{binary, "stdio"}, listTools, `"name":"` + schema.ToolName + `"`},
	}
	times := make([][]time.Duration, len(programs))
	for range starts {
		for i, p := range programs {
			took, err := p.run(ctx, dir)
			if err != nil {
				return err
			}
			times[i] = append(times[i], took)
		}
	}
	fmt.Printf("| Median of %d runs | ms from start to exit | × empty |\n|---|--:|--:|\n", starts)
	for i, p := range programs {
		took := median(times[i]).Seconds()
		fmt.Printf("| %s | %.1f | %.1f |\n", p.name, 1000*took, took/median(times[0]).Seconds())
	}
	return nil
}

func buildEmpty(ctx context.Context, dir string) (program string, _ error) {
	source, program := filepath.Join(dir, "empty.go"), filepath.Join(dir, "empty.exe")
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o600); err != nil {
		return "", err
	}
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", program, source).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building an empty program: %w: %s", err, out)
	}
	return program, nil
}

// run runs p with dir as its home. A hook that gives up also exits 0, and
// quickly, so what p prints is checked too.
func (p short) run(ctx context.Context, dir string) (time.Duration, error) {
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, p.command[0], p.command[1:]...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "XDG_CACHE_HOME=" + dir, "LocalAppData=" + dir}
	cmd.Stdin = strings.NewReader(p.input)
	cmd.Stdout, cmd.Stderr = &out, &out
	began := time.Now()
	err := cmd.Run()
	took := time.Since(began)
	if err != nil || !strings.Contains(out.String(), p.answer) || p.answer == "" && out.Len() > 0 {
		return 0, fmt.Errorf("%s ended with %s, having printed %q", p.name, cmd.ProcessState, &out)
	}
	return took, nil
}
