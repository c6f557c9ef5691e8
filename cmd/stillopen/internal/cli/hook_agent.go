package cli

import (
	"context"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/hook"
)

type agentCmd struct {
	config.Flags
}

func (*agentCmd) Help() string {
	return `Claude Code, Codex and Gemini CLI run it when a session starts, at each prompt, and when a turn ends. "stillopen setup" installs it.

It reads one event from standard input, prints one JSON object or nothing, and always exits 0. With --log-level debug it logs why each mention passed.

Example:

	echo '{"hook_event_name":"Stop","last_assistant_message":"#16129 is ready to merge."}' | stillopen hook agent --demo`
}

func (c *agentCmd) Run(ctx context.Context, sys System) error {
	printReply(sys, hookSettings{Flags: c.Flags, sys: sys}.hook().Agent(ctx, sys.Stdin))
	return nil
}

func printReply(sys System, reply hook.Reply) {
	if reply != (hook.Reply{}) {
		outliveReader()
		_ = printJSON(sys.Stdout, reply) // there is nobody else to tell
	}
}
