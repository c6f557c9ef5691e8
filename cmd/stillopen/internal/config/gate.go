package config

import (
	"context"

	"github.com/rs/zerolog"

	"stillopen/mcp"
)

// OpenGate returns what tells a server's callers apart, or nil to let anyone in.
// It reads the keys, or discovers the issuer. reload is nil unless there are keys.
func OpenGate(ctx context.Context, s *Settings, a *Access, log zerolog.Logger) (auth *mcp.Auth, reload func() error, err error) {
	switch a.Mode {
	case AuthGitHub:
		auth = mcp.GitHubAuth()
	case AuthKey:
		if auth, reload, err = mcp.KeyAuth(a.KeyFile); err != nil {
			return nil, nil, Faultf("--key-file", "%w", err)
		}
	case AuthOIDC:
		cfg := a.OIDC
		cfg.Log = log
		if cfg.Transport, err = newTransport(s.Getenv); err != nil {
			return nil, nil, err
		}
		if auth, err = mcp.OIDCAuth(ctx, cfg); err != nil {
			return nil, nil, Faultf("--oidc-issuer", "%w", err)
		}
	}
	return auth, reload, nil
}
