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
	"stillopen/mcp/access"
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

func (c *serveCmd) serve(ctx context.Context, s *serverRun) error {
	policy, err := s.Access(c.AccessFlags)
	if err != nil {
		return err
	}
	server, admission, err := build(ctx, s, policy)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, "--listen", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	admission.AnyHost = len(admission.Hosts) == 0 && !access.IsLoopback(listener.Addr().String())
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
	started.Str("auth", string(policy.Mode)).Str("version", s.sys.version()).Msg("serving")
	<-ctx.Done()
	s.log.Info().Msg("draining; a second signal ends the calls in flight")
	return s.ended(group.Wait())
}

// build returns the tool, and who may reach it.
func build(ctx context.Context, s *serverRun, policy *config.Access) (_ *mcp.Server, admission mcp.HTTPConfig, _ error) {
	if err := s.openSource(); err != nil {
		return nil, admission, err
	}
	repo, err := s.NamedRepo()
	if err != nil {
		return nil, admission, err
	}
	if err := policy.RefuseNothingToServe(repo); err != nil {
		return nil, admission, err
	}
	gate, keys, err := config.OpenGate(ctx, s.Settings, policy, s.log)
	if err != nil {
		return nil, admission, err
	}
	if keys != nil {
		reloadOnHangup(ctx, keys, s.log)
	}
	return s.tool(repo, policy.Limits), mcp.HTTPConfig{Gate: gate, Hosts: policy.Hosts, Origins: policy.Origins}, nil
}

// reloadOnHangup reads the keys again on each SIGHUP, until ctx ends.
func reloadOnHangup(ctx context.Context, keys *access.KeyFile, log zerolog.Logger) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP) // never stopped: one during the drain must not end the process
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-hangups:
			}
			switch count, err := keys.Reload(); {
			case err != nil:
				log.Error().Err(err).Msg("the key file is bad; the old keys stay")
			case count == 0:
				log.Warn().Msg("the key file has no keys; every key is revoked")
			default:
				log.Info().Int("keys", count).Msg("keys reloaded")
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
