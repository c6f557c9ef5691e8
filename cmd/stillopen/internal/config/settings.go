// Package config turns flags and the environment into validated settings:
// which GitHub to ask, as whom, through what, and who may call a server. It then
// opens what they name: the source of answers, and a server's gate.
//
// Every fault is an [Error] that knows its setting.
package config

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// Settings are what [Flags] and the environment come to.
type Settings struct {
	Site
	Timeout  time.Duration
	LogLevel zerolog.Level

	CallersTokens bool // each call brings its own token, and the process uses none
	Standing      bool // the command may ask for a pull request's standing

	Flags  Flags // as they were given
	Getenv func(string) string
}

// Resolve validates f, and completes it from the environment. The default timeout
// and log level differ from one command to another.
func Resolve(f Flags, getenv func(string) string, timeout time.Duration, level zerolog.Level) (_ *Settings, err error) {
	s := &Settings{Timeout: *cmp.Or(f.Timeout, &timeout), Flags: f, Getenv: getenv}
	switch {
	case s.Timeout <= 0:
		return nil, Faultf("--timeout", "give more than zero, such as 20s")
	case (f.AppID == "") != (f.AppKeyFile == ""):
		return nil, conflictf("--app-id", "--app-key-file", "they go together; give both")
	case f.AppID != "" && f.Server != "":
		return nil, conflictf("--server", "--app-id", "the server has its own credential; give one")
	}
	if _, err := parseSecureURL(f.Server); err != nil && f.Server != "" {
		return nil, Faultf("--server", "%w", err)
	}
	if err := f.refuseTwoSources(); err != nil {
		return nil, err
	}
	if s.LogLevel, err = parseLevel(cmp.Or(f.LogLevel, level.String())); err != nil {
		return nil, err
	}
	if s.Site, err = findSite(f, getenv); err != nil {
		return nil, err
	}
	if _, err := s.parseRepo("--repo", f.Repo); err != nil {
		return nil, err
	}
	return s, nil
}

func parseLevel(name string) (zerolog.Level, error) {
	level, err := zerolog.ParseLevel(strings.ToLower(name))
	known := []zerolog.Level{zerolog.TraceLevel, zerolog.DebugLevel, zerolog.InfoLevel, zerolog.WarnLevel, zerolog.ErrorLevel, zerolog.Disabled}
	if err != nil || !slices.Contains(known, level) {
		return 0, Faultf("--log-level", "%s is not a level; give debug, info, warn or error", text.Quote(name))
	}
	return level, nil
}

// NamedRepo returns the default repository that a flag, the source or a
// variable names, if any. The variables belong to other programs too, so a bad
// one is a fault only when it is needed.
func (s *Settings) NamedRepo(sourceRepo string) (schema.Repo, error) {
	for _, setting := range []struct{ name, value string }{
		{"--repo", cmp.Or(s.Flags.Repo, sourceRepo)},
		{"GH_REPO", s.Getenv("GH_REPO")},
		{"GITHUB_REPOSITORY", s.Getenv("GITHUB_REPOSITORY")},
	} {
		if repo, err := s.parseRepo(setting.name, setting.value); err != nil || !repo.IsZero() {
			return repo, err
		}
	}
	return schema.Repo{}, nil
}

func (s *Settings) parseRepo(setting, given string) (schema.Repo, error) {
	value := strings.TrimSpace(given)
	if value == "" {
		return schema.Repo{}, nil
	}
	if strings.Count(value, "/") == 2 && strings.HasPrefix(strings.ToLower(value), s.Host+"/") {
		value = "https://" + value // gh's HOST/OWNER/NAME
	}
	repo, err := schema.ParseRepo(value, s.Host)
	if err != nil {
		return repo, Faultf(setting, "%s is not valid; %w", text.Quote(given), err)
	}
	return repo, nil
}
