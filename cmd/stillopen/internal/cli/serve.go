package cli

import (
	"context"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/mcp"
)

type serveCmd struct {
	config.Flags
	config.AccessFlags
}

func (*serveCmd) Help() string {
	return `Examples:

	stillopen serve --demo
	GH_TOKEN=... stillopen serve --repo OWNER/NAME
	stillopen serve --listen :8080 --auth key --key-file keys --allow-repo 'OWNER/*'`
}

func (c *serveCmd) Run(ctx context.Context, sys System) error {
	return runServer(ctx, c.Flags, sys, c.serve)
}

func (c *serveCmd) serve(ctx context.Context, s *serverSession) error {
	access, err := s.Access(c.AccessFlags)
	if err != nil {
		return err
	}
	server, admission, err := build(ctx, s, access)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, "--listen", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	admission.AnyHost = len(admission.Hosts) == 0 && !mcp.IsLoopback(listener.Addr().String())
	started := s.log.Info().Str("url", "http://"+listener.Addr().String()+"/mcp")

	// Metrics stay up while calls drain.
	metricsCtx, stopMetrics := context.WithCancel(context.WithoutCancel(ctx))
	defer stopMetrics()
	group, ctx := errgroup.WithContext(ctx)
	if c.MetricsListen != "" {
		metrics, err := listen(ctx, "--metrics-listen", c.MetricsListen)
		if err != nil {
			return err
		}
		started.Str("metrics_url", "http://"+metrics.Addr().String()+"/metrics")
		group.Go(func() error { return server.Serve(metricsCtx, metrics, server.MetricsHandler()) })
	}
	group.Go(func() error {
		defer stopMetrics()
		return server.Serve(ctx, listener, server.Handler(admission))
	})
	started.Str("auth", string(access.Mode)).Str("version", s.sys.version()).Msg("serving")
	<-ctx.Done()
	s.log.Info().Msg("draining; a second signal ends the calls in flight")
	return s.ended(group.Wait())
}

// build returns the tool, and who may reach it.
func build(ctx context.Context, s *serverSession, access *config.Access) (_ *mcp.Server, admission mcp.HTTPConfig, _ error) {
	if err := s.openSource(); err != nil {
		return nil, admission, err
	}
	repo, err := s.NamedRepo()
	if err != nil {
		return nil, admission, err
	}
	if err := access.RefuseNothingToServe(repo); err != nil {
		return nil, admission, err
	}
	auth, reload, err := config.OpenGate(ctx, s.Settings, access, s.log)
	if err != nil {
		return nil, admission, err
	}
	if reload != nil {
		reloadOnHangup(ctx, reload, s.log)
	}
	return s.tool(repo, access.Limits), mcp.HTTPConfig{Auth: auth, Hosts: access.Hosts, Origins: access.Origins}, nil
}

// reloadOnHangup reads the keys again on each SIGHUP, until ctx ends.
func reloadOnHangup(ctx context.Context, reload func() error, log zerolog.Logger) {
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
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, config.Faultf(flag, "%w; give a free HOST:PORT", err)
	}
	return listener, nil
}
