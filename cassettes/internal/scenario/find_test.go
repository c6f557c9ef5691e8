package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stillopen/github"
	"stillopen/schema"
)

func find(t *testing.T, w *World, q github.Query) github.Found {
	t.Helper()
	q.Repo = w.First
	found, err := w.Find(q, now())
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func numbers(pulls []github.Pull) (all []int) {
	for _, p := range pulls {
		all = append(all, p.Number)
	}
	return all
}

func TestOnlyAGivenHeadOrTimeOfCreationIsFound(t *testing.T) {
	w := mustParse(t, `a/b:
  - {number: 1, state: closed, closedAt: 2026-07-30, baseRefName: a}
  - {number: 2, state: closed, createdAt: 2026-07-29}
  - {number: 3, state: merged, headRefOid: ABCDEF0, forcePushedAt: 2020-01-01}
  - {number: 4, unverifiable: unresolved}`)
	ref := func(n int) schema.Ref { return schema.Ref{Repo: w.First, Number: n} }
	from := func(n int) github.Branch { return github.Branch{Repo: w.First, Name: fmt.Sprint("topic-", n)} }
	july29, july30 := timeOf("2026-07-29T00:00:00Z"), timeOf("2026-07-30T00:00:00Z")
	want := github.Found{CheckedAt: "2027-01-01T00:00:00.000Z", Pulls: []github.Pull{
		{Ref: ref(1), State: github.Closed, Ended: july30, Base: "a", From: from(1), Carried: true},
		{Ref: ref(2), State: github.Closed, Created: july29, Ended: july29, Base: "main", From: from(2)},
		{Ref: ref(3), State: github.Merged, MergedAt: "2020-01-01T01:03:00Z", Ended: timeOf("2020-01-01T01:03:00Z"), Base: "main", From: from(3), Head: "abcdef0"},
		{Ref: ref(4), Doubt: schema.Unresolved},
		{Ref: ref(5), Doubt: schema.NotFound},
	}}
	if diff := cmp.Diff(want, find(t, w, github.Query{Numbers: []int{1, 2, 3, 4, 5}, Standing: true})); diff != "" {
		t.Error(diff)
	}

	pulls := find(t, w, github.Query{Numbers: []int{2, 3}, History: true}).Pulls
	forced := github.History{Known: true, ForcePushed: timeOf("2020-01-01T00:00:00Z")}
	if pulls[0].History != (github.History{Known: true}) || pulls[1].History != forced || pulls[1].Stacked != github.No {
		t.Errorf("got %v, and %v with stacked %q", pulls[0].History, pulls[1].History, pulls[1].Stacked)
	}
}

func TestStanding(t *testing.T) {
	for keys, want := range map[string]string{ // draft, conflicts, review, approved, checks
		"":                                  "{no no none no none}",
		"isDraft: true, checks: Pending":    "{yes no none no pending}",
		"mergeStateStatus: DIRTY":           "{no yes none no none}",
		"mergeStateStatus: null":            "{no no none no none}",
		"reviewDecision: approved":          "{no no approved yes none}",
		"reviewDecision: CHANGES_REQUESTED": "{no no changes-requested no none}",
		"reviewDecision: REVIEW_REQUIRED":   "{no no required no none}",
		"reviewDecision: WAIVED":            "{no no   none}",
		"checks: failing":                   "{no no none no failing}",
	} {
		w := mustParse(t, "a/b: [{number: 1, "+keys+"}]")
		if got := fmt.Sprint(find(t, w, github.Query{Numbers: []int{1}, Standing: true}).Pulls[0].Standing); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
		if got := find(t, w, github.Query{Numbers: []int{1}}).Pulls[0].Standing; got != (github.Standing{}) {
			t.Errorf("%s: got %v unasked", keys, got)
		}
	}
}

func TestBranches(t *testing.T) {
	w := mustParse(t, `a/b:
  - {number: 1, headRefName: fix}
  - {number: 2, headRefName: fix, state: merged, baseRefName: release}
  - {number: 3, headRefName: fix, state: closed}
  - {number: 4, headRefName: release}
  - {number: 5, headRefName: release}
  - {number: 6, headRefName: odd, state: merged, unverifiable: lookup-error}`)
	for name, want := range map[string]string{
		"fix":     "[1 3 2], base of 0, doubtful false",
		"FIX":     "[], base of 0, doubtful false",
		"release": "[5 4], base of 1, doubtful false",
		"main":    "[], base of 5, doubtful false",
		"odd":     "[], base of 0, doubtful true",
	} {
		branch := github.Branch{Repo: schema.Repo{Owner: "a", Name: "fork"}, Name: name}
		b := find(t, w, github.Query{Branches: []github.Branch{branch}}).Branches[0]
		if got := fmt.Sprintf("%v, base of %d, doubtful %t", numbers(b.Pulls), b.BaseOf, b.Doubtful); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestTheHundredNewestThatHaveEnded(t *testing.T) {
	var text strings.Builder
	text.WriteString("a/b:\n- {number: 200}\n")
	for n := 1; n <= 101; n++ {
		fmt.Fprintf(&text, "- {number: %d, state: closed}\n", n)
	}
	w := mustParse(t, text.String())
	if got := numbers(find(t, w, github.Query{Ended: true}).Ended); len(got) != 100 || got[0] != 101 || got[99] != 2 {
		t.Error(got)
	}
	if got := find(t, w, github.Query{}).Ended; got != nil {
		t.Error("unasked:", got)
	}
}
