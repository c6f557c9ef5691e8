package config

import "time"

// Flags are the flags of every command that asks GitHub.
type Flags struct {
	Repo       string         `group:"GitHub" placeholder:"OWNER/NAME" help:"The default repository. Default: GH_REPO, GITHUB_REPOSITORY, then (not for serve) the clone's."`
	Host       string         `group:"GitHub" placeholder:"HOST" help:"github.com, NAME.ghe.com or an Enterprise Server. Default: GH_HOST, then gh's only host, then github.com."`
	GraphqlURL string         `group:"GitHub" placeholder:"URL" name:"graphql-url" help:"The endpoint, if not the host's own. Default: GITHUB_GRAPHQL_URL."`
	AppID      string         `group:"GitHub" placeholder:"ID" help:"Act as this GitHub App, and use no token."`
	AppKeyFile string         `group:"GitHub" placeholder:"PEM" help:"The App's private key."`
	Server     string         `group:"GitHub" placeholder:"URL" help:"Ask this stillopen server in place of GitHub, with the key in STILLOPEN_SERVER_TOKEN. It knows no branches."`
	Timeout    *time.Duration `group:"GitHub" placeholder:"DURATION" help:"The time allowed. Default: 20s for a call, or 5s for a whole hook."`

	SourceFlags

	LogLevel       string `placeholder:"LEVEL" help:"debug, info, warn or error. Default: info for serve and stdio, otherwise warn."`
	PortableSchema bool   `help:"Advertise the input schema without the constraint keywords that some model providers refuse."`
}

// SourceFlags put a file in the place of GitHub, or beside it.
type SourceFlags struct {
	Scenario string `group:"Testing" placeholder:"FILE" help:"Answer from the made-up pull requests in FILE, with no token and no network."`
	Record   string `group:"Testing" placeholder:"FILE" help:"Add GitHub's answers to the cassette FILE."`
	Replay   string `group:"Testing" placeholder:"FILE" help:"Answer from the cassette FILE, with no token and no network."`
	Demo     bool   `group:"Testing" help:"Answer from the built-in cassette of acme/board."`
}

func (f Flags) refuseTwoSources() error {
	var given []string
	for _, flag := range []struct {
		name string
		set  bool
	}{{"--server", f.Server != ""}, {"--scenario", f.Scenario != ""}, {"--record", f.Record != ""}, {"--replay", f.Replay != ""}, {"--demo", f.Demo}} {
		if flag.set {
			given = append(given, flag.name)
		}
	}
	if len(given) > 1 {
		return conflictf(given[0], given[1], "they exclude each other; give one")
	}
	return nil
}

// offline reports whether a file answers, so that there is no GitHub to spare.
func (f SourceFlags) offline() bool { return f.Scenario != "" || f.Replay != "" || f.Demo }
