package refs_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/refs"
)

func TestAPieceOfInputIsReadUpToItsLimit(t *testing.T) {
	padded := func(start, end string) func(int) string {
		return func(size int) string { return start + strings.Repeat("a", size-len(start)-len(end)) + end }
	}
	table := func(delimiter string) func(int) string {
		return func(cells int) string {
			rest := strings.Repeat(delimiter+"a", cells-1) + "\n"
			return "pr" + rest + "7" + rest + "7" + rest
		}
	}
	for _, c := range []struct {
		input func(size int) string
		limit int
		says  string
	}{
		{padded(pull+"7/", ""), 64 << 10, "word of over 64 KiB"},
		{padded(`{"number":7,"body":"`, `"}`), 2 << 20, "JSON item of over 2 MiB"},
		{table(","), 20_000, "over 20,000 cells"},
		{table(";"), 20_000, "over 20,000 cells"},
		{table("\t"), 20_000, "over 20,000 cells"},
		{func(cells int) string { return "7\ta\tb\topen" + strings.Repeat("\ta", cells-4) }, 20_000, "over 20,000 cells"},
	} {
		if got, err := read(c.input(c.limit)); len(got) != 1 {
			t.Errorf("%.40q at the limit: got %v, %v", c.input(c.limit), got, err)
		}
		if _, err := read(c.input(c.limit + 1)); !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%.40q: got %v, want %s", c.input(c.limit+1), err, c.says)
		}
	}
}

func TestCellsAreCountedAsTheyAreQuoted(t *testing.T) {
	for _, input := range []string{
		"pr,body\n7,\"" + strings.Repeat(",", 100_000) + "\"\n",
		"pr\ttitle\n7\t5\" disk\n" + strings.Repeat("7\ta\n", 30_000),
	} {
		if got, err := read(input); len(got) != 1 {
			t.Errorf("%.40q: got %v, %v", input, got, err)
		}
	}
	for _, input := range []string{
		"pr,body\n7" + strings.Repeat(",\"\n\"", 20_000),
		"pr\ttitle\n7\t5\" disk" + strings.Repeat("\t", 20_000),
	} {
		if _, err := read(input); !strings.Contains(fmt.Sprint(err), "over 20,000 cells") {
			t.Errorf("%.40q: got %v", input, err)
		}
	}
}

func TestAListDoesNotGrowWithItsInput(t *testing.T) {
	const count = 100_000
	for _, input := range []string{
		numbered("%d ", count), "[" + numbered("%d,", count) + "7]", "pr,repo\n" + numbered("7,name%d\n", count), numbered("%d\ta\tb\topen\n", count),
	} {
		list := refs.NewList("github.com")
		before := liveBytes()
		if err := list.AddInput(strings.NewReader(input)); err != nil {
			t.Fatal(err)
		}
		if kept := liveBytes() - before; kept > len(input)+1<<20 {
			t.Errorf("%.40q: the list keeps %d bytes", input, kept)
		}
		runtime.KeepAlive(list)
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
