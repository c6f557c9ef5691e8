package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/hook"
)

type hookCmd struct {
	Agent   agentCmd   `cmd:"" help:"Tell an agent what has changed, and send it back when it is wrong."`
	PrePush prePushCmd `cmd:"" help:"Stop a push to the branch of a merged or closed pull request."`
}

// hookSettings is the [hook.Settings] that a hook's command line comes to.
type hookSettings struct {
	config.Flags
	sys System
	bad error // why the command line could not be read
}

// hook returns a hook that has not opened its settings yet. It needs two of
// them before that, and a bad one is reported when it does.
func (h hookSettings) hook() hook.Hook {
	level, _ := zerolog.ParseLevel(strings.ToLower(cmp.Or(h.LogLevel, "warn")))
	return hook.Hook{Settings: h, Timeout: h.timeout(), Cache: cacheDir(), Program: os.Args[0], Now: time.Now(), Log: newLogger(h.sys, level)}
}

func (h hookSettings) timeout() time.Duration {
	if h.Timeout != nil && *h.Timeout > 0 {
		return *h.Timeout
	}
	return 5 * time.Second
}

func (h hookSettings) Open(ctx context.Context, dir string) (*facts.Finder, error) {
	if h.bad != nil {
		return nil, h.bad
	}
	s, err := openSessionIn(ctx, dir, h.Flags, h.sys, h.timeout())
	if err != nil {
		return nil, h.sys.blame(err)
	}
	s.logNotes = true
	return s.finder(), nil
}

// cacheDir returns where the hooks keep their notes and journal, or "".
func cacheDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "stillopen")
}

// runBrokenHook is for a hook whose command line is bad. It lets the work go on
// all the same, since some clients take any exit status but 0 for a reason to block.
func runBrokenHook(ctx context.Context, args []string, sys System, err error) {
	outliveReader()
	h := hookSettings{sys: sys, bad: err}.hook()
	switch {
	case slices.Contains(args, "pre-push"):
		printDecision(sys, h.PrePush(ctx, hook.PushEvent{Bad: config.Faultf("hook pre-push", "%w", err)}))
	case slices.Contains(args, "agent"):
		printReply(sys, h.Agent(ctx, sys.Stdin))
	default:
		complain(sys.Stderr, err)
	}
}
