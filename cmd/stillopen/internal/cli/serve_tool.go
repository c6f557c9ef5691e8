package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/rs/zerolog"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/mcp"
	"stillopen/schema"
)

// A serverRun is an invocation of serve or stdio, which open their source themselves.
type serverRun struct {
	invocation
	logQueue *logQueue
}

// runServer gives serve its settings and its log, and flushes its log afterwards. The context
// ends on SIGTERM or SIGINT, and a second signal then ends the process at once.
func runServer(ctx context.Context, flags config.Flags, sys System, serve func(context.Context, *serverRun) error) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop)
	resolved, err := config.Resolve(flags, sys.Getenv, callTimeout, zerolog.InfoLevel)
	if err != nil {
		return err
	}
	log, queue := newServerLogger(sys, resolved.LogLevel)
	defer queue.flush()
	return serve(ctx, &serverRun{invocation{Settings: resolved, sys: sys, log: log, logNotes: true}, queue})
}

// ended logs the error that stopped a running server, if any. Printing it, as
// other commands do, would wait for a log that is stuck.
func (s *serverRun) ended(err error) error {
	if err == nil {
		return nil
	}
	s.log.Error().Err(err).Msg("stopped")
	return exitFailed
}

// tool returns the MCP server that both transports serve.
func (s *serverRun) tool(defaultRepo schema.Repo, limits config.Limits) *mcp.Server {
	return mcp.New(mcp.Config{
		Source: s.source.Answers, Replaying: s.source.Replaying, MadeUp: s.source.MadeUp, Host: s.Host, Timeout: s.Timeout,
		DefaultRepo: defaultRepo, Allowed: limits.Allowed, Rate: limits.Rate,
		Portable: s.Flags.PortableSchema, Version: s.sys.version(), Log: s.log, DroppedLogLines: s.logQueue.dropped.Load,
	})
}
