package clients

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/agent"
)

// copilot is Copilot CLI and VS Code, which share a runtime.
func copilot() Client {
	return Client{
		Name:     "copilot",
		Alias:    "vscode",
		Programs: []string{"copilot", "code"},
		// So spelled, the events have keys in snake case.
		Events: []Event{
			{"SessionStart", agent.Start},
			{"UserPromptSubmit", agent.Prompt},
			{"PostToolUse", agent.AfterTool},
			{"Stop", agent.Stop},
		},
		Dialect: copilotDialect{},

		User: func(home Home) Files {
			dir := home.folder("COPILOT_HOME", ".copilot")
			return Files{Server: filepath.Join(dir, "mcp-config.json"), Hooks: filepath.Join(dir, "hooks", "stillopen.json")}
		},
		Project: Files{Server: ".github/mcp.json", Hooks: ".github/hooks/stillopen.json"},

		// Neither entry has an env. Both inherit all but GITHUB_TOKEN, which no entry can bring
		// back, and Copilot would put the text "${NAME}" in place of a good value or of none.
		Server: func(l Launch) Server {
			server := l.server()
			server.Type = "local"
			server.Tools = []string{"*"}
			return server
		},
		Hook: func(l Launch) Hook {
			return Hook{Type: "command", Bash: l.Line, TimeoutSec: l.seconds()}
		},
		Format: Format{Versioned: true, WholeFolder: true},
		Advice: Advice{NewServer: "Copilot keeps GITHUB_TOKEN from hooks and servers, so run `gh auth login`, or set GH_TOKEN."},
	}
}

// copilotHookVariable is set for every hook that Copilot runs.
const copilotHookVariable = "COPILOT_PROJECT_DIR"

type copilotDialect struct{}

// A copilotEvent is Claude Code's, but for a tool's result and the last message.
type copilotEvent struct {
	claudeEvent
	ToolResult jsontext.Value `json:"tool_result"`
	Time       string         `json:"timestamp"`
	Transcript string         `json:"transcript_path"`
}

func (copilotDialect) Read(ctx context.Context, stdin io.Reader, _ func(string) string) (agent.Event, error) {
	var in copilotEvent
	err := decode(stdin, &in)
	in.Result = in.ToolResult
	e := in.event(copilot().Moment(in.Name))
	if e.Moment == agent.Stop {
		e.Text = in.awaitMessage(ctx)
	}
	return checked(e, err)
}

// Reply drops what is for the user, which Copilot would not show.
func (copilotDialect) Reply(e agent.Event, r agent.Reply) any {
	type reply struct {
		Briefing string `json:"additionalContext,omitzero"`
		Decision string `json:"decision,omitzero"`
		Reason   string `json:"reason,omitzero"`
	}
	switch {
	case briefs(e) && r.Briefing != "":
		return reply{Briefing: r.Briefing}
	case e.Moment == agent.Stop && r.SendBack != "":
		return reply{Decision: "block", Reason: r.SendBack}
	default:
		return nil
	}
}

// awaitMessage returns the message that a stop is about, or "". The event has
// none, and the transcript gets it about 100 ms after the hook has begun. Until
// the transcript has this very stop, its last message may be an earlier turn's.
func (in copilotEvent) awaitMessage(ctx context.Context) string {
	const patience, pause = time.Second, 25 * time.Millisecond

	stop, err := time.Parse(time.RFC3339, in.Time)
	if err != nil || in.Transcript == "" {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var seen int64
	for {
		if info, err := os.Stat(in.Transcript); err == nil && info.Size() != seen {
			seen = info.Size()
			if message, found := messageBefore(stop, readEnd(in.Transcript, seen)); found {
				return message
			}
		}
		select {
		case <-ctx.Done():
			return ""
		case <-time.After(pause):
		}
	}
}

// readEnd returns what it can of the end of a transcript, which can be very large.
func readEnd(path string, size int64) []byte {
	const most = 5 << 20 // more than the longest message that is checked

	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	end := make([]byte, min(size, most))
	n, _ := f.ReadAt(end, size-int64(len(end)))
	return end[:n]
}

// A transcriptLine is one line of Copilot's transcript.
type transcriptLine struct {
	Type string `json:"type"`
	Data struct {
		Content  string `json:"content"`
		HookType string `json:"hookType"`
		Input    struct {
			UnixMilli int64 `json:"timestamp"`
		} `json:"input"`
	} `json:"data"`
}

// messageBefore returns the last message of the turn that ended at the given
// stop. It reports whether the transcript has that stop yet.
func messageBefore(stop time.Time, transcript []byte) (message string, found bool) {
	for _, text := range slices.Backward(bytes.Split(transcript, []byte("\n"))) {
		var line transcriptLine
		if json.Unmarshal(text, &line, lenient()) != nil {
			continue // it is cut short, or of a kind that is not needed
		}
		isStop := line.Type == "hook.start" && line.Data.HookType == "agentStop"
		switch {
		case isStop && line.Data.Input.UnixMilli == stop.UnixMilli():
			found = true
		case isStop && line.Data.Input.UnixMilli < stop.UnixMilli(): // all before it is an earlier turn's
			return "", found
		case found && line.Type == "assistant.message":
			return line.Data.Content, true
		case found && line.Type == "user.message":
			return "", true
		}
	}
	return "", found
}
