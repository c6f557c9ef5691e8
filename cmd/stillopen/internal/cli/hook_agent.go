package cli

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"stillopen/cmd/stillopen/internal/hook"
	"stillopen/cmd/stillopen/internal/settings"
)

type agentCmd struct {
	settings.Flags
}

func (*agentCmd) Help() string {
	return `Claude Code, Codex and Gemini CLI run it when a session starts and when a turn ends. "stillopen setup" installs it.

It reads one event from standard input, prints one JSON object or nothing, and always exits 0.

Example:

	echo '{"hook_event_name":"Stop","last_assistant_message":"#16129 is ready to merge."}' | stillopen hook agent --demo`
}

func (c *agentCmd) Run(ctx context.Context, sys System) error {
	sessions := hook.Sessions{Now: time.Now()}
	if cache, err := os.UserCacheDir(); err == nil {
		sessions.Dir = filepath.Join(cache, "stillopen", "sessions")
	}
	reply, err := hook.Within(ctx, hookTimeout(c.Flags), func(ctx context.Context) (hook.Reply, error) {
		event, err := hook.ReadEvent(sys.Stdin)
		if err != nil {
			return hook.Reply{}, err
		}
		return hook.Agent(ctx, hookSettings{c.Flags, sys}, sessions, event)
	})
	if err != nil || reply == (hook.Reply{}) {
		return err
	}
	outliveReader()
	return printJSON(sys.Stdout, reply)
}
