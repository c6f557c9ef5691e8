package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"stillopen/cmd/internal/launch"
)

const (
	clients = 32
	round   = 2 * time.Second
)

// serve loads each server for a round in turn, so that a busy moment on the
// machine does not fall on one of them alone.
func serve(b *testing.B, t *table) {
	const mostMiB = 36
	for _, c := range []struct {
		name          string
		rows, numbers int
		mostTimes     float64
	}{
		{"1 row, 4 numbers", 1, 4, 5},
		{"30 rows, 100 numbers", 30, 100, 10},
		{"100 rows, 100 numbers", 100, 100, unbounded},
	} {
		b.Run(c.name, func(b *testing.B) {
			up, err := newUpstream(b.Context(), c.rows, c.numbers)
			if err != nil {
				b.Fatal(err)
			}
			defer up.Close()
			load := func(command ...string) measurement {
				m, err := measure(b.Context(), up, command)
				if err != nil {
					b.Fatal(err)
				}
				return m
			}
			var cpu, memory comparison
			more := samples{}
			for b.Loop() {
				relay := load(os.Args[0], "-baseline", "relay", up.URL)
				ours := load(binary(b), "serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--graphql-url", up.URL, "--rate", "0")
				empty := load(os.Args[0], "-baseline", "empty", up.URL)
				cpu.add(ours.cpuMS, relay.cpuMS)
				memory.add(ours.peakMiB, relay.peakMiB)
				more.add("empty-tool-×relay", empty.cpuMS/relay.cpuMS)
				more.add("allocs/call", ours.allocations)
				more.add("calls/s", ours.perSecond)
				more.add("connections", ours.connections)
			}
			more.report(b)
			t.section("The server's CPU for a call", "Bare relay", "%.2f ms").addRatio(c.name, cpu, c.mostTimes)
			t.section(fmt.Sprintf("Its peak memory with %d clients", clients), "Bare relay", "%.1f MiB").addAmount(c.name, memory, mostMiB)
		})
	}
}

type measurement struct {
	cpuMS, allocations float64 // for each call
	perSecond          float64
	peakMiB            float64
	connections        float64 // opened to upstream, warm-up included
}

// measure starts a server, warms it up, and loads it for one round.
func measure(ctx context.Context, up *upstream, command []string) (m measurement, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*round+time.Minute)
	defer cancel()
	call, err := launch.NewCall(up.request, *revisionFlag)
	if err != nil {
		return m, err
	}
	server, err := launch.Start(ctx, []string{"GH_TOKEN=bench-token", queryVariable + "=" + up.query}, command[0], command[1:]...)
	if err != nil {
		return m, err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	defer client.CloseIdleConnections()

	up.connections.Store(0)
	if _, err := load(ctx, client, server.URL, call, round/4); err != nil {
		return m, err
	}
	before, err := server.Usage(ctx)
	if err != nil {
		return m, err
	}
	began := time.Now()
	calls, err := load(ctx, client, server.URL, call, round)
	took := time.Since(began)
	if err != nil {
		return m, err
	}
	after, err := server.Usage(ctx)
	return measurement{
		cpuMS:       1000 * (after.CPUSeconds - before.CPUSeconds) / calls,
		allocations: (after.Allocations - before.Allocations) / calls,
		perSecond:   calls / took.Seconds(),
		peakMiB:     after.PeakMiB,
		connections: float64(up.connections.Load()),
	}, err
}

// load calls from every client for a time, and counts the calls. A failed
// call is cheap, so one fails the benchmark.
func load(ctx context.Context, client *http.Client, url string, call *launch.Call, duration time.Duration) (float64, error) {
	var calls atomic.Int64
	var group errgroup.Group
	end := time.Now().Add(duration)
	for range clients {
		group.Go(func() error {
			for reply := new(bytes.Buffer); time.Now().Before(end); calls.Add(1) {
				if err := call.Send(ctx, client, url, reply); err != nil {
					return err
				}
				if !bytes.Contains(reply.Bytes(), []byte(`"headRefOid"`)) {
					return fmt.Errorf("no rows in %s", reply)
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return float64(calls.Load()), err
}
