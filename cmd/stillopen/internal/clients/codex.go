package clients

import "stillopen/cmd/stillopen/internal/agent"

func codex() Client {
	return Client{
		Name: "codex",
		Events: []Event{
			{"SessionStart", agent.Start},
			{"UserPromptSubmit", agent.Prompt},
			{"PostToolUse", agent.AfterTool},
			{"Stop", agent.Stop},
			{subagentStop, agent.Stop},
		},
	}
}

// codexPatchTool has a patch as its "command", which no shell runs.
const codexPatchTool = "apply_patch"
