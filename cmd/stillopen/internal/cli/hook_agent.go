package cli

import (
	"cmp"
	"context"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/clients"
	"stillopen/cmd/stillopen/internal/config"
)

type agentCmd struct {
	Client string `placeholder:"NAME" help:"copilot or cursor, whose events and replies are their own. Leave it out for Claude Code, Codex and Gemini CLI."`

	branchFlags
	config.Flags
}

func (*agentCmd) Help() string {
	return `An agent's client runs it when a session starts, at each prompt, after each tool, and when a turn ends. "stillopen setup" installs it.

It reads one event from standard input, prints one JSON object or nothing, and always exits 0. With --log-level debug it logs why each mention passed.

Example:

	echo '{"hook_event_name":"Stop","last_assistant_message":"#16129 is ready to merge."}' | stillopen hook agent --demo`
}

func (c *agentCmd) Run(ctx context.Context, sys System) error {
	answerAgent(ctx, hookSettings{Flags: c.Flags, purpose: purpose{standing: true, branchFlags: c.branchFlags}, sys: sys}, c.Client)
	return nil
}

// answerAgent reads an event and prints the reply, each in the client's own form.
func answerAgent(ctx context.Context, settings hookSettings, client string) {
	sys := settings.sys
	dialect, err := clients.DialectOf(client)
	if err != nil { // the user may still hear of that, if the client speaks as most do
		settings.bad = cmp.Or(settings.bad, sys.blame(config.Faultf("--client", "%w", err)))
		dialect, _ = clients.DialectOf("")
	}
	event, reply := settings.hook().Agent(ctx, func(ctx context.Context) (agent.Event, error) {
		return dialect.Read(ctx, sys.Stdin, sys.Getenv)
	})
	if out := dialect.Reply(event, reply); out != nil {
		outliveReader()
		_ = printJSON(sys.Stdout, out) // there is nobody else to tell
	}
}
