package claims_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/claims"
)

// A passage is a line of testdata/claims.jsonl. They are model-written and
// model-labelled, so they guard against a step back, but say little about how
// well real reports are read.
type passage struct {
	Text                 string
	Open, Ended, Neither []int
	Plain                bool // it leaves no room for doubt
}

func passages(t testing.TB) []passage {
	t.Helper()
	file, err := os.ReadFile("testdata/claims.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var all []passage
	for line := range strings.Lines(string(file)) {
		var p passage
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	return all
}

func TestPassages(t *testing.T) {
	var counts [3][3]int // by label, then by the last state found
	for _, p := range passages(t) {
		found := map[int]claims.State{}
		for _, m := range read(t, p.Text).Mentions {
			if m.State != claims.Neither {
				found[m.Number] = m.State
			}
		}
		for label, numbers := range [][]int{claims.Neither: p.Neither, claims.Open: p.Open, claims.Ended: p.Ended} {
			for _, n := range numbers {
				counts[label][found[n]]++
				if alarm := found[n] == claims.Open && !slices.Contains(p.Open, n); alarm || p.Plain && int(found[n]) != label {
					t.Errorf("#%d has the state %d, not %d, in %q", n, found[n], label, p.Text)
				}
			}
		}
	}
	percent := func(label, state claims.State) int {
		return 100 * counts[label][state] / (counts[label][0] + counts[label][1] + counts[label][2])
	}
	if open, lost, ended := percent(claims.Open, claims.Open), percent(claims.Open, claims.Ended), percent(claims.Ended, claims.Ended); open < 70 || lost > 3 || ended < 95 {
		t.Errorf("of the open, %d%% were found and %d%% taken for ended; of the ended, %d%% were found", open, lost, ended)
	}
}
