package cli

import (
	"context"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/schema"
)

const callTimeout = 20 * time.Second

// A session is what a command that asks GitHub works with. It is a [facts.Command].
type session struct {
	*config.Settings
	sys    System
	log    zerolog.Logger
	source config.Source
	dir    string     // of the clone; "" is the working directory
	clone  *git.Clone // if it has been opened

	// logNotes is for a hook or a server, whose standard error no person reads.
	logNotes bool
}

// openSession begins a command that makes its own calls, and then ends.
func openSession(flags config.Flags, sys System) (*session, error) {
	s, err := newSession(flags, sys, callTimeout)
	if err != nil {
		return nil, err
	}
	return s, s.openSource()
}

// openSessionIn is for a command that is about the clone in dir, and so takes its host.
func openSessionIn(ctx context.Context, dir string, flags config.Flags, sys System, timeout time.Duration) (*session, error) {
	s, err := newSession(flags, sys, timeout)
	if err != nil {
		return nil, err
	}
	s.dir = dir
	s.followClone(ctx)
	return s, s.openSource()
}

func newSession(flags config.Flags, sys System, timeout time.Duration) (*session, error) {
	resolved, err := config.Resolve(flags, sys.Getenv, timeout, zerolog.WarnLevel)
	if err != nil {
		return nil, err
	}
	return &session{Settings: resolved, sys: sys, log: newLogger(sys, resolved.LogLevel)}, nil
}

// followClone moves to another of gh's hosts, if that is the only one that the clone has a remote on.
func (s *session) followClone(ctx context.Context) {
	others := s.OtherHosts()
	if len(others) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	s.clone, _ = git.Open(ctx, s.dir, s.Host) // whoever needs the clone will meet the error again
	if s.clone == nil || s.clone.MayBeOnHost(ctx) {
		return
	}
	others = slices.DeleteFunc(others, func(host string) bool { return !s.clone.On(host).MayBeOnHost(ctx) })
	if len(others) == 1 {
		s.Follow(others[0])
		s.clone = s.clone.On(s.Host)
	}
}

func (s *session) openSource() (err error) {
	s.source, err = config.Open(s.Settings, s.sys.version(), s.log)
	return err
}

func (s *session) finder() *facts.Finder {
	return &facts.Finder{Source: s.source.Answers, Host: s.Host, Timeout: s.Timeout, Log: s.log, Command: s, Dir: s.dir, Opened: s.clone}
}

func (s *session) NamedRepo() (schema.Repo, error) { return s.Settings.NamedRepo(s.source.Repo) }

func (s *session) Note(message string) {
	if s.logNotes {
		s.log.Info().Msg(message)
	} else {
		say(s.sys.Stderr, message)
	}
}
