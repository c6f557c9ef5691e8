// Package bench measures a stillopen binary as whole processes, beside
// baselines that take turns with it, all on loopback. Run it with make bench.
package bench

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var (
	binaryFlag   = flag.String("binary", "../../../.build/stillopen", "the binary to measure")
	revisionFlag = flag.String("revision", "2025-11-25", "the MCP revision that clients speak")
	baselineFlag = flag.String("baseline", "", "be this baseline, relay or empty, for the upstream URL that follows")
)

func TestMain(m *testing.M) {
	flag.Parse()
	if *baselineFlag == "" {
		os.Exit(m.Run())
	}
	if err := serveBaseline(*baselineFlag, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func binary(b *testing.B) string {
	b.Helper()
	path, err := filepath.Abs(*binaryFlag)
	if err != nil {
		b.Fatal(err)
	}
	return path
}

// samples holds each round's value of some figures, by unit.
type samples map[string][]float64

func (s samples) add(unit string, value float64) { s[unit] = append(s[unit], value) }

// report gives the median of each figure.
func (s samples) report(b *testing.B) {
	b.ReportMetric(0, "ns/op") // which would be the time of a whole round
	for unit, values := range s {
		b.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
	}
}
