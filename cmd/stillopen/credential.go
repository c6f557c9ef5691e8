package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/config"

	"stillopen/github"
)

// credential returns the server's own credential. gh is not asked until a call needs a token.
func (s *setup) credential() (github.Credential, error) {
	if s.flags.AppID != "" {
		key, err := os.ReadFile(s.flags.AppKeyFile)
		if err != nil {
			// The error would repeat the flag's value, and people do give the key itself.
			return nil, usagef("--app-key-file: give the path of a readable PEM file: %w", errors.Unwrap(err))
		}
		app, err := github.App(s.flags.AppID, key)
		if err != nil {
			return nil, usagef("--app-key-file: %s: %w", s.flags.AppKeyFile, err)
		}
		return app, nil
	}

	names := s.site.tokenVariables()
	for _, name := range names {
		if value := s.sys.getenv(name); strings.TrimSpace(value) != "" {
			return github.Token(value, name), nil
		}
	}
	advice := fmt.Sprintf("Set %s where stillopen starts, or run `gh auth login --hostname %s`.", strings.Join(names, " or "), s.site.host)
	return github.Login(func(ctx context.Context) string { return ghLogin(ctx, s.site.host, s.sys.getenv) }, advice), nil
}

func (s site) tokenVariables() []string {
	switch {
	case !enterpriseServer(s.host):
		return []string{"GH_TOKEN", "GITHUB_TOKEN"}
	case s.fromActions:
		return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GITHUB_TOKEN"}
	default:
		return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	}
}

// ghLogin returns the token that gh holds for host, or "". It looks where
// go-gh's auth.TokenForHost does, which itself will not do: that reads gh's
// files only once, and runs gh with no timeout.
func ghLogin(ctx context.Context, host string, getenv func(string) string) string {
	if hosts, err := os.ReadFile(filepath.Join(config.ConfigDir(), "hosts.yml")); err == nil {
		if token, _ := config.ReadFromString(string(hosts)).Get([]string{host, "oauth_token"}); token != "" {
			return token
		}
	}
	return output(ctx, cmp.Or(getenv("GH_PATH"), "gh"), "auth", "token", "--secure-storage", "--hostname", host)
}

// output returns what a program prints, or "" if it is missing, fails or outlasts ctx.
func output(ctx context.Context, program string, args ...string) string {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = 100 * time.Millisecond // a child of the program may hold the pipe open
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return ""
	}
	return string(out)
}
