package cassettes

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"

	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

func staged(tb testing.TB, name, text string) *Scenario {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	write(tb, path, text)
	s, err := OpenScenario(path, "github.com")
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// testdata/scenario-1.yaml is frozen. Every later release must give the result
// in scenario-1.json for it, however an editor or git has saved it.
func TestScenarioFormat1(t *testing.T) {
	frozen, want := content("testdata/scenario-1.yaml"), new(schema.Result)
	if err := json.Unmarshal([]byte(content("testdata/scenario-1.json")), want); err != nil {
		t.Fatal(err)
	}
	crlf := strings.ReplaceAll(frozen, "\n", "\r\n")
	for name, text := range map[string]string{
		"as it is":             frozen,
		"with a BOM and CRLF":  "\uFEFF" + crlf,
		"with CR":              strings.ReplaceAll(frozen, "\n", "\r"),
		"in UTF-16LE":          must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
		"in UTF-16BE":          must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(frozen)),
		"between markers":      "---\n" + frozen + "...\n---\n",
		"with a directive":     "# A comment.\n\n%YAML 1.2\n---\n" + frozen,
		"with trailing blanks": strings.ReplaceAll(frozen, "\n", " \t\n\n"),
		"with no last LF":      strings.TrimSpace(frozen),
	} {
		t.Run(name, func(t *testing.T) {
			s := staged(t, "world.yaml", text)
			got := must(s.Ask(t.Context(), schema.Request{Repo: s.Repo(), State: schema.All, Limit: 100, BelievedOpen: []int{12, 13, 11, 20, 21, 1, 2, 3, 4, 99}}, "")).Result
			got.CheckedAt = ""
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
			for name, want := range map[string]string{
				"EMPTY": "0 rows", "absent": "repository-not-found", "unauthorized": "", "rate-limited": "",
				"repository-not-found": "", "forbidden": "", "too-heavy": "", "github-unavailable": "",
			} {
				req := request(1)
				if req.Repo.Name = name; want == "" {
					want = name
				}
				expect(t, s, req, want)
			}
		})
	}
}

func TestAScenarioListsByStateAndLimit(t *testing.T) {
	s := staged(t, "world.yaml", "acme/board: [{number: 2}, {number: 10}, {number: 3, state: merged}, {number: 4, state: closed}, {number: 1}]")
	for state, want := range map[schema.State][]int{schema.Open: {10, 2}, schema.Closed: {4}, schema.Merged: {3}, schema.All: {10, 4}} {
		req := request(2)
		req.State = state
		var got []int
		for _, p := range must(s.Ask(t.Context(), req, "")).Result.PullRequests {
			got = append(got, p.Number)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(state, diff)
		}
	}
}

