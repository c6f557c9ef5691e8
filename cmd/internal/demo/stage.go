package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A stage runs the binary in an empty home folder, and prints what is said.
type stage struct {
	binary string
	home   string
	github string // a scenario, which stands in for GitHub
	out    io.Writer
}

// agentSays ends an agent's turn with a message, and returns why it is sent back, if it is.
func (s *stage) agentSays(ctx context.Context, message string) (string, error) {
	s.show("agent", message)
	r, err := s.hook(ctx, event{Name: "Stop", Message: message})
	return r.Reason, err
}

// userSays gives an agent a prompt, and returns what the agent is told with it.
func (s *stage) userSays(ctx context.Context, prompt string) (string, error) {
	s.show("you", prompt)
	r, err := s.hook(ctx, event{Name: "UserPromptSubmit", Prompt: prompt})
	return r.HookSpecificOutput.AdditionalContext, err
}

// userRuns shows a command and its output, which must hold the wanted words.
func (s *stage) userRuns(ctx context.Context, args, want string) error {
	s.show("you", "$ stillopen "+args)
	output, err := s.stillopen(ctx, "", args)
	if err != nil {
		return err
	}
	return s.showAnswer(output, want)
}

// An event is what an agent's client gives the hook, and a reply is what it gets back.
type (
	event struct {
		Name    string `json:"hook_event_name"`
		Session string `json:"session_id"`
		Prompt  string `json:"prompt,omitempty"`
		Message string `json:"last_assistant_message,omitempty"`
	}
	reply struct {
		Reason             string
		HookSpecificOutput struct{ AdditionalContext string }
	}
)

func (s *stage) hook(ctx context.Context, e event) (r reply, _ error) {
	e.Session = "demo"
	input, err := json.Marshal(e)
	if err != nil {
		return r, err
	}
	output, err := s.stillopen(ctx, string(input), "hook agent")
	if err == nil && output != "" {
		err = json.Unmarshal([]byte(output), &r)
	}
	return r, err
}

// stillopen runs the binary against the scenario, and returns its standard output.
func (s *stage) stillopen(ctx context.Context, input, args string) (string, error) {
	scenario := filepath.Join(s.home, "github.yaml")
	if err := os.WriteFile(scenario, []byte(s.github), 0o600); err != nil {
		return "", err
	}
	output, err := s.run(ctx, input, s.binary, append(strings.Fields(args), "--scenario", scenario)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 { // it has found something
		return output, nil
	}
	return output, err
}

// git runs some git commands in turn, and returns what the last one prints.
func (s *stage) git(ctx context.Context, commands ...string) (output string, err error) {
	for _, command := range commands {
		args := strings.Fields("-c user.name=demo -c user.email=demo@example.com " + command)
		if output, err = s.run(ctx, "", "git", args...); err != nil {
			return "", err
		}
	}
	return strings.TrimSpace(output), nil
}

// run gives a program none of the user's settings, and so no token.
func (s *stage) run(ctx context.Context, input, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = s.home
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "LocalAppData=" + s.home, "GIT_CONFIG_NOSYSTEM=1"}
	cmd.Stdin = strings.NewReader(input)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return string(output), err
}

// showAnswer shows what stillopen has said, and fails unless that holds the wanted words.
func (s *stage) showAnswer(answer, want string) error {
	s.show("stillopen", answer)
	if !strings.Contains(answer, want) {
		return fmt.Errorf("that answer should have said %q", want)
	}
	return nil
}

// show prints a text beside its speaker, within 100 columns.
func (s *stage) show(speaker, text string) {
	const width = 85
	for line := range strings.Lines(text) {
		for _, part := range wrap(strings.TrimSuffix(line, "\n"), width) {
			fmt.Fprintf(s.out, "   %9s | %s\n", speaker, part)
			speaker = ""
		}
	}
}

// wrap breaks a line at spaces, and indents each part but the first.
func wrap(line string, width int) (parts []string) {
	const indent = "    "
	for len(line) > width {
		cut := strings.LastIndexByte(line[:width+1], ' ')
		if cut <= len(indent) { // one word fills the line
			break
		}
		parts = append(parts, line[:cut])
		line = indent + line[cut+1:]
	}
	return append(parts, line)
}
