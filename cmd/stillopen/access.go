package main

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/rs/zerolog"

	"stillopen/mcp"
	"stillopen/schema"
)

// accessFlags say who may reach serve.
type accessFlags struct {
	Auth        string   `group:"Access" placeholder:"MODE" help:"none, key, oidc or github. Default: none, on loopback only."`
	KeyFile     string   `group:"Access" placeholder:"FILE" help:"For key: NAME KEY on each line. Read again on SIGHUP."`
	OIDCIssuer  string   `group:"Access" placeholder:"URL" name:"oidc-issuer" help:"For oidc: who signs callers' tokens."`
	OIDCScope   string   `group:"Access" placeholder:"SCOPE" name:"oidc-scope" help:"For oidc: a scope that tokens must have."`
	PublicURL   string   `group:"Access" placeholder:"URL" help:"For oidc: the full URL of /mcp, which tokens must have as their audience."`
	AllowHost   []string `group:"Access" placeholder:"HOST" help:"Host headers to allow besides loopback."`
	AllowOrigin []string `group:"Access" placeholder:"ORIGIN" help:"Web origins that may call, such as https://app.example.com."`
}

const (
	authNone   = "none"
	authKey    = "key"
	authOIDC   = "oidc"
	authGitHub = "github"
)

func (f *accessFlags) mode() string { return cmp.Or(f.Auth, authNone) }

// lendsCredential reports whether named callers act with the server's credential.
func (f *accessFlags) lendsCredential() bool { return f.Auth == authKey || f.Auth == authOIDC }

// refuseExposure refuses the settings that would let more people use the
// server's credential, or use it for more, than the operator meant.
func (c *serveCmd) refuseExposure(defaultRepo schema.Repo) error {
	const choose = "choose --auth key, oidc or github, or give --auth none if something else keeps strangers out"
	_, _, badAddress := net.SplitHostPort(c.Listen)
	switch mode := c.mode(); {
	case badAddress != nil:
		return usagef("--listen: %s is not HOST:PORT, such as 127.0.0.1:8080", quote(c.Listen))
	case !slices.Contains([]string{authNone, authKey, authOIDC, authGitHub}, mode):
		return usagef("--auth: %s is not a mode; give none, key, oidc or github", quote(mode))
	case c.Auth == "" && !mcp.IsLoopback(c.Listen):
		return usagef("--listen %s would let anyone who can reach it use the server's GitHub credential; "+choose, c.Listen)
	case c.Auth == "" && len(c.AllowHost) > 0:
		return usagef("--allow-host would let anyone behind the proxy use the server's GitHub credential; " + choose)
	case (mode == authKey) != (c.KeyFile != ""):
		return usagef("--auth key and --key-file go together; give both")
	case mode == authOIDC && (c.OIDCIssuer == "" || c.PublicURL == ""):
		return usagef("--auth oidc needs --oidc-issuer and --public-url")
	case mode != authOIDC && (c.OIDCIssuer != "" || c.OIDCScope != ""):
		return usagef("--oidc-issuer and --oidc-scope protect nothing without --auth oidc")
	case mode == authGitHub && c.AppID != "":
		return usagef("--auth github uses callers' own tokens, never the server's; leave out --app-id")
	case mode != authNone && c.Record != "":
		return usagef("--record needs --auth none: it would put every caller's answers in one file")
	case c.lendsCredential() && defaultRepo.IsZero() && len(c.AllowRepo) == 0:
		return usagef("--auth %s needs --repo or --allow-repo, to say which repositories callers may read with the server's credential", mode)
	}
	return nil
}

func (f *accessFlags) access(ctx context.Context, s *setup) (cfg mcp.HTTPConfig, err error) {
	for _, host := range trimmed(f.AllowHost) {
		if !validHost(host) {
			return cfg, usagef("--allow-host: %s is not NAME or NAME:PORT", quote(host))
		}
		if strings.HasSuffix(host, "]") { // an IPv6 address with no port
			host = strings.Trim(host, "[]")
		}
		cfg.Hosts = append(cfg.Hosts, host)
	}
	for _, given := range trimmed(f.AllowOrigin) {
		origin, ok := parseOrigin(given)
		if !ok {
			return cfg, usagef("--allow-origin: %s is not an origin, such as https://app.example.com; name each one in full", quote(given))
		}
		cfg.Origins = append(cfg.Origins, origin)
	}
	switch f.Auth {
	case authKey:
		cfg.Auth, err = keyAuth(ctx, f.KeyFile, s.log)
	case authOIDC:
		cfg.Auth, err = f.oidcAuth(ctx, s)
	case authGitHub:
		cfg.Auth = mcp.GitHubAuth()
	}
	return cfg, err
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

// keyAuth loads the keys, and again on each SIGHUP until ctx ends.
func keyAuth(ctx context.Context, path string, log zerolog.Logger) (*mcp.Auth, error) {
	auth, reload, err := mcp.KeyAuth(path)
	if err != nil {
		return nil, usagef("--key-file: %w", err)
	}
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP) // never stopped: one during the drain must not end the process
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-hangups:
			}
			if err := reload(); err != nil {
				log.Error().Err(err).Msg("the key file is bad; the old keys stay")
			} else {
				log.Info().Msg("keys reloaded")
			}
		}
	}()
	return auth, nil
}

func (f *accessFlags) oidcAuth(ctx context.Context, s *setup) (*mcp.Auth, error) {
	if _, err := parseSecureURL(f.OIDCIssuer); err != nil {
		return nil, usagef("--oidc-issuer: %w", err)
	}
	if u, err := url.Parse(f.PublicURL); err != nil || u.Host == "" || u.Fragment != "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, usagef("--public-url: give the full URL at which callers reach /mcp, such as https://mcp.example.com/mcp")
	}
	transport, err := newTransport(s.sys.getenv)
	if err != nil {
		return nil, err
	}
	auth, err := mcp.OIDCAuth(ctx, mcp.OIDCConfig{
		Issuer: f.OIDCIssuer, PublicURL: f.PublicURL, Scopes: strings.Fields(f.OIDCScope), Transport: transport, Log: s.log,
	})
	if err != nil {
		return nil, usagef("--oidc-issuer: check the URL, and that the issuer is up: %w", err)
	}
	return auth, nil
}
