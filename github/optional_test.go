package github

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

// parts is the state and the optional parts of p, in a line. ? is unknown.
func parts(p Pull) string {
	s := p.Standing
	words := []string{string(p.State), string(s.Draft), string(s.Conflicts), string(s.Review), string(s.Approved), string(s.Checks), "", string(p.Stacked)}
	if p.History.Known {
		words[6] = "history"
	}
	for i, word := range words {
		if word == "" {
			words[i] = "?"
		}
	}
	return fmt.Sprint(words)
}

// everything asks for number 1 in both ways, with all its parts.
func everything() Query {
	return Query{Numbers: []int{1}, Branches: onBoard("topic-1"), Standing: true, History: true}
}

func expectParts(t *testing.T, found Found, want string) {
	t.Helper()
	branch := found.Branches[0]
	if branch.Doubtful || len(branch.Pulls) != 1 {
		t.Fatalf("its branch has %s", summary(branch))
	}
	if byNumber, byBranch := parts(found.Pulls[0]), parts(branch.Pulls[0]); byNumber != want || byBranch != want {
		t.Errorf("got %s by number and %s by branch, want %s", byNumber, byBranch, want)
	}
}

func TestStanding(t *testing.T) {
	type pull = githubtest.PullRequest
	for want, p := range map[string]pull{
		"[OPEN no no none no none history no]":              {},
		"[OPEN yes yes none no passing history yes]":        {Draft: true, Mergeable: "CONFLICTING", Checks: "SUCCESS", Stacked: true},
		"[OPEN no ? approved yes pending history no]":       {Mergeable: "UNKNOWN", ReviewDecision: "APPROVED", Checks: "PENDING"},
		"[OPEN no no approved yes pending history no]":      {Approvals: 1, Checks: "EXPECTED"},
		"[OPEN no no required yes none history no]":         {ReviewDecision: "REVIEW_REQUIRED", Approvals: 1},
		"[OPEN no no changes-requested no none history no]": {ReviewDecision: "CHANGES_REQUESTED"},
		"[OPEN no no ? no ? history no]":                    {ReviewDecision: "WAIVED", Checks: "NEW"},
		"[OPEN no no approved yes none history no]":         {ReviewDecision: "APPROVED", Forbidden: []string{"reviews"}},
		"[OPEN no no ? ? none history no]":                  {Forbidden: []string{"reviews"}},
		"[OPEN no no ? no ? history ?]":                     {Forbidden: []string{"reviewDecision", "statusCheckRollup", "stack"}},
	} {
		s := newScript()
		p.Number, p.State = 1, "OPEN"
		s.fake.Put("acme/board", p)
		expectParts(t, findOn(t, s, testToken, everything(), 1), want)
	}
}

func TestAnEndedOneHasAHistoryAndNoStanding(t *testing.T) {
	s := newScript()
	pushed := time.Date(2026, 8, 1, 9, 0, 0, 0, time.UTC)
	deleted := pushed.Add(time.Hour)
	s.fake.Put("acme/board", githubtest.PullRequest{Number: 1, State: "CLOSED", Checks: "FAILURE", ForcePushedAt: pushed, BaseDeletedAt: deleted})
	found := findOn(t, s, testToken, everything(), 1)
	expectParts(t, found, "[CLOSED ? ? ? ? ? history no]")
	if got := found.Pulls[0].History; got != (History{Known: true, ForcePushed: pushed, BaseDeleted: deleted}) {
		t.Error(got)
	}

	for old, damage := range map[string]string{
		`"forcePushed":{"nodes":[{`: `"forcePushed":{"nodes":[{},{"x":0,"createdAt":1,`,
		`"baseDeleted":{"nodes"`:    `"baseDeleted":{"x"`,
		`{"data"`:                   `{"errors":[{"path":["repository","pr1","forcePushed","nodes"]}],"data"`,
	} {
		s.steps = []step{s.damaged(t, old, damage)}
		if got := findOn(t, s, testToken, everything(), 1).Pulls[0].History; got != (History{}) {
			t.Errorf("%s: %v", damage, got)
		}
	}
}

