package github

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

func TestPullsHaveTheirTimesAndBases(t *testing.T) {
	s := newScript()
	created, ended := time.Date(2025, 8, 1, 9, 0, 0, 0, time.UTC), time.Date(2026, 8, 2, 9, 0, 0, 0, time.UTC)
	for number, state := range map[int]string{1: "OPEN", 2: "MERGED", 3: "CLOSED"} {
		s.fake.Put("acme/board", githubtest.PullRequest{Number: number, State: state, BaseRefName: "a", CreatedAt: created, MergedAt: ended, Stacked: number == 1})
	}
	for _, stacks := range []bool{false, true} {
		numbers := []int{3, 2, 1}
		want := Pulls{Newest: 16141, Pulls: []Pull{
			{Number: 3, State: "CLOSED", Created: created, Ended: ended, Base: "a"},
			{Number: 2, State: "MERGED", MergedAt: "2026-08-02T09:00:00Z", Created: created, Ended: ended, Base: "a"},
			{Number: 1, State: "OPEN", Created: created, Base: "a", Stacked: stacks},
		}}
		if !stacks {
			numbers = append(numbers, 4)
			want.Pulls = append(want.Pulls, Pull{Number: 4, Doubt: schema.NotFound})
		}
		got, err := clientOn(s, Token(githubtest.NoOrg, "")).AskPulls(t.Context(), Numbers{Repo: request().Repo, Numbers: numbers, Stacks: stacks})
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(err, diff)
		}
	}
}

func TestDamageToAPullsAnswer(t *testing.T) {
	const whole = `{"data":{"repository":{"newest":{"nodes":[{"number":9}]},` +
		`"pr1":{"number":1,"state":"OPEN","createdAt":"2026-08-01T09:00:00Z","baseRefName":"a","stack":null}}}}`
	for _, tc := range []struct{ old, damaged, want string }{
		{"", "", "OPEN a"},
		{`"number":1`, `"number":2`, "unresolved "},
		{`"2026-08-01T09:00:00Z"`, `"yesterday"`, "OPEN "},
		{`"a"`, `"a","baseRefName":"main"`, "OPEN "},
		{`,"stack":null`, ``, "unresolved "},
		{`"stack":null`, `"stack":false`, "unresolved "},
		{`{"data"`, `{"errors":[{"type":"FORBIDDEN","path":["repository","pr1","stack"]}],"data"`, "unresolved "},
		{`{"number":9}`, `null`, "github-unavailable"},
		{`"newest"`, `"oldest"`, "github-unavailable"},
	} {
		s := newScript(answer(200, strings.Replace(whole, tc.old, tc.damaged, 1)))
		pulls, err := clientOn(s, Token(testToken, "")).AskPulls(t.Context(), Numbers{Repo: request().Repo, Numbers: []int{1}, Stacks: true})
		got := string(codeOf(err))
		if err == nil {
			got = pulls.Pulls[0].State + string(pulls.Pulls[0].Doubt) + " " + pulls.Pulls[0].Base
		}
		if got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.damaged, got, tc.want)
		}
	}
}

func TestBadNumbersAreNotSent(t *testing.T) {
	s := newScript()
	for _, numbers := range [][]int{nil, {0}, make([]int, 101)} {
		if _, err := clientOn(s, Token(testToken, "")).AskPulls(t.Context(), Numbers{Repo: request().Repo, Numbers: numbers}); codeOf(err) != schema.InvalidInput || s.requests() > 0 {
			t.Errorf("%v: %v", numbers, err)
		}
	}
}
