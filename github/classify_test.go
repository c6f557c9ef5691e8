package github

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stillopen/schema"
)

// A classification gives the number N a row and errors. PATH is its own path.
type classification struct{ rule, row, errors, want string }

func classifications() []classification {
	const (
		absent   = ""
		open     = `{"number":N,"state":"OPEN","mergedAt":null}`
		merged   = `{"number":N,"state":"MERGED","mergedAt":"2026-07-30T09:15:00Z"}`
		notFound = `{"type":"NOT_FOUND","path":PATH}`
	)
	mergedAt := func(v string) string { return `{"number":N,"state":"MERGED","mergedAt":` + v + `}` }
	return []classification{
		{"one NOT_FOUND and a null row", `null`, notFound, "not-found"},
		{"the message is not read", `null`, `{"type":"NOT_FOUND","path":PATH,"message":"forbidden","new":1}`, "not-found"},

		{"another type", `null`, `{"type":"FORBIDDEN","path":PATH,"extensions":{"saml_failure":true}}`, "lookup-error"},
		{"no type", `null`, `{"path":PATH,"message":"Could not resolve to a PullRequest"}`, "lookup-error"},
		{"a type in another case", `null`, `{"type":"not_found","path":PATH}`, "lookup-error"},
		{"a type key in another case", `null`, `{"Type":"NOT_FOUND","path":PATH}`, "lookup-error"},
		{"a type that is not a string", `null`, `{"type":404,"path":PATH}`, "lookup-error"},
		{"two NOT_FOUND", `null`, notFound + "," + notFound, "lookup-error"},
		{"NOT_FOUND and a row", merged, notFound, "lookup-error"},
		{"NOT_FOUND and no row", absent, notFound, "lookup-error"},

		{"a longer path is nobody's", `null`, `{"type":"NOT_FOUND","path":["repository","prN","state"]}`, "unresolved"},
		{"a reordered path is nobody's", `null`, `{"type":"NOT_FOUND","path":["prN","repository"]}`, "unresolved"},
		{"a path that is no array is nobody's", `null`, `{"type":"NOT_FOUND","path":"repository.prN"}`, "unresolved"},
		{"a path key in another case", `null`, `{"type":"NOT_FOUND","Path":PATH}`, "unresolved"},
		{"an absent row", absent, "", "unresolved"},
		{"a null row", `null`, "", "unresolved"},
		{"a row that is no object", `["MERGED"]`, "", "unresolved"},
		{"another number", `{"number":0,"state":"CLOSED"}`, "", "unresolved"},
		{"a quoted number", `{"number":"N","state":"CLOSED"}`, "", "unresolved"},
		{"a number that a float would round", `{"number":N.00000000000000000001,"state":"CLOSED"}`, "", "unresolved"},
		{"a number key in another case", `{"Number":N,"state":"CLOSED"}`, "", "unresolved"},
		{"two rows", open + `,"prN":` + merged, "", "unresolved"},

		{"a new state", `{"number":N,"state":"QUEUED","mergedAt":5}`, "", "unrecognized-state"},
		{"a state in another case", `{"number":N,"state":"open"}`, "", "unrecognized-state"},
		{"a state key in another case", `{"number":N,"State":"CLOSED"}`, "", "unrecognized-state"},
		{"a state that is not a string", `{"number":N,"state":1}`, "", "unrecognized-state"},
		{"two states", `{"number":N,"state":"OPEN","state":"CLOSED"}`, "", "unrecognized-state"},

		{"merged at null", mergedAt(`null`), "", "unresolved"},
		{"merged with no time", `{"number":N,"state":"MERGED"}`, "", "unresolved"},
		{"merged at a number", mergedAt(`5`), "", "unresolved"},
		{"merged at a date", mergedAt(`"2026-07-30"`), "", "unresolved"},
		{"merged at a one-digit hour", mergedAt(`"2026-07-30T9:15:00Z"`), "", "unresolved"},
		{"open with a merge time", strings.Replace(merged, "MERGED", "OPEN", 1), "", "unresolved"},
		{"closed with an empty merge time", `{"number":N,"state":"CLOSED","mergedAt":""}`, "", "unresolved"},

		{"open", open, "", "OPEN"},
		{"open, spaced and escaped", `{ "st\u0061te" : "\u004fPEN" , "number" : N }`, "", "OPEN"},
		{"open beside malformed errors", open, `null,"oops",[],{"type":5,"path":{},"extensions":1}`, "OPEN"},
		{"closed", `{"number":N,"state":"CLOSED"}`, "", "CLOSED"},
		{"merged", merged, "", "MERGED"},
		{"merged in another zone", mergedAt(`"2026-07-30T09:15:00.5+02:00"`), "", "MERGED"},
		{"merged beside a deeper error", merged, `{"type":"NOT_FOUND","path":["repository","prN",0]}`, "MERGED"},
	}
}

