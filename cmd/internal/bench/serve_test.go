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

// BenchmarkServe loads each server for a round in turn, so that a busy moment on
// the machine does not fall on one of them alone.
func BenchmarkServe(b *testing.B) {
	for _, size := range []struct{ rows, numbers int }{{1, 4}, {30, 0}, {30, 100}, {100, 100}} {
		b.Run(fmt.Sprintf("%d rows, %d numbers", size.rows, size.numbers), func(b *testing.B) {
			up, err := newUpstream(b.Context(), size.rows, size.numbers)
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
			s := samples{}
			for b.Loop() {
				relay, empty := load(os.Args[0], "-baseline", "relay", up.URL), load(os.Args[0], "-baseline", "empty", up.URL)
				m := load(binary(b), "serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--graphql-url", up.URL, "--rate", "0")
				s.add("CPU-ms/call", m.cpuMS)
				s.add("×relay", m.cpuMS/relay.cpuMS)
				s.add("empty-×relay", empty.cpuMS/relay.cpuMS)
				s.add("allocs/call", m.allocations)
				s.add("calls/s", m.perSecond)
				s.add("peak-MiB", m.peakMiB)
				s.add("relay-peak-MiB", relay.peakMiB)
				s.add("connections", m.connections)
			}
			s.report(b)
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
