package clients

import (
	"strings"

	"stillopen/cmd/stillopen/internal/agent"
)

func gemini() Client {
	return Client{
		Name: "gemini",
		Events: []Event{
			{"SessionStart", agent.Start},
			{"BeforeAgent", agent.Prompt},
			{"AfterTool", agent.AfterTool},
			{geminiStop, agent.Stop},
		},
	}
}

// geminiStop loses its stop_hook_active once the agent calls a tool, so false there means nothing.
const geminiStop = "AfterAgent"

// withoutHookContext returns the user's own part of a prompt. Under -p,
// Gemini CLI begins the first with what the hooks said at the session's start.
func withoutHookContext(prompt string) string {
	if !strings.HasPrefix(prompt, "<hook_context>") {
		return prompt
	}
	if _, own, closed := strings.Cut(prompt, "</hook_context>"); closed {
		return strings.TrimLeft(own, "\n")
	}
	return prompt
}
