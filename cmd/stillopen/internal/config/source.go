package config

import (
	"context"
	"errors"
	"os"

	"github.com/rs/zerolog"

	"stillopen/cassettes"
	"stillopen/cmd/stillopen/internal/gh"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/github"
	"stillopen/mcp/remote"
)

// A Source is what answers calls, and what commands must know about it.
type Source struct {
	Answers   github.Source
	Replaying bool
	MadeUp    bool
	Repo      string // the default repository that it brings, if any
}

// Open returns a scenario, a cassette, a stillopen server, GitHub, or GitHub through a recorder.
func Open(s *Settings, version string, log zerolog.Logger) (Source, error) {
	// These are warnings so that check shows them: a forgotten STILLOPEN_REPLAY must not pass for a live answer.
	f := s.Flags
	switch {
	case f.Scenario != "":
		scenario, err := cassettes.OpenScenario(f.Scenario, s.Host)
		if err != nil {
			return Source{}, Faultf("--scenario", "%w", err)
		}
		log.Warn().Str("scenario", f.Scenario).Msg("the answers are made up; GitHub is not contacted")
		return Source{Answers: scenario, MadeUp: true, Repo: scenario.Repo().String()}, nil
	case f.Demo:
		log.Warn().Msg("replaying the demo cassette; GitHub is not contacted")
		player, err := cassettes.Demo()
		return Source{Answers: github.ToolOnly(player), Replaying: true, Repo: cassettes.DemoRepo}, err
	case f.Replay != "":
		player, err := cassettes.Replay(f.Replay)
		if err != nil {
			return Source{}, Faultf("--replay", "%w", err)
		}
		log.Warn().Str("cassette", f.Replay).Msg("replaying; GitHub is not contacted")
		return Source{Answers: github.ToolOnly(player), Replaying: true}, nil
	case f.Server != "":
		transport, err := newTransport(s.Getenv)
		server := remote.Client{URL: f.Server, Token: s.ServerKey(), Host: s.Host, Version: version, Transport: transport}
		return Source{Answers: github.ToolOnly(server)}, err
	}

	source, err := live(s, version)
	if err != nil || f.Record == "" {
		return source, err
	}
	source.Answers, err = record(f.Record, "recorded from "+s.Endpoint, source.Answers, log)
	return source, err
}

func live(s *Settings, version string) (source Source, err error) {
	cfg := github.Config{Endpoint: s.Endpoint, UserAgent: "stillopen/" + version, Standing: s.Standing}
	if cfg.Transport, err = newTransport(s.Getenv); err != nil {
		return source, err
	}
	if !s.CallersTokens {
		cfg.Credential, err = credential(s)
	}
	source.Answers = github.NewClient(cfg)
	return source, err
}

// credential returns the process's own credential. gh is not asked until a call needs a token.
func credential(s *Settings) (github.Credential, error) {
	if s.Flags.AppID != "" {
		return openApp(s.Flags.AppID, s.Flags.AppKeyFile)
	}
	token := s.Token()
	if token.Value != "" {
		return github.Token(token.Value, token.Variable), nil
	}
	find := func(ctx context.Context) string { return gh.Token(ctx, s.Getenv, s.Host) }
	return github.Login(find, token.Advice), nil
}

func openApp(id, keyFile string) (github.Credential, error) {
	key, err := os.ReadFile(keyFile)
	if err != nil {
		// The error would repeat the flag's value, and people do give the key itself.
		return nil, Faultf("--app-key-file", "give the path of a readable PEM file: %w", errors.Unwrap(err))
	}
	app, err := github.App(id, []byte(text.Of(key)))
	if err != nil {
		return nil, Faultf("--app-key-file", "%s: %w", keyFile, err)
	}
	return app, nil
}
