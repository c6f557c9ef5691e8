// Bench measures a stillopen binary beside two baselines on the same upstream
// bytes, and its start beside that of an empty program. It prints Markdown
// tables. Each server is a process of its own, and everything stays on loopback.
//
//	go run ./cmd/internal/bench [-for 2s] [-rounds 3] [-revision 2025-11-25] BINARY
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"time"
)

const clients = 32

type options struct {
	binary   string
	duration time.Duration
	rounds   int
	revision string
}

func main() {
	var o options
	flag.DurationVar(&o.duration, "for", 2*time.Second, "the length of one round")
	flag.IntVar(&o.rounds, "rounds", 3, "rounds; each figure is their median")
	flag.StringVar(&o.revision, "revision", "2025-11-25", "the MCP revision that clients speak")
	baseline := flag.String("baseline", "", "be this baseline, relay or empty, for the upstream URL that follows")
	flag.Parse()
	o.binary = flag.Arg(0)
	if flag.NArg() != 1 || o.rounds < 1 {
		log.Fatal("usage: bench [flags] BINARY")
	}
	var err error
	if *baseline != "" {
		err = serveBaseline(*baseline, flag.Arg(0))
	} else {
		err = run(context.Background(), o)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, o options) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d cores; MCP %s; %d clients; median of %d rounds of %s\n\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.revision, clients, o.rounds, o.duration)
	fmt.Println("| Case | Server | CPU ms a call | × relay | Allocations a call | Calls a second | Peak MiB | Upstream connections |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|")
	for _, size := range []struct{ rows, numbers int }{{1, 4}, {30, 0}, {30, 100}, {100, 100}} {
		if err := compare(ctx, o, self, size.rows, size.numbers); err != nil {
			return err
		}
	}
	fmt.Println()
	return compareStarts(ctx, o.binary)
}

// compare prints the rows of one case. The servers take turns, so that a busy
// moment on the machine does not fall on one of them alone.
func compare(ctx context.Context, o options, self string, rows, numbers int) error {
	up, err := newUpstream(ctx, rows, numbers)
	if err != nil {
		return err
	}
	defer up.Close()
	servers := []struct {
		name    string
		command []string
	}{
		{name: "relay", command: []string{self, "-baseline", "relay", up.URL}},
		{name: "empty", command: []string{self, "-baseline", "empty", up.URL}},
		{name: "stillopen", command: []string{
			o.binary, "serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--graphql-url", up.URL, "--rate", "0",
		}},
	}
	rounds := map[string][]measurement{}
	for range o.rounds {
		for _, s := range servers {
			m, err := measure(ctx, o, up, s.command)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			rounds[s.name] = append(rounds[s.name], m)
		}
	}
	relay := medians(rounds["relay"])
	for _, s := range servers {
		m := medians(rounds[s.name])
		fmt.Printf("| limit %d, %d numbers | %s | %.2f | %.1f | %.0f | %.0f | %.0f | %.0f |\n", rows, numbers, s.name,
			m.cpuMS, m.cpuMS/relay.cpuMS, m.allocations, m.perSecond, m.peakMiB, m.connections)
	}
	return nil
}

func medians(rounds []measurement) measurement {
	of := func(field func(measurement) float64) float64 {
		var values []float64
		for _, m := range rounds {
			values = append(values, field(m))
		}
		return median(values)
	}
	return measurement{
		cpuMS:       of(func(m measurement) float64 { return m.cpuMS }),
		allocations: of(func(m measurement) float64 { return m.allocations }),
		perSecond:   of(func(m measurement) float64 { return m.perSecond }),
		peakMiB:     of(func(m measurement) float64 { return m.peakMiB }),
		connections: of(func(m measurement) float64 { return m.connections }),
	}
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
