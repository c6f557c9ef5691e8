package cli

import (
	"context"
	"path"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

const callTimeout = 20 * time.Second

// An invocation is what a command that asks GitHub works with. It is a [facts.Command].
type invocation struct {
	*config.Settings
	purpose
	sys    System
	log    zerolog.Logger
	source config.Source
	clone  *git.Clone // if it has been opened

	// logNotes is for a hook or a server, whose standard error no person reads.
	logNotes bool
}

// A purpose is what sets one command's invocation apart from another's.
type purpose struct {
	ofClone  bool   // it is about the clone, and so takes the clone's host
	dir      string // where the clone is; "" is the working directory
	standing bool   // it may ask whether a pull request is ready
	branchFlags
}

// branchFlags are for the commands that judge branches.
type branchFlags struct {
	LongLived []string `placeholder:"GLOB" help:"Take these branches for long-lived ones, as main is. git config stillopen.longLived does the same."`
}

// invoke begins a command that makes its own calls, and then ends.
func invoke(ctx context.Context, flags config.Flags, sys System, p purpose) (*invocation, error) {
	resolved, err := config.Resolve(flags, sys.Getenv, callTimeout, zerolog.WarnLevel)
	if err != nil {
		return nil, err
	}
	for _, glob := range p.LongLived {
		if _, err := path.Match(glob, ""); err != nil {
			return nil, config.Faultf("--long-lived", "%s is not a pattern; give a branch's name, or one such as 'team/*'", text.Quote(glob))
		}
	}
	resolved.Standing = p.standing
	s := &invocation{Settings: resolved, purpose: p, sys: sys, log: newLogger(sys, resolved.LogLevel)}
	if p.ofClone {
		s.followClone(ctx)
	}
	return s, s.openSource()
}

// followClone moves to another of gh's hosts, if that is the only one that the clone has a remote on.
func (s *invocation) followClone(ctx context.Context) {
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

func (s *invocation) openSource() (err error) {
	s.source, err = config.Open(s.Settings, s.sys.version(), s.log)
	return err
}

func (s *invocation) finder() *facts.Finder {
	return &facts.Finder{
		Source: s.source.Answers, Host: s.Host, Timeout: s.Timeout, Log: s.log, Command: s,
		Dir: s.dir, Opened: s.clone, LongLived: s.LongLived,
	}
}

func (s *invocation) NamedRepo() (schema.Repo, error) { return s.Settings.NamedRepo(s.source.Repo) }

func (s *invocation) Note(message string) {
	if s.logNotes {
		s.log.Info().Msg(message)
	} else {
		say(s.sys.Stderr, message)
	}
}
