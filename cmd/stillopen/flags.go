package main

import (
	"cmp"
	"strings"
	"time"

	"stillopen/mcp"
	"stillopen/schema"
)

// toolFlags are the flags of every command that runs the tool.
type toolFlags struct {
	Repo       string        `group:"GitHub" placeholder:"OWNER/NAME" help:"The default repository. Default: GH_REPO, GITHUB_REPOSITORY, then (not for serve) the git remote."`
	Host       string        `group:"GitHub" placeholder:"HOST" help:"github.com, NAME.ghe.com or an Enterprise Server. Default: GH_HOST, then github.com."`
	GraphqlURL string        `group:"GitHub" placeholder:"URL" name:"graphql-url" help:"The endpoint, if not the host's own. Default: GITHUB_GRAPHQL_URL."`
	AppID      string        `group:"GitHub" placeholder:"ID" help:"Act as this GitHub App, and use no token."`
	AppKeyFile string        `group:"GitHub" placeholder:"PEM" help:"The App's private key."`
	Timeout    time.Duration `group:"GitHub" default:"20s" help:"The time allowed for a whole call."`

	Record string `group:"Cassettes" placeholder:"FILE" help:"Add GitHub's answers to FILE."`
	Replay string `group:"Cassettes" placeholder:"FILE" help:"Answer from FILE, with no token and no network."`
	Demo   bool   `group:"Cassettes" help:"Answer from the built-in cassette of acme/board."`

	LogLevel       string `placeholder:"LEVEL" help:"debug, info, warn or error. Default: info, or warn for check."`
	PortableSchema bool   `help:"Advertise the input schema without the constraint keywords that some model providers refuse."`
}

func (f *toolFlags) replaying() bool { return f.Demo || f.Replay != "" }

// limitFlags are the flags of the commands that serve callers.
type limitFlags struct {
	AllowRepo []string `group:"Limits" placeholder:"PATTERN" help:"Repositories that callers may name besides the default: OWNER/NAME, OWNER/* or *."`
	Rate      *int     `group:"Limits" placeholder:"N" help:"Calls a minute for each caller; 0 is no limit. Default: 60, or 600 without authentication."`
}

// config returns the limits on callers. Without --allow-repo, callers may name
// any repository unless the list is closed by default.
func (f *limitFlags) config(defaultRepo schema.Repo, defaultRate int, closed bool) (mcp.Config, error) {
	cfg := mcp.Config{DefaultRepo: defaultRepo, Rate: *cmp.Or(f.Rate, &defaultRate)}
	if cfg.Rate < 0 {
		return cfg, usagef("--rate must be a number of calls a minute, or 0 for no limit")
	}
	if f.AllowRepo == nil && !closed {
		return cfg, nil
	}
	var err error
	if cfg.Allowed, err = mcp.ParseAllowlist(trimmed(f.AllowRepo)); err != nil {
		return cfg, usagef("--allow-repo: %w", err)
	}
	return cfg, nil
}

// The default rates. A named caller stays inside GitHub's 5,000 points an hour.
const (
	namedRate  = 60
	sharedRate = 600
)

// trimmed allows spaces after the commas of a repeated flag's variable.
func trimmed(values []string) []string {
	list := make([]string, len(values))
	for i, v := range values {
		list[i] = strings.TrimSpace(v)
	}
	return list
}
