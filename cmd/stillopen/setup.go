package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/rs/zerolog"

	"stillopen/cassettes"
	"stillopen/github"
	"stillopen/mcp"
	"stillopen/schema"
)

// A setup is the settings that toolFlags and the environment come to.
type setup struct {
	flags *toolFlags
	sys   system
	site  site
	log   zerolog.Logger
}

func (f *toolFlags) setup(sys system, defaultLevel string) (*setup, error) {
	log, err := newLogger(sys, cmp.Or(f.LogLevel, defaultLevel))
	switch {
	case err != nil:
		return nil, err
	case f.Timeout <= 0:
		return nil, usagef("--timeout must be more than zero, such as 20s")
	case f.Demo && f.Replay != "", f.Record != "" && f.replaying():
		return nil, usagef("--record, --replay and --demo exclude each other; give one")
	case (f.AppID == "") != (f.AppKeyFile == ""):
		return nil, usagef("--app-id and --app-key-file go together; give both")
	}
	site, err := findSite(f.Host, f.GraphqlURL, sys.getenv)
	return &setup{flags: f, sys: sys, site: site, log: log}, err
}

// namedRepo returns the default repository that a flag or variable names, if any.
func (s *setup) namedRepo() (schema.Repo, error) {
	flag := s.flags.Repo
	if s.flags.Demo {
		flag = cmp.Or(flag, cassettes.DemoRepo)
	}
	for _, setting := range []struct{ name, value string }{
		{"--repo", flag}, {"GH_REPO", s.sys.getenv("GH_REPO")}, {"GITHUB_REPOSITORY", s.sys.getenv("GITHUB_REPOSITORY")},
	} {
		value := strings.TrimSpace(setting.value)
		if value == "" {
			continue
		}
		if strings.Count(value, "/") == 2 && strings.HasPrefix(strings.ToLower(value), s.site.host+"/") {
			value = "https://" + value // gh's HOST/OWNER/NAME
		}
		repo, err := schema.ParseRepo(value, s.site.host)
		if err != nil {
			return repo, usagef("%s: %s is not valid; %w", setting.name, quote(setting.value), err)
		}
		return repo, nil
	}
	return schema.Repo{}, nil
}

// localRepo returns the default repository of a command that runs in a checkout.
func (s *setup) localRepo(ctx context.Context) (schema.Repo, error) {
	repo, err := s.namedRepo()
	if err == nil && repo.IsZero() {
		repo = remoteRepo(ctx, s.site.host)
	}
	return repo, err
}

// server completes cfg, which says what callers may do, and builds the tool.
func (s *setup) server(cfg mcp.Config, callersBringTokens bool) (_ *mcp.Server, err error) {
	if cfg.Source, err = s.source(callersBringTokens); err != nil {
		return nil, err
	}
	cfg.Host, cfg.Timeout, cfg.Log, cfg.Version = s.site.host, s.flags.Timeout, s.log, version()
	cfg.Portable, cfg.Replaying = s.flags.PortableSchema, s.flags.replaying()
	return mcp.New(cfg), nil
}

// source returns what answers calls: a cassette, GitHub, or GitHub through a recorder.
func (s *setup) source(callersBringTokens bool) (github.Source, error) {
	f := s.flags
	// These are warnings so that check shows them: a forgotten STILLOPEN_REPLAY must not pass for a live answer.
	switch {
	case f.Demo:
		s.log.Warn().Msg("replaying the demo cassette; GitHub is not contacted")
		return cassettes.Demo()
	case f.Replay != "":
		player, err := cassettes.Replay(f.Replay)
		if err != nil {
			return nil, usagef("--replay: %w", err)
		}
		s.log.Warn().Str("cassette", f.Replay).Msg("replaying; GitHub is not contacted")
		return player, nil
	}

	transport, err := newTransport(s.sys.getenv)
	if err != nil {
		return nil, err
	}
	cfg := github.Config{Endpoint: s.site.endpoint, Transport: transport, UserAgent: "stillopen/" + version()}
	if !callersBringTokens {
		if cfg.Credential, err = s.credential(); err != nil {
			return nil, err
		}
	}
	live := github.NewClient(cfg)
	if f.Record == "" {
		return live, nil
	}
	recorder, err := cassettes.Record(f.Record, "recorded from "+s.site.endpoint, live)
	if err != nil {
		return nil, usagef("--record: %w", err)
	}
	s.log.Warn().Str("cassette", f.Record).Msg("recording; a private repository's titles, branches and logins will be in the file")
	return recorder, nil
}
