package config

import (
	"context"

	"github.com/rs/zerolog"

	"stillopen/mcp/access"
)

// OpenGate returns what tells a server's callers apart. It reads the keys, or
// discovers the issuer. The key file is nil in any other mode than [AuthKey].
func OpenGate(ctx context.Context, s *Settings, a *Access, log zerolog.Logger) (gate access.Gate, keys *access.KeyFile, err error) {
	switch a.Mode {
	case AuthNone:
		gate = access.Open()
	case AuthGitHub:
		gate = access.OwnTokens()
	case AuthKey:
		if keys, err = access.OpenKeyFile(a.KeyFile); err != nil {
			return gate, nil, Faultf("--key-file", "%w", err)
		}
		gate = keys.Gate()
	case AuthOIDC:
		cfg := a.OIDC
		cfg.Log = log
		if cfg.Transport, err = newTransport(s.Getenv); err != nil {
			return gate, nil, err
		}
		if gate, err = access.OIDC(ctx, cfg); err != nil {
			return gate, nil, Faultf("--oidc-issuer", "%w", err)
		}
	}
	return gate, keys, nil
}
