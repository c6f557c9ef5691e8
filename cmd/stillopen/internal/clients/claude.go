package clients

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/agent"
)

func claude() Client {
	return Client{
		Name:     "claude",
		Programs: []string{"claude"},
		Events: []Event{
			{"SessionStart", agent.Start},
			{"UserPromptSubmit", agent.Prompt},
			{"PostToolBatch", agent.AfterTool},
			{"Stop", agent.Stop},
			{subagentStop, agent.Stop},
		},
		Alike: map[string]string{"PostToolBatch": "PostToolUse"},

		User:    claudeFiles,
		Project: Files{Server: ".mcp.json", Hooks: ".claude/settings.json"},
		Server:  Launch.server,
		Hook:    Launch.hook,

		// Without it, a headless run refuses to call the tool.
		Rule: Rule{
			List:  []string{"permissions", "allow"},
			Text:  "mcp__" + ServerName + "__list_pull_requests",
			Wider: []string{"mcp__" + ServerName, "mcp__" + ServerName + "__*"},
		},
		Format: Format{Grouped: true, ShOnWindows: true},
	}
}

func claudeFiles(home Home) Files {
	dir := home.folder("CLAUDE_CONFIG_DIR", ".claude")
	state := filepath.Join(dir, ".config.json") // of early versions, and still used if it is there
	if _, err := os.Stat(state); err != nil {
		state = filepath.Join(home.folder("CLAUDE_CONFIG_DIR", ""), ".claude.json")
	}
	return Files{
		Hooks:  filepath.Join(dir, "settings.json"),
		Server: state,
		Keeper: &Keeper{
			Program: "claude",
			Add:     []string{"mcp", "add", "--scope", "user", ServerName, "--"},
			Remove:  []string{"mcp", "remove", "--scope", "user", ServerName},
			Taken:   "already exists",
		},
	}
}

const subagentStop = "SubagentStop"

// claudeDialect is Claude Code's, which Codex and Gemini CLI share.
type claudeDialect struct{}

type claudeEvent struct {
	Name      string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Dir       string `json:"cwd"`
	Source    any    `json:"source"` // why a session starts
	AgentID   any    `json:"agent_id"`
	AgentType any    `json:"agent_type"` // "" for a compaction, and nil if it is left out

	Prompt string `json:"prompt"`

	claudeCall              // after one tool
	Calls      []claudeCall `json:"tool_calls"` // after a batch

	SentBack    bool   `json:"stop_hook_active"`
	LastMessage string `json:"last_assistant_message"`
	Response    string `json:"prompt_response"` // Gemini CLI's: the whole turn so far

	CursorVersion any `json:"cursor_version"`
}

type claudeCall struct {
	Tool   string         `json:"tool_name"`
	Input  jsontext.Value `json:"tool_input"`
	Result jsontext.Value `json:"tool_response"`
}

func (claudeDialect) Read(_ context.Context, stdin io.Reader, getenv func(string) string) (agent.Event, error) {
	var in claudeEvent
	err := decode(stdin, &in)

	// Copilot and Cursor run Claude Code's hooks beside their own. If both answered, the agent would hear things twice.
	borrowed := getenv(copilotHookVariable) != "" || in.CursorVersion != nil || cursorSentNothing(err, getenv)
	compaction := in.Name == subagentStop && in.AgentType == ""
	if borrowed || compaction {
		return agent.Event{Name: in.Name}, nil
	}
	return checked(in.event(cmp.Or(claude().Moment(in.Name), codex().Moment(in.Name), gemini().Moment(in.Name))), err)
}

func (in claudeEvent) event(moment agent.Moment) agent.Event {
	e := agent.Event{
		Name:     in.Name,
		Moment:   moment,
		Session:  in.Session,
		Dir:      in.Dir,
		Subagent: in.Name == subagentStop || in.AgentID != nil && in.AgentID != "",
	}
	switch e.Moment {
	case agent.Start:
		e.Compacted = in.Source == "compact"
	case agent.Prompt:
		e.Text = withoutHookContext(in.Prompt)
	case agent.AfterTool:
		if in.Tool != "" {
			in.Calls = append(in.Calls, in.claudeCall)
		}
		for _, call := range in.Calls {
			e.Tools = append(e.Tools, toolCall(call.Tool, call.Input, call.Result))
		}
	case agent.Stop:
		e.Text = cmp.Or(in.LastMessage, in.Response)
		e.WholeTurn = in.Name == geminiStop
		if in.SentBack || in.Name != geminiStop {
			e.Round = round(in.SentBack)
		}
	}
	return e
}

// A claudeReply has no key that Codex does not know, since it would drop the whole reply.
type claudeReply struct {
	Decision string         `json:"decision,omitzero"`
	Reason   string         `json:"reason,omitzero"`
	Briefing claudeBriefing `json:"hookSpecificOutput,omitzero"`
	ToUser   string         `json:"systemMessage,omitzero"`
}

type claudeBriefing struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

func (claudeDialect) Reply(e agent.Event, r agent.Reply) any {
	out := claudeReply{ToUser: r.ToUser}
	switch {
	case briefs(e) && r.Briefing != "":
		out.Briefing = claudeBriefing{e.Name, r.Briefing}
	case e.Moment == agent.Stop && r.SendBack != "": // elsewhere a decision rejects the prompt, or replaces a tool's result
		out.Decision = "block"
		out.Reason = r.SendBack
	case r.ToUser == "":
		return nil
	}
	return out
}
