package mcp

import (
	"context"
	"net"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/mcp/access"
	"stillopen/mcp/internal/web"
)

// HTTPConfig says who may reach a server over HTTP.
type HTTPConfig struct {
	Gate access.Gate // tells callers apart; its zero value admits nobody

	// Hosts are the values of the Host header to allow besides loopback, each
	// NAME for any port or NAME:PORT. If AnyHost is set the header is not checked.
	Hosts   []string
	AnyHost bool

	// Origins are the web origins that may call, as browsers spell them. A
	// request with no Origin header is always allowed.
	Origins []string
}

// Handler returns the stateless HTTP transport: /mcp, /healthz, and whatever the gate publishes.
func (s *Server) Handler(cfg HTTPConfig) http.Handler {
	standard := s.sdkServer(s.cfg.Portable)
	portable := s.sdkServer(true)
	tool := web.Stateless(func(r *http.Request) *sdk.Server {
		if r.URL.Query().Get("schema") == "portable" {
			return portable
		}
		return standard
	})
	return &door{HTTPConfig: cfg, tool: web.OneMessage(tool), reporter: s.reporter}
}

// MetricsHandler serves GET /metrics for Prometheus, with no authentication.
// It belongs on a listener of its own.
func (s *Server) MetricsHandler() http.Handler { return s.reporter.Metrics() }

// Serve serves handler on l until ctx ends, and then lets the calls in flight
// finish. It closes l.
func (s *Server) Serve(ctx context.Context, l net.Listener, handler http.Handler) error {
	return web.Serve(ctx, l, handler, s.cfg.Timeout, s.reporter.Warnings())
}
