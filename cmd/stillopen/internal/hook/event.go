package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
)

// An event is what Claude Code, Codex and Gemini CLI give a hook, as far as we use it.
type event struct {
	Name      string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Dir       string `json:"cwd"`
	Source    any    `json:"source"`     // why a session starts
	AgentType any    `json:"agent_type"` // "" for a compaction, and nil if it is left out

	// SentBack is set when any hook has sent the agent back in this turn.
	SentBack bool `json:"stop_hook_active"`

	Prompt      string `json:"prompt"`
	LastMessage string `json:"last_assistant_message"`
	Response    string `json:"prompt_response"` // Gemini CLI's: the whole turn so far
}

const (
	subagentStop = "SubagentStop"
	afterAgent   = "AfterAgent"
)

// readEvent reads one event. It does not wait for the end of input.
func readEvent(r io.Reader) (e event, _ error) {
	const most = 16 << 20

	dec := jsontext.NewDecoder(io.LimitReader(text.Decode(r), most), jsontext.AllowInvalidUTF8(true))
	err := json.UnmarshalDecode(dec, &e)
	if err == nil && e.Name == "" {
		err = errors.New("it has no hook_event_name")
	}
	if err != nil {
		return e, fault{"input", fmt.Errorf("standard input is not a client's event, in JSON of at most 16 MiB: %w", err)}
	}
	return e, nil
}

// moment returns 0 for an event that is none of ours.
func (e event) moment() rules.Moment {
	switch e.Name {
	case "SessionStart":
		return rules.AtStart
	case "UserPromptSubmit", "BeforeAgent":
		return rules.AtPrompt
	case "Stop", subagentStop, afterAgent:
		return rules.AtEnd
	default:
		return 0
	}
}

// text returns the user's prompt before a turn, and the agent's message after it.
func (e event) text() string {
	if e.moment() == rules.AtEnd {
		return text.Plain(cmp.Or(e.LastMessage, e.Response))
	}
	return text.Plain(e.Prompt)
}

// isCompaction reports whether Claude Code has only summed up its history.
func (e event) isCompaction() bool { return e.Name == subagentStop && e.AgentType == "" }
