package config

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"stillopen/cmd/stillopen/internal/gh"
)

// ServerToken is the variable that holds the key for --server. It is no flag, which other users could see.
const ServerToken = "STILLOPEN_SERVER_TOKEN"

// A Token is the one that a variable holds, if any does.
type Token struct {
	Value, Variable string
	Advice          string // what to do if there is none, and gh has none either
}

// Token returns the first token among the host's variables.
func (s *Settings) Token() Token {
	names := s.tokenVariables()
	if s.fromClone && !enterpriseServer(s.Host) { // GH_TOKEN is for github.com unless a host is named
		return Token{Advice: "Run `gh auth login --hostname " + s.Host + "`."}
	}
	advice := []string{fmt.Sprintf("Set %s where stillopen starts, or run `gh auth login --hostname %s`.", strings.Join(names, " or "), s.Host)}
	for _, name := range names {
		switch value := s.Getenv(name); {
		case isToken(value):
			return Token{Value: value, Variable: name}
		case strings.TrimSpace(value) != "":
			advice = append(advice, name+" holds an unexpanded variable instead of a token: set that variable where the client starts.")
		}
	}
	return Token{Advice: strings.Join(advice, " ")}
}

// TokenOrigin says where the process's credential comes from, or returns "" if it has none. It may run gh.
func (s *Settings) TokenOrigin(ctx context.Context) string {
	switch {
	case s.Flags.Server != "" && s.ServerKey() == "":
		return ""
	case s.Flags.Server != "":
		return ServerToken + ", for " + s.Flags.Server
	case s.Flags.AppID != "":
		return "the GitHub App " + s.Flags.AppID
	case s.Token().Value != "":
		return s.Token().Variable
	case gh.Token(ctx, s.Getenv, s.Host) != "":
		return "gh's login, since no variable holds one"
	default:
		return ""
	}
}

// ServerKey returns the bearer token for --server, or "". Unlike a GitHub token,
// a key may start with "$", so only what looks like a variable counts as unexpanded.
func (s *Settings) ServerKey() string {
	key := strings.TrimSpace(s.Getenv(ServerToken))
	if regexp.MustCompile(`^\$(\{.*\}|[A-Z_][A-Z0-9_]*)$`).MatchString(key) {
		return ""
	}
	return key
}

// isToken reports whether a GitHub token's variable counts as set. Some clients pass
// on "${NAME}" as it stands when NAME is unset.
func isToken(value string) bool {
	value = strings.TrimSpace(value)
	return value != "" && value[0] != '$'
}

func (s Site) tokenVariables() []string {
	switch {
	case !enterpriseServer(s.Host):
		return []string{"GH_TOKEN", "GITHUB_TOKEN"}
	case s.fromActions:
		return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GITHUB_TOKEN"}
	default:
		return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	}
}
