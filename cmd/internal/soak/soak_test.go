package main

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"stillopen/schema"
)

// The short form is bounded by its count of calls, so a slow machine checks as much as a fast one.
func TestShortSoak(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "stillopen.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "stillopen/cmd/stillopen").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	r, err := soak(t.Context(), options{binary: binary, callers: 200, calls: 3, duration: time.Minute, seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	if err := r.verdict(); err != nil {
		t.Errorf("%v\n%s", err, r)
	}
	for _, f := range faults() {
		if r.counts["GitHub requests: "+f.kind] == 0 {
			t.Errorf("no answer was %s\n%s", f.kind, r)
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
