// Soak loads a stillopen binary in three phases, and prints a Markdown table for
// each. In the first its GitHub, a fake, misbehaves. In the second it is called
// at three times its capacity. Both check every verdict against the fake's
// truth. In the third GitHub's answers are huge. Everything stays on loopback.
//
//	go run ./cmd/internal/soak [-for 1m] [-seed 1] BINARY
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"time"
)

type options struct {
	binary   string
	duration time.Duration // after which no call is begun
	seed     uint64
}

func main() {
	var o options
	flag.DurationVar(&o.duration, "for", time.Minute, "how long to call in each of the first two phases")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the calls and the faults")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: soak [flags] BINARY")
	}
	o.binary = flag.Arg(0)
	for _, phase := range []struct {
		name   string
		run    func(context.Context, options, *tally) error
		limits limits
	}{
		{"With faults", soakWithFaults, faultLimits()},
		{"At 3 times capacity", soakWithOverload, overloadLimits()},
		{"With 50 huge answers at once", soakWithLargeAnswers, burstLimits()},
	} {
		counts := newTally(phase.limits)
		if err := phase.run(context.Background(), o, counts); err != nil {
			log.Fatal(err)
		}
		fmt.Println(counts.table(phase.name))
		if err := counts.verdict(); err != nil {
			log.Fatal(err)
		}
	}
}