func TestAFieldThatCannotBeReadCostsNoOther(t *testing.T) {
	for _, tc := range []struct {
		name                        string
		lacked, outOfScope, failing []string
		requests                    int
		want                        string
	}{
		{"no rollup", []string{"statusCheckRollup"}, nil, nil, 2, "[OPEN no no none no ? history no]"},
		{"no stacks", []string{"stack"}, nil, nil, 2, "[OPEN no no none no none history no]"},
		{"little else", []string{"isDraft", "reviewDecision", "timelineItems"}, nil, nil, 2, "[OPEN ? no ? no none ? no]"},
		{"no scope for checks", nil, []string{"statusCheckRollup"}, nil, 2, "[OPEN no no none no ? history no]"},
		{"no scope for events", nil, []string{"timelineItems"}, nil, 4, "[OPEN no no none no none ? no]"},
		{"no scope for stacks", nil, []string{"stack"}, nil, 6, "[OPEN no no none no none history ?]"},
		{"no scope for reviews", nil, []string{"reviews"}, nil, 8, "[OPEN no no ? ? none history no]"},
		{"no scope for checks or events", nil, []string{"statusCheckRollup", "timelineItems"}, nil, 4, "[OPEN no no none no ? ? no]"},
		{"a row is nulled", nil, nil, []string{"timelineItems"}, 2, "[OPEN no no none no none ? no]"},
		{"a row is nulled twice", nil, nil, []string{"timelineItems", "mergeable"}, 3, "[OPEN no ? none no none ? no]"},
		{"all at once", []string{"stack"}, []string{"statusCheckRollup"}, []string{"isDraft"}, 4, "[OPEN ? no none no ? history no]"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newScript()
			s.fake.Put("acme/board", githubtest.PullRequest{Number: 1, State: "OPEN", Forbidden: tc.failing})
			s.fake.Lack(tc.lacked...)
			s.fake.RequireScope(tc.outOfScope...)
			expectParts(t, findOn(t, s, testToken, everything(), tc.requests), tc.want)
		})
	}
}

func TestAQueryThatBreaksDownIsSentBare(t *testing.T) {
	for _, first := range []step{answer(200, `{"errors":[{"type":"RESOURCE_LIMITS_EXCEEDED"}]}`), answer(200, `{"errors":[{}]}`), answer(500, ``)} {
		s := newScript(first)
		s.fake.Put("acme/board", githubtest.PullRequest{Number: 1, State: "OPEN"})
		expectParts(t, findOn(t, s, testToken, everything(), 2), "[OPEN ? ? ? ? ? ? ?]")
	}
}

func TestAFindThatIsTooHeavyAdvisesNoLimit(t *testing.T) {
	s := newScript(answer(200, `{"errors":[{"type":"RESOURCE_LIMITS_EXCEEDED"}]}`))
	_, err := clientOn(s, Token(testToken, "")).Find(t.Context(), Query{Repo: board(), Numbers: []int{1}})
	if codeOf(err) != schema.TooHeavy || strings.Contains(err.Error(), "limit") {
		t.Error(err)
	}
}

func TestAnErrorWithNoPathMakesEachNullUnknown(t *testing.T) {
	s := newScript()
	s.steps = []step{s.damaged(t, `{"data"`, `{"errors":[{}],"data"`)}
	found := findOn(t, s, testToken, Query{Numbers: []int{16133}, Standing: true, History: true}, 1)
	if got := parts(found.Pulls[0]); got != "[OPEN no no required no ? ? ?]" {
		t.Error(got)
	}
}

func TestANulledRowCostsNoOtherRow(t *testing.T) {
	s := newScript()
	s.fake.Put("acme/board", githubtest.PullRequest{Number: 1, State: "CLOSED", Forbidden: []string{"timelineItems"}})
	q := Query{Numbers: []int{16130, 1}, History: true}
	const whole = "[CLOSED ? ? ? ? ? history no]"
	if pulls := findOn(t, s, testToken, q, 2).Pulls; parts(pulls[0]) != whole || parts(pulls[1]) != "[CLOSED ? ? ? ? ? ? no]" {
		t.Error(parts(pulls[0]), parts(pulls[1]))
	}
	s.steps = []step{s.fake.RoundTrip, answer(401, ``)}
	if pulls := findOn(t, s, testToken, q, 2).Pulls; parts(pulls[0]) != whole || pulls[1].Doubt == "" {
		t.Error("if the second request fails:", parts(pulls[0]), parts(pulls[1]))
	}
	ended := findOn(t, s, testToken, Query{Ended: true, History: true}, 2).Ended
	if got := parts(ended[len(ended)-1]); len(ended) != 5 || got != "[CLOSED ? ? ? ? ? ? no]" {
		t.Error("in the list of ended ones:", numbersOf(ended), got)
	}
}

