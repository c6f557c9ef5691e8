package cli

import (
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/connect"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/settings"
	"stillopen/schema"
)

const callTimeout = 20 * time.Second

// A session is what a command that asks GitHub works with. It is a [facts.Command].
type session struct {
	*settings.Settings
	sys    System
	log    zerolog.Logger
	source connect.Source

	// logNotes is for a hook or a server, whose standard error no person reads.
	logNotes bool
}

// openSession begins a command that makes its own calls, and then ends.
func openSession(flags settings.Flags, sys System, timeout time.Duration) (*session, error) {
	resolved, err := settings.Resolve(flags, sys.Getenv, settings.Defaults{Timeout: timeout, LogLevel: zerolog.WarnLevel})
	if err != nil {
		return nil, err
	}
	s := &session{Settings: resolved, sys: sys, log: newLogger(sys, resolved.LogLevel)}
	return s, s.openSource(settings.OwnCredential)
}

func (s *session) openSource(whose settings.Credentials) (err error) {
	s.source, err = connect.Open(s.Settings, whose, s.sys.version(), s.log)
	return err
}

// finder returns a Finder for the working directory.
func (s *session) finder() *facts.Finder {
	return &facts.Finder{Source: s.source.Answers, Host: s.Host, Timeout: s.Timeout, Log: s.log, Command: s}
}

func (s *session) NamedRepo() (schema.Repo, error) { return s.Settings.NamedRepo(s.source.Repo) }

func (s *session) Note(message string) {
	if s.logNotes {
		s.log.Info().Msg(message)
	} else {
		say(s.sys.Stderr, message)
	}
}