func TestALiveResultPastesIn(t *testing.T) {
	req := request(100, 16129, 16130, 16133, 5)
	req.State = schema.All
	want := must(live(githubtest.New()).Ask(t.Context(), req, "")).Result
	world := map[string][]schema.PullRequest{"acme/board": want.PullRequests}
	indented := must(json.MarshalIndent(world, "", "\t"))
	var untyped any
	if err := json.Unmarshal(indented, &untyped); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"tabs.json":      "\uFEFF" + string(indented),
		"json-in.yaml":   string(indented),
		"rows.yaml":      "acme/board: " + string(must(json.Marshal(want.PullRequests))),
		"converted.yaml": string(must(yaml.Dump(untyped))),
	} {
		got := must(staged(t, name, text).Ask(t.Context(), req, "")).Result
		got.CheckedAt = want.CheckedAt
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestAScenarioIsReadAtEachCall(t *testing.T) {
	s := staged(t, "world.yaml", "acme/board: [{number: 1, state: closed}]")
	expect(t, s, request(1, 1), "0 rows, 1 CLOSED")

	written := must(os.Stat(s.path)).ModTime()
	write(t, s.path, "acme/board: [{number: 1, state: merged}]") // the same size
	if err := os.Chtimes(s.path, written, written); err != nil {
		t.Fatal(err)
	}
	var calls sync.WaitGroup
	for range 4 {
		calls.Go(func() { expect(t, s, request(1, 1), "0 rows, 1 MERGED") })
	}
	calls.Wait()

	write(t, s.path, "acme/board:\n- {numbr: 1}")
	for range 2 { // the last good content is never used
		_, err := s.Ask(t.Context(), request(1, 1), "")
		_, branchErr := s.Find(t.Context(), github.Query{Repo: s.Repo()})
		for _, err := range []error{err, branchErr} {
			if !strings.HasPrefix(fmt.Sprint(err), "internal: scenario "+s.path+": line 2: ") {
				t.Errorf("got %v", err)
			}
		}
	}
	if err := os.Remove(s.path); err != nil {
		t.Fatal(err)
	}
	expect(t, s, request(1, 1), "internal")

	write(t, s.path, "acme/other: []\nacme/board: [{number: 1}]")
	if expect(t, s, request(1, 1), "1 rows, 1 OPEN"); s.Repo().Name != "board" {
		t.Errorf("the first repository became %v", s.Repo())
	}
}

func TestAFaultyScenarioIsParsedOnce(t *testing.T) {
	s := staged(t, "world.yaml", "acme/board: []")
	for _, text := range []string{"acme/board: [{numbr: 1}]", ""} {
		write(t, s.path, text)
		_, first := s.load()
		if _, again := s.load(); first == nil || !errors.Is(again, first) {
			t.Errorf("%q: got %v, and then another error, %v", text, first, again)
		}
	}
}

func TestAScenarioIsCheckedNow(t *testing.T) {
	s := staged(t, "world.yaml", "acme/board: []")
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Hour)
		const want = "2000-01-01T01:00:00.000Z"
		if got := must(s.Ask(t.Context(), request(1, 1), "")).Result.CheckedAt; got != want {
			t.Errorf("a call: %s", got)
		}
		if got := must(s.Find(t.Context(), github.Query{Repo: s.Repo()})).CheckedAt; got != want {
			t.Errorf("a branch: %s", got)
		}
	})
}

func TestWhatCannotBeAScenarioIsRefused(t *testing.T) {
	large, conflicted := scratch(t), scratch(t)
	write(t, large, "acme/board: []"+strings.Repeat("\n", maxScenario))
	write(t, conflicted, "acme/board:\n<<<<<<< HEAD\n- {number: 1}\n=======\n- {number: 2}\n>>>>>>> other\n")
	for path, says := range map[string]string{
		large: "over 4 MiB", conflicted: "line 2: this is one of git's conflict markers", t.TempDir(): "not a regular file",
		scratch(t): "", "demo.yaml": `line 1: "version" is not a repository`,
	} {
		if _, err := OpenScenario(path, "github.com"); !strings.Contains(fmt.Sprint(err), says) || strings.Count(fmt.Sprint(err), path) != 1 {
			t.Errorf("got %v, want the path and %q", err, says)
		}
	}
}

// The file has 1,000 whole rows, as a pasted result has.
func BenchmarkScenario(b *testing.B) {
	row := must(live(githubtest.New()).Ask(b.Context(), request(1), "")).Result.PullRequests[0]
	var numbers []int
	text := []byte("acme/board:\n")
	for row.Number = 1; row.Number <= 1000; row.Number++ {
		text, numbers = fmt.Appendf(text, "- %s\n", must(json.Marshal(row))), append(numbers, row.Number)
	}
	s := staged(b, "world.yaml", string(text))
	for _, size := range []int{1, 100} {
		b.Run(fmt.Sprint("rows and numbers/", size), func(b *testing.B) {
			for b.Loop() {
				must(s.Ask(b.Context(), request(size, numbers[:size]...), ""))
			}
		})
	}
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			must(OpenScenario(s.path, "github.com"))
		}
	})
}
