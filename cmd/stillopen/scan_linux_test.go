package main

import (
	"fmt"
	"maps"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/github/githubtest"
)

// BenchmarkScan runs the whole command on 4 MiB of each of the shapes that are
// hardest on it, and reports the process's CPU time and peak memory.
func BenchmarkScan(b *testing.B) {
	g := githubtest.New()
	g.Put("acme/board", githubtest.PullRequest{Number: 1, State: "MERGED"})
	server := httptest.NewServer(g)
	defer server.Close()

	shapes := map[string][2]string{ // a start, and what is repeated, with %d counting up
		"report":             {"", "## Open PRs\n\n- [#1](https://github.com/acme/board/pull/1) is ready to merge, with `CI` green.\n\n"},
		"one number":         {"", "#1 "},
		"plural":             {"PRs ", "1,"},
		"stale lines":        {"Open:\n", "#1\n"},
		"numbers":            {"", "#%d "},
		"ended numbers":      {"## Merged\n", "#%d "},
		"repositories":       {"## Merged\n", "a/%d#%[1]d "},
		"definitions":        {"", "[%d]:/\n"},
		"cues":               {"", "open:"},
		"moods":              {"", "once "},
		"cues of one list":   {"", strings.Repeat("#1 ", 2000) + strings.Repeat("open,", 1000) + ".\n"},
		"wide table":         {strings.Repeat("|a b c d", 40) + "\n|-|\n", "|#1"},
		"nested lists":       {"", "- "},
		"nested quotes":      {"", "> "},
		"brackets":           {"", "["},
		"links":              {"", "[a]("},
		"parentheses":        {"", "#1 ("},
		"emphasis":           {"", "*a_ "},
		"code spans":         {"", "`a`` "},
		"backticks":          {"a ", "`"},
		"comments":           {"", "a <!--"},
		"comment lines":      {"", "<!---->\n"},
		"tags":               {"", `<a href="`},
		"quotation marks":    {"", "“a "},
		"one word":           {"", "a/"},
		"one URL":            {"https://github.com/", "a/"},
		"fillers":            {"", "is "},
		"fields":             {"", "CI:✅ CI: "},
		"asides":             {"", "#1 (green) "},
		"sentences":          {"", "a. "},
		"named repositories": {"# a/a a/b a/c a/d a/e a/f a/g\n", "a/%d #1. "},
		"objects":            {"", `{"a"`},
		"deep list":          {strings.Repeat("- ", 2000) + "a", "\n"},
		"short rows":         {strings.Repeat("|a", 2000) + "\n|-|\n", "|a\n"},
		"line ends":          {"", "\n"},
	}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		b.Run(name, func(b *testing.B) {
			text, peakKiB, cpu := fill(shapes[name][0], shapes[name][1]), int64(0), time.Duration(0)
			for b.Loop() {
				scan := exec.CommandContext(b.Context(), "stillopen", "scan", "--merged-after", "2000-01-01", "-")
				scan.Env = []string{"GITHUB_GRAPHQL_URL=" + server.URL + "/graphql", "GH_TOKEN=token", "GH_REPO=acme/board"}
				scan.Stdin = strings.NewReader(text)
				if err := scan.Run(); !slices.Contains([]int{0, 1, 3}, scan.ProcessState.ExitCode()) {
					b.Fatal(err)
				}
				cpu += scan.ProcessState.UserTime() + scan.ProcessState.SystemTime()
				peakKiB = max(peakKiB, int64(scan.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // it is 32 bits on some processors
			}
			b.ReportMetric(cpu.Seconds()/float64(b.N), "CPU-s/op")
			b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
		})
	}
}

// fill returns a text that ends in a reference, of nearly 4 MiB or else of nearly as many mentions as are allowed.
func fill(start, unit string) string {
	text := []byte(start)
	mentions := strings.Count(unit, "#") + strings.Count(unit, "1,")
	for i := 1; len(text)+len(unit)+32 < 4<<20 && i*mentions < claims.MaxMentions; i++ {
		if strings.Contains(unit, "%d") {
			text = fmt.Appendf(text, unit, i)
		} else {
			text = append(text, unit...)
		}
	}
	return string(text) + " #1"
}
