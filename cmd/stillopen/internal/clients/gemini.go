package clients

import (
	"path/filepath"
	"strings"

	"stillopen/cmd/stillopen/internal/agent"
)

func gemini() Client {
	return Client{
		Name:     "gemini",
		Programs: []string{"gemini"},
		Events: []Event{
			{"SessionStart", agent.Start},
			{"BeforeAgent", agent.Prompt},
			{"AfterTool", agent.AfterTool},
			{geminiStop, agent.Stop},
		},

		User: func(home Home) Files {
			settings := filepath.Join(home.folder("GEMINI_CLI_HOME", ""), ".gemini", "settings.json")
			return Files{Server: settings, Hooks: settings}
		},
		Project: Files{Server: ".gemini/settings.json", Hooks: ".gemini/settings.json"},
		Server: func(l Launch) Server {
			server := l.server()
			server.Trust = new(true) // or a headless run hides the tool
			server.Env = geminiEnv(l)
			return server
		},
		Hook: func(l Launch) Hook {
			return Hook{Type: "command", Command: l.Line, Timeout: l.seconds() * 1000, Env: geminiEnv(l)}
		},
		Format: Format{Grouped: true},
		Advice: Advice{
			NewServer: "Beware that `gemini mcp add` saves the values of all servers' variables in this file, tokens included. " +
				"Add servers by editing the file, or keep your token in gh.",
		},
	}
}

// geminiEnv passes on the variables, which Gemini CLI withholds in GitHub Actions.
// Without ":-", a hook would get the text "${NAME}" for one that is unset.
func geminiEnv(l Launch) map[string]string {
	env := map[string]string{}
	for _, name := range l.Variables {
		env[name] = "${" + name + ":-}"
	}
	return env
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
