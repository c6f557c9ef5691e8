package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
)

// The names of the figures that are counted in one place and limited in another.
const (
	countRequests    = "GitHub requests"
	countVerdicts    = "verdicts checked"
	countWrong       = "wrong verdicts"
	countCrossed     = "tokens crossed"
	countGoroutines  = "goroutines left over"
	countPeakMiB     = "peak memory, MiB"
	countCapacity    = "share of capacity answered, %"
	countQuietFailed = "quiet callers' calls that failed"
	countAbandoned   = "requests abandoned at GitHub"
)

// limits holds, by name, the figures that decide whether a phase passes.
type limits map[string]limit

// A limit is the range that a figure must be in.
type limit struct {
	least, most int
	words       string
}

func none() limit         { return limit{0, 0, "0"} }
func atLeast(n int) limit { return limit{n, math.MaxInt, fmt.Sprint(n, " or more")} }
func under(n int) limit   { return limit{1, n - 1, fmt.Sprint("under ", n)} } // 0 would mean that nothing was measured

// A tally is what one phase counts, from many goroutines.
type tally struct {
	limits limits

	mu     sync.Mutex
	counts map[string]int
}

func newTally(l limits) *tally {
	t := &tally{limits: l, counts: map[string]int{}}
	for name := range l {
		t.counts[name] = 0 // so that the table shows it
	}
	return t
}

func (t *tally) add(name string, n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[name] += n
}

// verdict names each figure that is outside its limit. Like table, it is for a phase that has ended.
func (t *tally) verdict() (err error) {
	for name, l := range t.limits {
		if n := t.counts[name]; n < l.least || n > l.most {
			err = errors.Join(err, fmt.Errorf("%s: %d, and must be %s", name, n, l.words))
		}
	}
	return err
}

func (t *tally) table(title string) string {
	table := fmt.Appendf(nil, "| %s | Measured | Must be |\n|---|--:|--:|\n", title)
	for _, name := range slices.Sorted(maps.Keys(t.counts)) {
		table = fmt.Appendf(table, "| %s | %d | %s |\n", name, t.counts[name], t.limits[name].words)
	}
	return string(table)
}
