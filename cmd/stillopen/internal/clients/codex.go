package clients

import (
	"path/filepath"

	"stillopen/cmd/stillopen/internal/agent"
)

// codex calls a read-only tool without asking, so it needs no rule.
func codex() Client {
	return Client{
		Name:     "codex",
		Programs: []string{"codex"},
		Events: []Event{
			{"SessionStart", agent.Start},
			{"UserPromptSubmit", agent.Prompt},
			{"PostToolUse", agent.AfterTool},
			{"Stop", agent.Stop},
			{subagentStop, agent.Stop},
		},

		User: func(home Home) Files {
			dir := home.folder("CODEX_HOME", ".codex")
			return Files{Server: filepath.Join(dir, "config.toml"), Hooks: filepath.Join(dir, "hooks.json")}
		},
		Project: Files{Server: ".codex/config.toml", Hooks: ".codex/hooks.json"},
		Server: func(l Launch) Server {
			server := l.server()
			server.EnvVars = l.Variables // a server gets few others
			return server
		},
		Hook:   Launch.hook,
		Format: Format{Grouped: true},
		Advice: Advice{
			NewHooks:   "Start codex, type /hooks, and trust each stillopen hook that is new or changed. Until you do, Codex skips it.",
			StrayHooks: "Codex will warn of hooks in two files. That is harmless.",
		},
	}
}

// codexPatchTool has a patch as its "command", which no shell runs.
const codexPatchTool = "apply_patch"
