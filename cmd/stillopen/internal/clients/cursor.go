package clients

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/agent"
)

// cursor follows Cursor's documentation. Cursor cannot be run without an account.
func cursor() Client {
	return Client{
		Name:     "cursor",
		Programs: []string{"cursor", "cursor-agent"},
		// One name that Cursor does not know voids the whole file, and the user's hooks with it.
		Events: []Event{
			{"sessionStart", agent.Start},
			{"beforeSubmitPrompt", agent.Prompt},
			{"postToolUse", agent.AfterTool},
			{"afterAgentResponse", agent.Spoke},
			{"stop", agent.Stop},
		},
		Dialect: cursorDialect{},

		User: func(home Home) Files {
			dir := filepath.Join(home.Dir, ".cursor")
			return Files{Server: filepath.Join(dir, "mcp.json"), Hooks: filepath.Join(dir, "hooks.json")}
		},
		Project: Files{Server: ".cursor/mcp.json", Hooks: ".cursor/hooks.json"},
		Server:  cursorServer,
		Hook:    func(l Launch) Hook { return Hook{Command: l.Line, Timeout: l.seconds()} },
		Format:  Format{Versioned: true, NoDoubleSlash: true, HereDocument: true},
	}
}

// cursorServer passes on only the tokens. Cursor does not say what it gives for a
// variable that is unset, and only a token that is left unexpanded counts as none.
func cursorServer(l Launch) Server {
	server := l.server()
	server.Env = map[string]string{}
	for _, name := range l.Variables {
		if strings.HasSuffix(name, "_TOKEN") {
			server.Env[name] = "${env:" + name + "}"
		}
	}
	return server
}

// cursorSentNothing reports whether Cursor's CLI has run Claude Code's hook, given the error from
// reading the event. That line ends in "|| true", which takes the here-document and leaves no input.
func cursorSentNothing(err error, getenv func(string) string) bool {
	return errors.Is(err, io.EOF) && cmp.Or(getenv("CURSOR_VERSION"), getenv("CURSOR_PROJECT_DIR")) != ""
}

type cursorDialect struct{}

type cursorEvent struct {
	Name    string   `json:"hook_event_name"`
	Session string   `json:"conversation_id"`
	Turn    string   `json:"generation_id"`
	Roots   []string `json:"workspace_roots"`

	Prompt string `json:"prompt"`

	Tool   string         `json:"tool_name"`
	Input  jsontext.Value `json:"tool_input"`
	Result jsontext.Value `json:"tool_output"`

	Message string `json:"text"`

	Status string `json:"status"`
	Loops  int    `json:"loop_count"` // how often hooks have sent the agent back in this turn
}

func (cursorDialect) Read(_ context.Context, stdin io.Reader, _ func(string) string) (agent.Event, error) {
	var in cursorEvent
	err := decode(stdin, &in)
	e := agent.Event{Name: in.Name, Moment: cursor().Moment(in.Name), Session: in.Session}
	if len(in.Roots) > 0 {
		e.Dir = in.Roots[0]
	}
	switch e.Moment {
	case agent.Prompt:
		e.Text = in.Prompt
	case agent.AfterTool:
		e.Tools = []agent.ToolCall{toolCall(in.Tool, in.Input, in.Result)}
	case agent.Spoke:
		e.Turn = in.Turn
		e.Text = in.Message
	case agent.Stop:
		e.Turn = in.Turn
		e.Round = round(in.Loops > 0)
		if err == nil && in.Status != "completed" { // the user has stopped the agent, or it has failed
			e.Moment = agent.Ignored
		}
	}
	return checked(e, err)
}

// Reply drops what is for the user, since Cursor has no way to show it.
func (cursorDialect) Reply(e agent.Event, r agent.Reply) any {
	type reply struct {
		Continue bool   `json:"continue,omitzero"`
		Briefing string `json:"additional_context,omitzero"`
		FollowUp string `json:"followup_message,omitzero"`
	}
	switch {
	case briefs(e) && r.Briefing != "":
		return reply{Briefing: r.Briefing, Continue: e.Moment == agent.Prompt}
	case e.Moment == agent.Stop && r.SendBack != "":
		return reply{FollowUp: r.SendBack}
	default:
		return nil
	}
}
