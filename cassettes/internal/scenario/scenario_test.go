package scenario

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stillopen/github"
	"stillopen/schema"
)

func now() time.Time { return time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC) }

func parse(name, text string) (*World, error) {
	return Parse(File{Name: name, Data: []byte(text), Host: "git.example.com"})
}

func mustParse(t *testing.T, text string) *World {
	t.Helper()
	w, err := parse("world", text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return w
}

// row returns the first row that text lists.
func row(t *testing.T, text string) schema.PullRequest {
	t.Helper()
	w := mustParse(t, text)
	answer, err := w.Ask(schema.Request{Repo: w.First, State: schema.All, Limit: 1}, now())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return answer.Result.PullRequests[0]
}

func TestASlipInAnEntryIsRefusedByLine(t *testing.T) {
	for entry, says := range map[string]string{
		`{number: 2, stat: merged}`:            `a pull request has no key "stat"; its keys are number, title,`,
		`{number: 2, State: merged}`:           `no key "State"`,
		`{number: 2, state:merged}`:            `no key "state:merged"`,
		`{number: 2, title: Fix it, and more}`: `no key "and more"`,
		`{number: 2, number: 3}`:               `"number" is given twice`,
		`{number: 1}`:                          `number: 1 is on line 2 already`,
		`*first`:                               `number: 1 is on line 2 already`,
		`{title: x}`:                           `needs a number`,
		`2`:                                    `give a pull request as {number: 12}, not as "2"`,
		``:                                     `not as nothing`,
		`number: #2`:                           `number: give a number from 1 to 2147483647 in plain digits, not nothing`,
		`{number: 012}`:                        `not "012"`,
		`{number: 0}`:                          `not "0"`,
		`{number: 2.5}`:                        `not "2.5"`,
		`{number: 2147483648}`:                 `not "2147483648"`,
		`{number: 2, state: done}`:             `state: give one of open, closed, merged, not "done"`,
		`{number: 2, state: }`:                 `not nothing`,
		`{number: 2, unverifiable: maybe}`:     `not-found, lookup-error, unresolved, unrecognized-state, not "maybe"`,
		`{number: 2, checks: green}`:           `checks: give one of passing, failing, pending, not "green"`,
		`{number: 2, null: 1}`:                 `a key must be text`,
		`{<<: {state: done}, number: 2}`:       `state: give one of`,
		`{number: 2, isDraft: maybe}`:          `true, false`,
		`{number: 2, title: [WIP]}`:            `title: give text, in quotes if need be, not a list`,
		`{number: 2, url: ""}`:                 `url: give some text`,
		`{number: 2, author: agent}`:           `as {login: NAME}`,
		`{number: 2, author: {}}`:              `needs a login`,
		`{number: 2, reviewRequests: agent}`:   `give a list`,
		`{number: 2, reviewRequests: [{}]}`:    `needs a kind`,
		`{number: 2, createdAt: 07/08/2026}`:   `createdAt: give a time`,
		`{number: 2, createdAt: 2026-02-30}`:   `createdAt: give a time`,
		`{number: 2, mergedAt: 2026-07-30}`:    `mergedAt: this pull request is open`,
		`{number: 2, <<: 1}`:                   `<< takes the alias of a mapping`,
		`{<<: *first, number: 2, <<: {}}`:      `<< is given twice`,
		`{number: 2`:                           `not valid YAML`,
		`{number: 2, title: "x}`:               `not valid YAML`,
		`*nobody`:                              `not valid YAML`,
		`&loop {<<: *loop}`:                    `nests or repeats too much`,
		"{number: 2, title: caf\xe9}":          `save the file as UTF-8`,
		"{number: 2, title: \x1b[0m}":          `not valid YAML`,

		`{number: 2, createdAt: 2026-07-31, forcePushedAt: 2026-07-30}`:           `forcePushedAt: this is before createdAt`,
		`{number: 2, state: closed, closedAt: 2026-07-30, createdAt: 2026-07-31}`: `closedAt: this is before createdAt`,
		`{number: 2, state: merged, closedAt: 2026-07-30}`:                        `closedAt: this pull request is merged`,
		`{number: 2, state: closed, mergedAt: 2026-07-30}`:                        `this pull request is closed`,
		`{number: 2, state: merged, mergedAt: 2026-07-30, createdAt: 2026-07-31}`: `before createdAt`,
	} {
		_, err := parse("world.yaml", "acme/shop:\r\n  - &first {number: 1}\r\n  - "+entry+"\r\n")
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "line 3: ") || !strings.Contains(got, says) {
			t.Errorf("%s: got %s, want line 3 and %s", entry, got, says)
		}
	}
}

