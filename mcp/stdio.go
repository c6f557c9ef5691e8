package mcp

import (
	"context"
	"io"

	"stillopen/mcp/access"
	"stillopen/mcp/internal/stdio"
)

const (
	maxUnanswered = 500 // requests that stdio reads ahead
	maxRunning    = 50  // calls: as many as a github.Client sends at once, so none waits in its queue
)

// ServeStdio serves one client that writes to in and reads from out. When in
// or ctx ends, it answers the requests that it has read, and returns.
//
// It stops reading while 500 requests, or 16 MiB of them, are unanswered. Calls
// take turns, and each one's deadline starts with its turn, so none fails for
// the rest.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	readAhead := maxUnanswered
	if s.cfg.Replaying {
		readAhead = 1 // a cassette answers at once, and its sequences must follow the order of the lines
	}
	server := s.sdkServer(s.cfg.Portable)
	server.AddReceivingMiddleware(stdio.TakeTurns(maxRunning))
	session := access.WithCaller(context.WithoutCancel(ctx), access.Everyone())
	return server.Run(session, stdio.Transport(in, out, readAhead, ctx.Done()))
}