func TestAServerIsAskedOnceForAFieldThatItLacks(t *testing.T) {
	s := newScript()
	s.fake.Lack("stack")
	c := clientOn(s, Token(testToken, ""))
	for i, tc := range []struct {
		history bool
		want    YesNo
	}{{true, No}, {true, No}, {false, ""}} {
		found, err := c.Find(t.Context(), Query{Repo: board(), Numbers: []int{16133}, History: tc.history})
		if err != nil || found.Pulls[0].Stacked != tc.want || s.requests() != i+2 {
			t.Errorf("call %d: %#v, %v, after %d requests", i, found.Pulls, err, s.requests())
		}
	}
}

func TestAFailedRollupIsJudgedByItsRuns(t *testing.T) {
	check := func(name, conclusion string) githubtest.Run {
		return githubtest.Run{Name: name, Conclusion: conclusion}
	}
	status := func(name, state string) githubtest.Run {
		return githubtest.Run{Name: name, Conclusion: state, Status: true}
	}
	type runs = []githubtest.Run
	failed := check("test", "FAILURE")
	s := newScript()
	var q Query
	var want []Checks
	for i, tc := range []struct {
		runs runs
		want Checks
	}{
		{runs{failed}, Failing},
		{runs{check("lint", "TIMED_OUT"), check("test", "SUCCESS")}, Failing},
		{runs{failed, check("test", "CANCELLED")}, Failing},
		{runs{check("test", "STARTUP_FAILURE")}, Failing},
		{runs{status("ci", "ERROR")}, Failing},
		{runs{failed, check("test", "SUCCESS")}, Superseded},
		{runs{check("test", "SKIPPED"), failed}, Superseded},
		{runs{failed, check("test", "")}, Superseded},
		{runs{failed, status("test", "")}, Superseded},
		{runs{check("test", "CANCELLED")}, Superseded},
		{runs{failed, check("test", "NEW")}, Unconfirmed},
		{slices.Repeat(runs{failed}, 101), Unconfirmed},
	} {
		s.fake.Put("acme/board", githubtest.PullRequest{Number: i + 1, State: "OPEN", Checks: []string{"FAILURE", "ERROR"}[i%2], Runs: tc.runs})
		q.Numbers = append(q.Numbers, i+1)
		want = append(want, tc.want)
	}
	q.Standing = true
	for i, p := range findOn(t, s, testToken, q, 2).Pulls {
		if p.Standing.Checks != want[i] {
			t.Errorf("%d: got %s, want %s", p.Number, p.Standing.Checks, want[i])
		}
	}
	expectParts(t, findOn(t, s, testToken, everything(), 2), "[OPEN no no none no failing history no]")
}

func TestAFailureIsUnconfirmedWithoutItsRuns(t *testing.T) {
	const want = "[OPEN no no none no unconfirmed history no]"
	s := newScript()
	s.fake.Put("acme/board", githubtest.PullRequest{Number: 1, State: "OPEN", Checks: "FAILURE"})
	expectParts(t, findOn(t, s, githubtest.NoRuns, everything(), 2), want)

	for _, second := range []step{answer(500, ``), s.damaged(t, `"headRefOid":"`, `"headRefOid":"newer`), s.damaged(t, `{"data"`, `{"errors":7,"data"`), after(time.Hour, nil)} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			s.steps = []step{s.fake.RoundTrip, second}
			q := everything()
			q.Repo = board()
			found, err := clientOn(s, Token(testToken, "")).Find(ctx, q)
			if err != nil {
				t.Fatal(err)
			}
			expectParts(t, found, want)
		})
	}
}

func TestRunsAreReadForAHundredAtMost(t *testing.T) {
	s := newScript()
	q := Query{Branches: onBoard("topic-101"), Standing: true}
	for n := 1; n <= 101; n++ {
		s.fake.Put("acme/board", githubtest.PullRequest{Number: n, State: "OPEN", Checks: "FAILURE"})
		q.Numbers = append(q.Numbers, n)
	}
	q.Numbers = q.Numbers[:100]
	found := findOn(t, s, testToken, q, 2)
	if last, beyond := found.Pulls[99].Standing.Checks, found.Branches[0].Pulls[0].Standing.Checks; last != Failing || beyond != Unconfirmed {
		t.Error(last, beyond)
	}
}

func TestAnErrorInAFieldThatWasNotAskedForIsNotRetried(t *testing.T) {
	s := newScript(answer(200, `{"data":{"repository":{"newest":{"nodes":[]},"pr1":null}},"errors":[{"path":["repository","pr1","stack"]}]}`))
	if p := findOn(t, s, testToken, Query{Numbers: []int{1}}, 1).Pulls[0]; p.Doubt != schema.Unresolved {
		t.Errorf("%#v", p)
	}
}