// render returns c's member of the repository, and its entries of errors.
func (c classification) render(number int) (lookup string, errs []string) {
	n := fmt.Sprint(number)
	r := strings.NewReplacer("PATH", `["repository","pr`+n+`"]`, "prN", "pr"+n, `":N`, `":`+n, `"N"`, `"`+n+`"`, ": N", ": "+n)
	if c.row != "" {
		lookup = r.Replace(`,"prN":` + c.row)
	}
	if c.errors != "" {
		errs = []string{r.Replace(c.errors)}
	}
	return lookup, errs
}

func TestClassification(t *testing.T) {
	for _, c := range classifications() {
		t.Run(c.want+": "+c.rule, func(t *testing.T) {
			lookup, errs := c.render(7)
			result, err := exchangeWith(lookup, strings.Join(errs, ",")).Result(request(7))
			if err != nil {
				t.Fatal(err)
			}
			if got := verdicts(result.Belief)[7]; got != c.want {
				t.Errorf("got %s", got)
			}
		})
	}
}

// However rows are mixed, each number is judged once, as it would be alone,
// and the buckets keep the submitted order.
func TestPartition(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1") // a constant; -rapid.seed tries another
	}
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfNDistinct(rapid.IntRange(1, schema.MaxNumber), 1, schema.MaxBelieved, rapid.ID).Draw(t, "numbers")
		want := map[int]string{}
		var lookups, errs []string
		for _, n := range numbers {
			c := rapid.SampledFrom(classifications()).Draw(t, "case")
			lookup, more := c.render(n)
			want[n], lookups, errs = c.want, append(lookups, lookup), append(errs, more...)
		}
		x := exchangeWith(strings.Join(rapid.Permutation(lookups).Draw(t, "rows"), ""), strings.Join(rapid.Permutation(errs).Draw(t, "errors"), ","))
		result, err := x.Result(request(numbers...))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, verdicts(result.Belief)); diff != "" {
			t.Fatal(diff)
		}
		place := func(n int) int { return slices.Index(numbers, n) }
		b := result.Belief
		if !slices.IsSortedFunc(b.StillOpen, func(x, y int) int { return place(x) - place(y) }) ||
			!slices.IsSortedFunc(b.Falsified, func(x, y schema.Falsified) int { return place(x.Number) - place(y.Number) }) ||
			!slices.IsSortedFunc(b.Unverifiable, func(x, y schema.Unverifiable) int { return place(x.Number) - place(y.Number) }) {
			t.Fatalf("%v became %+v", numbers, b)
		}
	})
}

// Whatever the bytes, a verdict must be borne out by a second reading of them
// with encoding/json.
func FuzzResult(f *testing.F) {
	for _, c := range classifications() {
		lookup, errs := c.render(7)
		f.Add(exchangeWith(lookup, strings.Join(errs, ",")).Body)
	}
	f.Add([]byte(listOf(wholeRow)))
	f.Fuzz(func(t *testing.T, body []byte) {
		result, err := (&Exchange{Status: http.StatusOK, Body: body}).Result(request(7))
		if err != nil {
			if !slices.Contains(schema.Codes(), codeOf(err)) || result != nil {
				t.Fatalf("got %v and %v", result, err)
			}
			return
		}
		got := verdicts(result.Belief)
		if slices.Contains(schema.Reasons(), schema.Reason(got[7])) && len(got) == 1 {
			return
		}
		at := func(path ...string) (value any) {
			raw := json.RawMessage(body)
			for _, key := range path {
				var object map[string]json.RawMessage
				_ = json.Unmarshal(raw, &object)
				raw = object[key]
			}
			_ = json.Unmarshal(raw, &value)
			return value
		}
		if len(got) != 1 || at("data", "repository", "pr7", "state") != got[7] || at("data", "repository", "pr7", "number") != 7.0 {
			t.Fatalf("%v from %s", got, body)
		}
	})
}
