// Package bench measures a stillopen binary as whole processes, beside
// baselines that take turns with it, all on loopback. Run it with make bench.
package bench

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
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

// BenchmarkBounds measures each speed that the manual states, and ends with a
// table of them. A figure outside its bound is marked and fails nothing, since a
// busy machine can cause that. Work that is not done properly does fail.
//
// Each iteration is one round of a case, so -benchtime 3x gives three rounds.
func BenchmarkBounds(b *testing.B) {
	t := new(table)
	b.Run("serve", func(b *testing.B) { serve(b, t) })
	b.Run("idle", func(b *testing.B) { idleHook(b, t) })
	b.Run("briefing", func(b *testing.B) { briefing(b, t) })
	b.Run("stranded", func(b *testing.B) { audit(b, t) })
	fmt.Println(t)
}

func binary(b *testing.B) string {
	b.Helper()
	path, err := filepath.Abs(*binaryFlag)
	if err != nil {
		b.Fatal(err)
	}
	return path
}
