package claims_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/claims"
)

var (
	otherPassages = flag.String("passages", "", "a `file` of labelled passages for TestOtherPassages to score")
	showErrors    = flag.Bool("errors", false, "log each miss and false alarm, except in the held-out and unseen passages")
)

// A passage is a line of a .jsonl file: a text, and the numbers that have each
// label. Those in testdata are model-written and model-labelled, so they guard
// against a step back, but say little about how well real reports are read.
type passage struct {
	Text  string
	Plain bool // it leaves no room for doubt

	Open, Merged, Green, Approved, Ready, Pushed []int
	NoConflicts                                  []int `json:"no-conflicts"`
	Ended, Closed, Neither, Numbers              []int
}

// labelled returns the numbers of which the passage makes a claim.
func (p passage) labelled(claim claims.Predicate) []int {
	return [...][]int{p.Open, p.Merged, p.Green, p.Approved, p.NoConflicts, p.Ready, p.Pushed}[claim]
}

func (p passage) endings() []int { return slices.Concat(p.Ended, p.Merged, p.Closed) }

func (p passage) numbers() []int {
	all := slices.Concat(p.Open, p.endings(), p.Green, p.Approved, p.NoConflicts, p.Ready, p.Pushed, p.Neither, p.Numbers)
	slices.Sort(all)
	return slices.Compact(all)
}

// isHeldOut picks the third of the passages that nobody reads while writing
// cues. No test prints them, so that their score stays a fair one. It is less
// than fair for "open" and "merged": the first cues for these were written to fit
// all of claims.jsonl and reports.jsonl.
func (p passage) isHeldOut() bool { return sha256.Sum256([]byte(p.Text))[0]%3 == 0 }

func load(t testing.TB, name string) []passage {
	t.Helper()
	file, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var all []passage
	for line := range strings.Lines(strings.TrimSpace(string(file))) {
		var p passage
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all = append(all, p)
	}
	return all
}

type score struct{ found, labelled, alarms int }

func (s score) String() string {
	return fmt.Sprintf("found %d of %d, %d false alarms", s.found, s.labelled, s.alarms)
}

// A kind is a claim to score, or else "ended": that the text says or hints so.
type kind struct {
	name     string
	labelled func(passage) []int
	isFound  func(claims.Mention) bool
}

func kinds() []kind {
	var all []kind
	for claim := range (^claims.Set(0)).All() {
		all = append(all, kind{
			name:     claim.String(),
			labelled: func(p passage) []int { return p.labelled(claim) },
			isFound:  func(m claims.Mention) bool { return m.Claims.Has(claim) },
		})
	}
	return append(all, kind{"ended", passage.endings, func(m claims.Mention) bool { return m.SaidEnded }})
}

// scores scores each kind that some passage is labelled with. As in scan, a
// number that may be another repository's is passed over.
func scores(t *testing.T, passages []passage, mayShow func(passage) bool) map[string]score {
	all := map[string]score{}
	for _, k := range kinds() {
		if !slices.ContainsFunc(passages, func(p passage) bool { return len(k.labelled(p)) > 0 }) {
			continue
		}
		var s score
		for _, p := range passages {
			mentions := read(t, p.Text).Mentions
			for _, n := range p.numbers() {
				isLabelled := slices.Contains(k.labelled(p), n)
				isFound := slices.ContainsFunc(mentions, func(m claims.Mention) bool {
					isOurs := (m.Repo.IsZero() || m.Repo == home) && !m.Elsewhere(home)
					return m.Number == n && isOurs && k.isFound(m)
				})
				s.add(isLabelled, isFound)
				if isLabelled != isFound && *showErrors && mayShow(p) {
					t.Logf("%s #%d is %t in %q", k.name, n, isFound, p.Text)
				}
			}
		}
		all[k.name] = s
		t.Logf("%-12s %s, in %d passages", k.name, s, len(passages))
	}
	return all
}

func (s *score) add(isLabelled, isFound bool) {
	if isLabelled {
		s.labelled++
	}
	if isFound && isLabelled {
		s.found++
	}
	if isFound && !isLabelled {
		s.alarms++
	}
}

// TestPassages logs the scores, and fails if one falls.
func TestPassages(t *testing.T) {
	type bar struct{ found, alarms int }
	for _, test := range []struct {
		file, part string
		bars       map[string]bar
	}{
		{"claims", "tuned", map[string]bar{"open": {95, 0}, "ended": {80, 3}}},
		{"claims", "held-out", map[string]bar{"open": {27, 1}, "ended": {34, 2}}},
		{"reports", "tuned", map[string]bar{"open": {37, 0}, "merged": {48, 0}, "ended": {66, 18}}},
		{"reports", "held-out", map[string]bar{"open": {35, 1}, "merged": {26, 0}, "ended": {38, 16}}},
		{"ready", "tuned", map[string]bar{"green": {25, 0}, "approved": {15, 0}, "no-conflicts": {12, 0}, "ready": {13, 0}}},
		{"ready", "held-out", map[string]bar{"green": {12, 0}, "approved": {6, 0}, "no-conflicts": {3, 0}, "ready": {6, 0}}},
		{"near-misses", "all", map[string]bar{"open": {97, 0}, "merged": {56, 0}, "green": {11, 0}, "approved": {11, 1}, "ended": {115, 32}}},
		{"unseen", "all", map[string]bar{
			"open": {132, 0}, "merged": {64, 0}, "green": {43, 1}, "approved": {36, 0},
			"no-conflicts": {33, 0}, "ready": {28, 0}, "pushed": {34, 0},
		}},
	} {
		t.Run(test.file+"/"+test.part, func(t *testing.T) {
			passages := slices.DeleteFunc(load(t, "testdata/"+test.file+".jsonl"), func(p passage) bool {
				return test.part != "all" && p.isHeldOut() != (test.part == "held-out")
			})
			mayShow := test.part != "held-out" && test.file != "unseen" // no cue may be written to fit these
			got := scores(t, passages, func(passage) bool { return mayShow })
			for name, bar := range test.bars {
				if got[name].found < bar.found || got[name].alarms > bar.alarms {
					t.Errorf("%s: %s; want at least %d found and at most %d false alarms", name, got[name], bar.found, bar.alarms)
				}
			}
		})
	}
}

func TestPlainPassagesAreReadRight(t *testing.T) {
	plain := slices.DeleteFunc(load(t, "testdata/claims.jsonl"), func(p passage) bool { return !p.Plain })
	for name, s := range scores(t, plain, func(p passage) bool { return !p.isHeldOut() }) {
		if s.found < s.labelled || s.alarms > 0 {
			t.Errorf("%s: %s", name, s)
		}
	}
}

// TestOtherPassages scores a file of the same form as those in testdata:
//
//	go test ./cmd/stillopen/internal/claims -v -run OtherPassages -passages "$PWD/fresh.jsonl"
func TestOtherPassages(t *testing.T) {
	if *otherPassages == "" {
		t.Skip("no -passages")
	}
	if len(scores(t, load(t, *otherPassages), func(passage) bool { return true })) == 0 {
		t.Error("no passage has a label")
	}
}
