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
	"stillopen/cmd/stillopen/internal/session"
)

const hookTimeout = 5 * time.Second

type hookCmd struct {
	Agent   agentCmd   `cmd:"" help:"Tell an agent what has changed, and send it back when it is wrong."`
	PrePush prePushCmd `cmd:"" help:"Stop a push to the branch of a merged or closed pull request."`
}

// hookSettings is the [hook.Settings] that a hook's command line comes to.
type hookSettings struct {
	config.Flags
	purpose
	sys System
	bad error // why the command line could not be read
}

// hook returns a hook that has not opened its settings yet. It needs two of
// them before that, and a bad one is reported when it does.
func (h hookSettings) hook() hook.Hook {
	level, _ := zerolog.ParseLevel(strings.ToLower(cmp.Or(h.LogLevel, "warn")))
	return hook.Hook{Settings: h, Timeout: h.timeout(), Store: cacheStore(), Log: newLogger(h.sys, level)}
}

func (h hookSettings) timeout() time.Duration {
	if h.Timeout != nil && *h.Timeout > 0 {
		return *h.Timeout
	}
	return hookTimeout
}

func (h hookSettings) Open(ctx context.Context, dir string) (*facts.Finder, error) {
	if h.bad != nil {
		return nil, h.bad
	}
	h.Timeout = cmp.Or(h.Timeout, new(hookTimeout))
	h.ofClone = true
	h.dir = dir
	s, err := invoke(ctx, h.Flags, h.sys, h.purpose)
	if err != nil {
		return nil, h.sys.blame(err)
	}
	s.logNotes = true
	return s.finder(), nil
}

// cacheStore returns where the hooks keep their notes and journal.
func cacheStore() session.Store {
	store := session.Store{Now: time.Now()}
	if cache, err := os.UserCacheDir(); err == nil {
		store.Dir = filepath.Join(cache, "stillopen")
	}
	return store
}

// runBrokenHook is for a hook whose command line is bad. It lets the work go on
// all the same, since some clients take any exit status but 0 for a reason to block.
func runBrokenHook(ctx context.Context, args []string, sys System, err error) {
	outliveReader()
	settings := hookSettings{sys: sys, bad: err}
	switch {
	case slices.Contains(args, "pre-push"):
		printDecision(sys, settings.hook().PrePush(ctx, hook.PushEvent{Bad: config.Faultf("hook pre-push", "%w", err)}))
	case slices.Contains(args, "agent"):
		answerAgent(ctx, settings, clientIn(args, sys))
	default:
		complain(sys.Stderr, err)
	}
}

// clientIn finds the value of --client in a command line that could not be parsed.
func clientIn(args []string, sys System) string {
	words := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), "--client=", "--client "))
	if i := slices.Index(words, "--client"); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return sys.Getenv(variableFor("--client"))
}
