package main

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
)

func faultLimits() limits {
	l := limits{countVerdicts: atLeast(1), countWrong: none(), countCrossed: none(), countGoroutines: none(), countPeakMiB: under(150)}
	for _, f := range faults() {
		l[countRequests+": "+f.kind] = atLeast(1)
	}
	return l
}

// soakWithFaults runs many callers, each with a token and a repository of its
// own, against a GitHub that misbehaves.
func soakWithFaults(ctx context.Context, o options, counts *tally) (err error) {
	world := newWorld(o, counts)
	server, err := start(ctx, o, counts, world, "--auth", "github", "--timeout", "2s")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.stop(ctx)) }()
	var atRest float64
	for range 5 { // gathering the metrics takes a few goroutines, and not always as many
		before, _ := server.Usage(ctx) // a failure will show in the readings after the load
		atRest = max(atRest, before.Goroutines)
	}

	end := time.Now().Add(o.duration)
	var callers errgroup.Group
	for _, t := range world.tenants {
		callers.Go(func() (err error) {
			for err == nil && time.Now().Before(end) {
				err = t.call(ctx, server)
			}
			return err
		})
	}
	if err := callers.Wait(); err != nil {
		return err
	}

	// Idle connections rightly have goroutines. With those closed, none should be left.
	for tries := 1; ; tries++ {
		server.client.CloseIdleConnections()
		server.github.CloseClientConnections()
		time.Sleep(25 * time.Millisecond)
		after, err := server.Usage(ctx)
		if left := int(after.Goroutines - atRest); err != nil || left <= 0 || tries == 200 {
			counts.add(countGoroutines, max(0, left))
			return err
		}
	}
}
