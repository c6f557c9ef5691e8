package main

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A longList is an input of nearly 16 MiB.
type longList struct {
	start, unit, end string // unit is repeated, with %d counting up
	status           int    // that check must exit with: 1 once it has read the list, and 2 if it refuses it
}

// BenchmarkCheckInput runs the whole command on 16 MiB of each of the shapes that
// are hardest on it, and reports the process's CPU time and peak memory.
func BenchmarkCheckInput(b *testing.B) {
	var keys strings.Builder
	for i := 0; keys.Len() < 2<<20-100; i++ {
		fmt.Fprintf(&keys, `,"%x":""`, i)
	}
	wide := strings.Repeat(",", 19_999) + "\n"
	shapes := map[string]longList{
		"words":                   {"", "1,", "", 1},
		"lines":                   {"", "1\n", "", 1},
		"distinct words":          {"", "%d ", "", 2},
		"URLs":                    {"", "github.com/a/b/pull/1/%d ", "", 1},
		"one word":                {"", "A", "", 2},
		"one URL":                 {"https://github.com/", "/", "", 2},
		"line ends":               {"1", "\r", "", 1},
		"fence":                   {"```\r\n\x1b[m", "1,", "\r\n```", 1},
		"colour codes":            {"1", "\x1b[m", "", 1},
		"UTF-16":                  {"\xff\xfe", "1\x00,\x00", "", 1},
		"JSON numbers":            {"[", "1,", "1]", 1},
		"JSON objects":            {"", `{"number":1,"repo":"b"}`, "", 1},
		"JSON arrays":             {"1", "[[]]", "", 1},
		"JSON nesting":            {"", "[", "", 2},
		"JSON keys":               {`1 {"number":1`, `,"%d":0`, "}", 2},
		"JSON largest objects":    {"", `{"number":1` + keys.String() + "}", "", 1},
		"JSON largest owners":     {"", `{"number":1,"repo":{"owner":[` + strings.Repeat(`{"":0},`, 299_000) + "0]}}", "", 1},
		"JSON string":             {`["`, "a", `"]`, 2},
		"gh rows":                 {"", "1\t\t\topen\n", "", 1},
		"gh wide row":             {"1\ta\tb\topen", "\t", "a", 2},
		"CSV rows":                {"pr\n", "1\n", "", 1},
		"CSV names":               {"pr,repo\n", "1,%d\n", "", 2},
		"CSV widest rows":         {"pr" + wide, "1" + wide, "", 1},
		"CSV wide row":            {"pr,title\n1", ",", "", 2},
		"CSV wide over lines":     {"pr,title\n1", ",,,,,,,,\"\n\"", "", 2},
		"CSV wide header":         {"pr", ",", "\n1", 2},
		"CSV long cell":           {"\x1b[mpr,title\r\n1,\"github.com/", "/", `"`, 1},
		"TSV long stray cell":     {"```\r\n\x1b[mA\r\npr\ttitle\r\n1\t5\"", "A", "\r\n```", 1},
		"long stray header":       {"```\r\n\x1b[mpr\t5\"", "Ⱥ", "\r\n1\ta\r\n```", 1},
		"long stray title":        {"```\r\n\x1b[m5\"", "\xff", "\r\npr\ta\r\n1\ta\r\n```", 1},
		"gh long state":           {"\x1b[ma/b\t1\t", "\xff", "\r\n", 2},
		"CSV long name":           {"\x1b[mpr,repo\r\n1,", "\xff", "", 2},
		"TSV long cell of quotes": {"\x1b[mpr\ttitle\r\n1\t\"", `a""`, "\"\r\n", 1},
		"long title of quotes":    {"\x1b[m\"", `a""`, "\"\r\npr\n1", 1},
		"TSV rows":                {"pr\ttitle\n", "1\t\n", "", 1},
		"TSV stray quotes":        {"pr\ttitle\n", "1\t5\"\n", "", 1},
		"TSV long cell":           {"\x1b[mpr\ttitle\r\n1\t", "a", "", 1},
		"long title":              {"\x1b[m", "A", "\r\npr\n1", 1},
		"long header":             {"\x1b[mpr,", "A", "\r\n1,a", 1},
		"title lines":             {"", strings.Repeat("A ", 90_000) + "\n", "pr\n1", 1},
	}
	scenario := filepath.Join(b.TempDir(), "scenario.yaml")
	if err := os.WriteFile(scenario, []byte("a/b: [{number: 1, state: merged}]"), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		b.Run(name, func(b *testing.B) {
			list := shapes[name].file(b)
			var peakKiB int64
			var cpu time.Duration
			for b.Loop() {
				if _, err := list.Seek(0, 0); err != nil {
					b.Fatal(err)
				}
				check := exec.CommandContext(b.Context(), "stillopen", "check", "--scenario", scenario, "-")
				check.Env = []string{}
				check.Stdin = list
				if out, err := check.CombinedOutput(); check.ProcessState.ExitCode() != shapes[name].status {
					b.Fatalf("%v: %.300s", err, out)
				}
				cpu += check.ProcessState.UserTime() + check.ProcessState.SystemTime()
				peakKiB = max(peakKiB, int64(check.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // it is 32 bits on some processors
			}
			b.ReportMetric(cpu.Seconds()/float64(b.N), "CPU-s/op")
			b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
			if peakKiB >= 250<<10 {
				b.Errorf("it took %d MiB, and must stay under 250", peakKiB>>10)
			}
		})
	}
}

// file writes the list to disk. Held in memory it would spoil the figures, since
// Linux counts a parent's peak towards that of a process which it starts.
func (l longList) file(b *testing.B) *os.File {
	f, err := os.Create(filepath.Join(b.TempDir(), "list"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { f.Close() })
	w := bufio.NewWriter(f)
	size, _ := w.WriteString(l.start) // Flush reports any error
	for i := 1; size+len(l.unit)+32 < 16<<20; i++ {
		unit := l.unit
		if strings.Contains(unit, "%d") {
			unit = fmt.Sprintf(unit, i)
		}
		_, _ = w.WriteString(unit)
		size += len(unit)
	}
	_, err = w.WriteString(l.end)
	if err := errors.Join(err, w.Flush()); err != nil {
		b.Fatal(err)
	}
	return f
}
