package main

import (
	"strings"
	"testing"

	"stillopen/schema"
)

func TestEachLimitCanFailASoak(t *testing.T) {
	for _, tc := range []struct {
		limits limits
		bad    map[string]int
	}{
		{faultLimits(), map[string]int{
			countVerdicts: 0, countWrong: 1, countCrossed: 1, countGoroutines: 1, countPeakMiB: 150,
			"GitHub requests: dropped": 0, "GitHub requests: hung": 0, "GitHub requests: rate-limited": 0, "GitHub requests: corrupted": 0,
		}},
		{overloadLimits(), map[string]int{
			countVerdicts: 0, countWrong: 1, countPeakMiB: 150, countCapacity: 84, countQuietFailed: 1, countAbandoned: 1, "greedy calls: rate-limited": 0,
		}},
		{burstLimits(), map[string]int{countPeakMiB: 300, "calls: ok": 49}},
	} {
		for name, figure := range tc.bad {
			counts := newTally(tc.limits)
			for name, l := range tc.limits {
				counts.add(name, l.least)
			}
			if err := counts.verdict(); err != nil {
				t.Fatal(err)
			}
			counts.counts[name] = figure
			if err := counts.verdict(); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
				t.Errorf("with %d %s: %v", figure, name, err)
			}
		}
	}
}

func TestTheSoakNoticesAWrongVerdict(t *testing.T) {
	truth := map[int]string{1: "OPEN", 2: "MERGED"}
	doubt := func(n int, r schema.Reason) []schema.Unverifiable {
		return []schema.Unverifiable{{Number: n, Reason: r}}
	}
	for name, tc := range map[string]struct {
		asked     int
		belief    schema.Belief
		corrupted bool
		wrong     int
	}{
		"right":                  {1, schema.Belief{StillOpen: []int{1}}, false, 0},
		"rightly not found":      {3, schema.Belief{Unverifiable: doubt(3, schema.NotFound)}, false, 0},
		"doubt with a cause":     {1, schema.Belief{Unverifiable: doubt(1, schema.Unresolved)}, true, 0},
		"doubt with none":        {1, schema.Belief{Unverifiable: doubt(1, schema.Unresolved)}, false, 1},
		"wrongly not found":      {1, schema.Belief{Unverifiable: doubt(1, schema.NotFound)}, true, 1},
		"stale":                  {2, schema.Belief{StillOpen: []int{2}}, true, 1},
		"closed, not merged":     {2, schema.Belief{Falsified: []schema.Falsified{{Number: 2, State: "CLOSED"}}}, true, 1},
		"twice":                  {1, schema.Belief{StillOpen: []int{1, 1}}, false, 1},
		"another number instead": {2, schema.Belief{StillOpen: []int{1}}, false, 2},
	} {
		if got := wrongVerdicts([]int{tc.asked}, &tc.belief, truth, tc.corrupted); got != tc.wrong {
			t.Errorf("%s: %d wrong", name, got)
		}
	}
}
