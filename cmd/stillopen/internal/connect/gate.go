package connect

import (
	"context"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/settings"
	"stillopen/mcp"
)

// A Gate tells a server's callers apart.
type Gate struct {
	Auth   *mcp.Auth    // nil lets anyone in
	Reload func() error // nil if there is nothing to read again
}

// OpenGate reads the keys, or discovers the issuer.
func OpenGate(ctx context.Context, s *settings.Settings, a *settings.Access, log zerolog.Logger) (gate Gate, err error) {
	switch a.Mode {
	case settings.AuthGitHub:
		gate.Auth = mcp.GitHubAuth()
	case settings.AuthKey:
		if gate.Auth, gate.Reload, err = mcp.KeyAuth(a.KeyFile); err != nil {
			return Gate{}, settings.Faultf("--key-file", "%w", err)
		}
	case settings.AuthOIDC:
		cfg := a.OIDC
		cfg.Log = log
		if cfg.Transport, err = newTransport(s.Getenv); err != nil {
			return Gate{}, err
		}
		if gate.Auth, err = mcp.OIDCAuth(ctx, cfg); err != nil {
			return Gate{}, settings.Faultf("--oidc-issuer", "%w", err)
		}
	}
	return gate, nil
}
