package mcp

import (
	"context"
	"net"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/mcp/internal/access"
	"stillopen/mcp/internal/web"
)

// HTTPConfig says who may reach a server over HTTP.
type HTTPConfig struct {
	Auth *Auth // nil: anyone, and all as one caller

	// Hosts are the values of the Host header to allow besides loopback, each
	// NAME for any port or NAME:PORT. If AnyHost is set the header is not checked.
	Hosts   []string
	AnyHost bool

	// Origins are the web origins that may call, as browsers spell them. A
	// request with no Origin header is always allowed.
	Origins []string
}

// Handler returns the stateless HTTP transport: /mcp, /healthz and, with
// [OIDCAuth], the resource metadata.
func (s *Server) Handler(cfg HTTPConfig) http.Handler {
	gate := access.Open()
	if cfg.Auth != nil {
		gate = cfg.Auth.gate
	}
	standard := s.sdkServer(s.cfg.Portable)
	portable := s.sdkServer(true)
	tool := web.Chain(
		web.Preflight,
		web.Authenticate(gate, s.reporter.Refuse),
		web.OneMessage,
	)(web.Stateless(func(r *http.Request) *sdk.Server {
		if r.URL.RawQuery != "" && r.URL.Query().Get("schema") == "portable" {
			return portable
		}
		return standard
	}))
	return web.Chain(
		web.BeginVisit,
		web.Health,
		web.CheckHost(cfg.AnyHost, cfg.Hosts, s.reporter.Refuse),
		web.CheckOrigin(cfg.Origins, s.reporter.Refuse),
	)(web.Routes(tool, gate.Public))
}

// MetricsHandler serves GET /metrics for Prometheus, with no authentication.
// It belongs on a listener of its own.
func (s *Server) MetricsHandler() http.Handler { return s.reporter.Metrics() }

// Serve serves handler on l until ctx ends, and then lets the calls in flight
// finish. It closes l.
func (s *Server) Serve(ctx context.Context, l net.Listener, handler http.Handler) error {
	return web.Serve(ctx, l, handler, s.cfg.Timeout, s.reporter.Warnings())
}

// IsLoopback reports whether host, a name or address with an optional port,
// can only mean this machine. It resolves no names.
func IsLoopback(host string) bool { return access.IsLoopback(host) }
