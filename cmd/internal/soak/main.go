// Soak runs many callers, each with a token and a repository of its own,
// against a stillopen binary whose GitHub is a fake that misbehaves. It checks
// every verdict against the fake's truth. Everything stays on loopback.
//
//	go run ./cmd/internal/soak [-for 1m] [-callers 200] [-seed 1] BINARY
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"stillopen/cmd/internal/launch"
)

const maxPeakMiB = 150

type options struct {
	binary   string
	callers  int
	calls    int           // at most, for each caller
	duration time.Duration // after which no call is begun
	seed     uint64
}

func main() {
	o := options{calls: 100_000}
	flag.DurationVar(&o.duration, "for", time.Minute, "how long to call")
	flag.IntVar(&o.callers, "callers", 200, "concurrent callers")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the calls and the faults")
	flag.Parse()
	if o.binary = flag.Arg(0); flag.NArg() != 1 {
		log.Fatal("usage: soak [flags] BINARY")
	}
	r, err := soak(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(r)
	if err := r.verdict(); err != nil {
		log.Fatal(err)
	}
}

// A report is what a soak counted.
type report struct {
	counts         map[string]int
	goroutinesLeft int
	peakMiB        float64
}

func soak(ctx context.Context, o options) (_ *report, err error) {
	ctx, cancel := context.WithTimeout(ctx, o.duration+time.Minute)
	defer cancel()
	world := newWorld(o.callers, o.seed)
	upstream := httptest.NewServer(world)
	defer upstream.Close()
	server, err := launch.Start(ctx, io.Discard, nil, o.binary, "serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0",
		"--graphql-url", upstream.URL, "--auth", "github", "--rate", "0", "--timeout", "2s")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	before, err := server.Usage(ctx)
	if err != nil {
		return nil, err
	}

	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: o.callers}}
	end, errs := time.Now().Add(o.duration), make([]error, o.callers)
	var callers sync.WaitGroup
	for i, t := range world.tenants {
		callers.Go(func() {
			for n := 0; n < o.calls && time.Now().Before(end) && errs[i] == nil; n++ {
				errs[i] = t.call(ctx, client, server.URL)
			}
		})
	}
	callers.Wait()
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	// Idle connections rightly have goroutines. With those closed, none should be left.
	after := launch.Usage{Goroutines: before.Goroutines + 1}
	for tries := 0; after.Goroutines > before.Goroutines && tries < 200; tries++ {
		client.CloseIdleConnections()
		upstream.CloseClientConnections()
		time.Sleep(25 * time.Millisecond)
		if after, err = server.Usage(ctx); err != nil {
			return nil, err
		}
	}
	return &report{world.tally.snapshot(), max(0, int(after.Goroutines-before.Goroutines)), after.PeakMiB}, nil
}

func (r *report) verdict() error {
	switch {
	case r.counts[countVerdicts] == 0:
		return errors.New("no verdict was checked")
	case r.counts[countWrong]+r.counts[countCrossed]+r.goroutinesLeft > 0:
		return errors.New("wrong verdicts, crossed tokens and goroutines left over must all be 0")
	case r.peakMiB >= maxPeakMiB:
		return fmt.Errorf("peak memory must be under %d MiB", maxPeakMiB)
	}
	return nil
}

func (r *report) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.counts)) {
		fmt.Fprintf(&b, "%-34s %d\n", name, r.counts[name])
	}
	fmt.Fprintf(&b, "%-34s %d\n%-34s %.0f MiB\n", "goroutines left over", r.goroutinesLeft, "peak memory", r.peakMiB)
	return b.String()
}
