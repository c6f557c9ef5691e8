package cli

import (
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/hook"
	"stillopen/cmd/stillopen/internal/settings"
)

type hookCmd struct {
	Agent   agentCmd   `cmd:"" help:"Send an agent back when it is about to tell its user something stale."`
	PrePush prePushCmd `cmd:"" help:"Stop a push to the branch of a merged or closed pull request."`
}

// hookTimeout returns the time that a whole hook may take. It is needed before
// the settings are read, since reading them is part of that time.
func hookTimeout(flags settings.Flags) time.Duration {
	if flags.Timeout != nil && *flags.Timeout > 0 {
		return *flags.Timeout
	}
	return 5 * time.Second
}

// hookSettings is the [hook.Settings] that a hook's flags come to.
type hookSettings struct {
	flags settings.Flags
	sys   System
}

func (h hookSettings) Open(dir string) (*facts.Finder, error) {
	s, err := openSession(h.flags, h.sys, hookTimeout(h.flags))
	if err != nil {
		return nil, err
	}
	s.logNotes = true
	finder := s.finder()
	finder.Dir = dir
	return finder, nil
}

// hookFailed is a hook's table of exit statuses for an error: there is one, and
// it lets the work go on. Some clients take any other for a reason to block.
func hookFailed(args []string, sys System, err error) exitStatus {
	outliveReader()
	switch {
	case slices.Contains(args, "pre-push"):
		complain(sys.Stderr, err)
		say(sys.Stderr, "the push was not checked, and is let through.")
	case slices.Contains(args, "agent"):
		_ = printJSON(sys.Stdout, hook.CouldNotCheck(err)) // there is nobody else to tell
	default:
		complain(sys.Stderr, err)
	}
	return exitOK
}