func TestASlipInAFileIsRefusedByLine(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	for _, tc := range []struct{ name, text, want string }{
		{"w.yaml", "", "line 1: it is empty"},
		{"w.json", "\uFEFF \r\n", "line 1: it is empty"},
		{"w.yaml", "# nothing\n---\n", "line 1: it names no repository"},
		{"w.json", "\n{}", "line 2: it names no repository"},
		{"w.yaml", "- {number: 1}", "line 1: it names no repository"},
		{"w.yaml", "a/b: []\nshop: []", `line 2: "shop" is not a repository`},
		{"w.yaml", "a/b: []\nA/B: []", `line 2: "A/B" is given twice`},
		{"w.yaml", "a/b: []\na/c:\n", "line 2: a repository has a list"},
		{"w.yaml", "a/b: replay-miss", "line 1: a repository has a list"},
		{"w.yaml", "a/b:\n  number: 1", "line 1: a repository has a list"},
		{"w.yaml", "a/b:\n- number: 1\n  state: open\n  state: merged", `line 4: "state" is given twice`},
		{"w.yaml", "a/b:\n\t- number: 1", "line 2: YAML cannot be indented with tabs"},
		{"w.yaml", "a/b: []\n---\na/c: []", "line 2: a second document"},
		{"w.yaml", "%YAML 1.2\n---\nshop: []", `line 3: "shop" is not a repository`},
		{"w.yaml", "%YAML 2.0\n---\na/b: []", "line 1: this is not valid YAML"},
		{"w.yaml", "a\x00/\x00b\x00", "line 1: this is not UTF-8"},
		{"w.yaml", bomb, "line 6: this nests or repeats too much"},
		{"w.yaml", strings.Repeat("%TAG !t! tag:x\n", 200), "line 1: it has over 100 %TAG directives"},
		{"w.json", `{"a/b": [{"<<": {"number": 1}}]}`, `line 1: a pull request has no key "<<"`},
		{"w.json", "{\"a/b\": [\n{\"number\": 1},\n{\"number\": 2,\n\"stat\": 1}]}", `line 4: a pull request has no key "stat"`},
		{"w.json", "{\"a/b\": [],\n\"a/b\": []}", `line 2: "a/b" is given twice`},
		{"w.json", "{\"a/b\": [\n{\"number\": 1},]}", "line 2: this is not valid JSON"},
		{"w.json", "{\"a/b\": [\n{\"number\": 1}", "line 2: this is not valid JSON"},
		{"w.json", "{\"a/b\": []}\n\n{\"a/c\": []}", "line 3: more follows"},
		{"w.JSON", "a/b: []", "line 1: this is not valid JSON"},
	} {
		if _, err := parse(tc.name, tc.text); !strings.HasPrefix(fmt.Sprint(err), tc.want) {
			t.Errorf("%.60q: got %v, want %s", tc.text, err, tc.want)
		}
	}
}

