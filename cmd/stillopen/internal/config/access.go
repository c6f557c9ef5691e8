package config

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/mcp/access"
	"stillopen/schema"
)

// AccessFlags say where serve listens, and who may reach it.
type AccessFlags struct {
	Listen        string `default:"127.0.0.1:8080" placeholder:"ADDR" help:"Where to serve /mcp and /healthz. Port 0 takes a free one. Default: ${default}."`
	MetricsListen string `placeholder:"ADDR" help:"Where to serve Prometheus /metrics."`

	Auth        string   `group:"Access" placeholder:"MODE" help:"none, key, oidc or github. Default: none, on loopback only."`
	KeyFile     string   `group:"Access" placeholder:"FILE" help:"For key: NAME KEY [PATTERN ...] on each line. Read again on SIGHUP."`
	AllowHost   []string `group:"Access" placeholder:"HOST" help:"Host headers to allow besides loopback."`
	AllowOrigin []string `group:"Access" placeholder:"ORIGIN" help:"Web origins that may call, such as https://app.example.com."`

	OIDCFlags
	LimitFlags
}

// A Mode is a value of --auth.
type Mode string

// The modes.
const (
	AuthNone   Mode = "none"
	AuthKey    Mode = "key"
	AuthOIDC   Mode = "oidc"
	AuthGitHub Mode = "github"
)

// lends reports whether named callers act with the server's credential. They
// may then name only the repositories that are listed.
func (m Mode) lends() bool { return m == AuthKey || m == AuthOIDC }

// Access is what [AccessFlags] come to.
type Access struct {
	Limits
	Mode           Mode
	KeyFile        string
	OIDC           access.OIDCConfig
	Hosts, Origins []string
}

// Access validates f, and sets CallersTokens.
func (s *Settings) Access(f AccessFlags) (_ *Access, err error) {
	a := &Access{Mode: cmp.Or(Mode(f.Auth), AuthNone), KeyFile: f.KeyFile}
	if err := s.refuseExposure(f, a.Mode); err != nil {
		return nil, err
	}
	s.CallersTokens = a.Mode == AuthGitHub
	for _, host := range trimmed(f.AllowHost) {
		if !validHost(host) {
			return nil, Faultf("--allow-host", "%s is not NAME or NAME:PORT", text.Quote(host))
		}
		if strings.HasSuffix(host, "]") { // an IPv6 address with no port
			host = strings.Trim(host, "[]")
		}
		a.Hosts = append(a.Hosts, host)
	}
	for _, given := range trimmed(f.AllowOrigin) {
		origin, ok := parseOrigin(given)
		if !ok {
			return nil, Faultf("--allow-origin", "%s is not an origin, such as https://app.example.com; name each one in full", text.Quote(given))
		}
		a.Origins = append(a.Origins, origin)
	}
	if a.Limits, err = s.Limits(f.LimitFlags, a.Mode); err != nil {
		return nil, err
	}
	if a.Mode == AuthOIDC {
		a.OIDC, err = f.config()
		a.OIDC.AnyRepo = a.Allowed["*"]
	}
	return a, err
}

// refuseExposure refuses the settings that would let more people use the
// server's credential, or use it for more, than the operator meant.
func (s *Settings) refuseExposure(f AccessFlags, m Mode) error {
	const choose = "choose --auth key, oidc or github, or give --auth none if something else keeps strangers out"
	_, _, badAddress := net.SplitHostPort(f.Listen)
	switch {
	case s.Flags.Server != "":
		return Faultf("--server", "serve would lend the key to its callers; point them at that server instead")
	case badAddress != nil:
		return Faultf("--listen", "%s is not HOST:PORT, such as 127.0.0.1:8080", text.Quote(f.Listen))
	case !slices.Contains([]Mode{AuthNone, AuthKey, AuthOIDC, AuthGitHub}, m):
		return Faultf("--auth", "%s is not a mode; give none, key, oidc or github", text.Quote(f.Auth))
	case f.Auth == "" && !access.IsLoopback(f.Listen):
		return Faultf("--listen", "%s would let anyone who can reach it use the server's GitHub credential; "+choose, f.Listen)
	case f.Auth == "" && len(f.AllowHost) > 0:
		return Faultf("--allow-host", "it would let anyone behind the proxy use the server's GitHub credential; "+choose)
	case (m == AuthKey) != (f.KeyFile != ""):
		return conflictf("--auth", "--key-file", "--auth key and a key file go together; give both")
	case m == AuthOIDC && (f.OIDCIssuer == "" || f.PublicURL == ""):
		return Faultf("--auth", "oidc needs --oidc-issuer and --public-url")
	case m != AuthOIDC && f.firstGuard() != "":
		return Faultf(f.firstGuard(), "it protects nothing without --auth oidc")
	case m == AuthGitHub && s.Flags.AppID != "":
		return conflictf("--auth", "--app-id", "github uses callers' own tokens, never the server's; leave out --app-id")
	case m != AuthNone && s.Flags.Record != "":
		return conflictf("--auth", "--record", "--record needs --auth none: it would put every caller's answers in one file")
	}
	return nil
}

// RefuseNothingToServe refuses a server on which callers could name no repository.
func (a *Access) RefuseNothingToServe(defaultRepo schema.Repo) error {
	if a.Mode.lends() && defaultRepo.IsZero() && len(a.Allowed) == 0 {
		return Faultf("--auth", "%s needs --repo or --allow-repo, to say which repositories callers may read with the server's credential", a.Mode)
	}
	return nil
}

// parseOrigin returns an origin as a browser sends it.
func parseOrigin(s string) (string, bool) {
	origin := strings.TrimSuffix(strings.ToLower(s), "/")
	u, err := url.Parse(origin)
	if err != nil || !validHost(u.Host) || origin != u.Scheme+"://"+u.Host {
		return "", false
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return strings.TrimSuffix(origin, defaultPort), true
}