func TestTextStaysAsItIsWritten(t *testing.T) {
	for text, want := range map[string]string{
		`a/b: [{number: 1, title: 1.10}]`:                                    "1.10",
		`a/b: [{number: "1", title: 0x1F}]`:                                  "0x1F",
		`a/b: [{number: 1, title: No}]`:                                      "No",
		`a/b: [{number: 1, title: 2026-07-30}]`:                              "2026-07-30",
		`a/b: [{number: 1, title: "null"}]`:                                  "null",
		`a/b: [{number: 1, title: ""}]`:                                      "",
		`a/b: [{number: 1, title: "a\u202Eb"}]`:                              "ab", // as in a live title
		`a/b: [&a {number: 1, title: x}, {<<: [{title: y}, *a], number: 2}]`: "y",
		`a/b: [&a {number: 1, title: x}, {'<<': *a, number: 2}]`:             "x",
		`a/b: [{number: 1, title: !!int x}]`:                                 "x",
		"a/b: [{number: 1, title: \"a\n%YAML 1.2\"}]":                        "a %YAML 1.2",
		`{"a\/b":[{"number":1,"title":"\ud83c\udf89\/"}]}`:                   "🎉/",
		"{\"a/b\":[{\"number\":1,\"title\":\"a \u2028 \uFFFD\"}]}":           "a \u2028 \uFFFD",
	} {
		if got := row(t, text).Title; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTimes(t *testing.T) {
	for keys, want := range map[string]string{
		"mergedAt: 2026-07-30T09:15:00.200Z":  "2020-01-01T00:07:00Z 2026-07-30T09:15:00.200Z",
		"mergedAt: 2026-07-30t9:15:00z":       "2020-01-01T00:07:00Z 2026-07-30T09:15:00Z",
		"mergedAt: 2026-07-30 11:15:00+02:00": "2020-01-01T00:07:00Z 2026-07-30T09:15:00Z",
		"mergedAt: 2026-07-30 09:15:00.000 Z": "2020-01-01T00:07:00Z 2026-07-30T09:15:00Z",
		"mergedAt: 2026-07-30 09:15:00":       "2020-01-01T00:07:00Z 2026-07-30T09:15:00Z",
		"mergedAt: 2026-07-30T11:15:00+0200":  "2020-01-01T00:07:00Z 2026-07-30T09:15:00Z",
		"mergedAt: 2015-07-30":                "2015-07-30T00:00:00Z 2015-07-30T00:00:00Z",
		"mergedAt: null":                      "2020-01-01T00:07:00Z 2020-01-01T01:07:00Z",
		"createdAt: 2026-07-30":               "2026-07-30T00:00:00Z 2026-07-30T00:00:00Z",
		"createdAt: 2099-01-01":               "2099-01-01T00:00:00Z 2099-01-01T00:00:00Z",
	} {
		if p := row(t, "a/b: [{number: 7, state: merged, "+keys+"}]"); p.CreatedAt+" "+*p.MergedAt != want {
			t.Errorf("%s: got %s %s, want %s", keys, p.CreatedAt, *p.MergedAt, want)
		}
	}
	last := row(t, "a/b: [{number: 2147483647, state: merged}]")
	if *last.MergedAt != "2021-11-25T11:40:00Z" || last.URL != "https://git.example.com/a/b/pull/2147483647" {
		t.Errorf("got %s %s", *last.MergedAt, last.URL)
	}
}

func TestACommitIDIsWholeOrShort(t *testing.T) {
	whole := strings.Repeat("9f2C1", 8)
	for id, ok := range map[string]bool{
		whole: true, whole + whole[:24]: true, whole[:39]: true, "9f2c1ab": true, "abc": true, "not a commit": true,
		whole + "0": false, whole + "00": false, whole + " ": false, whole[:39] + "g": false, whole + whole[:26]: false,
	} {
		w, err := parse("w.yaml", fmt.Sprintf("a/b:\n- {number: 1, state: merged, headRefName: fix, headRefOid: %q}", id))
		if (err == nil) != ok || !ok && !strings.HasPrefix(err.Error(), "line 2: headRefOid: ") {
			t.Errorf("%q: got %v", id, err)
		}
		if err != nil {
			continue
		}
		got, err := w.Find(github.Query{Repo: w.First, Numbers: []int{1}}, now())
		if err != nil || got.Pulls[0].Head != strings.ToLower(id) || got.Pulls[0].Carried {
			t.Errorf("%q: got %+v, %v", id, got, err)
		}
	}
}

func TestARepositoryFailsWithItsCode(t *testing.T) {
	for _, code := range schema.Codes() {
		if code == schema.InvalidInput || code == schema.ReplayMiss {
			continue
		}
		w := mustParse(t, "a/b: "+string(code))
		_, err := w.Ask(schema.Request{Repo: w.First, State: schema.Open, Limit: 1}, now())
		_, branchErr := w.Find(github.Query{Repo: w.First}, now())
		if codeOf(err) != code || codeOf(branchErr) != code {
			t.Errorf("%s: got %v and %v", code, err, branchErr)
		}
	}
}

func codeOf(err error) schema.Code {
	if failure, ok := errors.AsType[*schema.Error](err); ok {
		return failure.Code
	}
	return ""
}

// A file is refused by line in a short message, or else each of its entries
// gets the verdict that it states.
func FuzzParse(f *testing.F) {
	frozen, err := os.ReadFile("../../testdata/scenario-1.yaml")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{string(frozen), `{"a/b":[{"number":1,"state":"merged","createdAt":"2026-07-30T09:15:00.2Z"}]}`, "a/b: &a [*a]", "\xff\xfea\x00"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	byLine := regexp.MustCompile(`^line [1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string, asJSON bool) {
		w, err := parse(map[bool]string{true: "w.json"}[asJSON], text)
		if err != nil {
			if !byLine.MatchString(err.Error()) || len(err.Error()) > 2000 {
				t.Fatal(err)
			}
			return
		}
		repo := w.repos[w.First.Key()]
		if _, err := w.Ask(schema.Request{Repo: w.First, State: schema.All, Limit: 100}, now()); codeOf(err) != repo.failure {
			t.Fatalf("got %v, want %q", err, repo.failure)
		}
		for _, p := range repo.pulls {
			want := schema.Belief{Falsified: []schema.Falsified{{Number: p.Number, State: p.State, MergedAt: p.MergedAt}}}
			if p.staged != "" {
				want = schema.Belief{Unverifiable: []schema.Unverifiable{{Number: p.Number, Reason: p.staged}}}
			} else if p.State == "OPEN" {
				want = schema.Belief{StillOpen: []int{p.Number}}
			}
			answer, err := w.Ask(schema.Request{Repo: w.First, State: schema.Open, Limit: 1, BelievedOpen: []int{p.Number}}, now())
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(&want, answer.Result.Belief, cmpopts.EquateEmpty()); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func TestManyRepositoriesMayShareAList(t *testing.T) {
	var text strings.Builder
	text.WriteString("a/b: &list\n")
	for n := range 200 {
		fmt.Fprintf(&text, "- {number: %d}\n", n+1)
	}
	for n := range 200 {
		fmt.Fprintf(&text, "a/b%d: *list\n", n)
	}
	if got := len(mustParse(t, text.String()).repos["a/b199"].pulls); got != 200 {
		t.Errorf("the last has %d pull requests", got)
	}
}

func BenchmarkManyRepositories(b *testing.B) {
	var text strings.Builder
	for n := range 30_000 {
		fmt.Fprintf(&text, "a/b%d: []\n", n)
	}
	for b.Loop() {
		if _, err := parse("w.yaml", text.String()); err != nil {
			b.Fatal(err)
		}
	}
}
