package github

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"

	"stillopen/github/githubtest"
)

// summary is b in a line, such as "[2 1] doubtful".
func summary(b BranchPulls) string {
	s := fmt.Sprint(numbersOf(b.Pulls))
	if b.Doubtful {
		s += " doubtful"
	}
	if b.CutOff {
		s += " cut off"
	}
	return s
}

func TestWhosePullRequestsABranchHas(t *testing.T) {
	s := newScript()
	pull := func(number int, state, head, name string) {
		s.fake.Put("acme/board", githubtest.PullRequest{Number: number, State: state, HeadRepo: head, HeadRefName: name})
	}
	s.fake.Put("mona/board")
	s.fake.Put("zed/board")
	pull(1, "CLOSED", "", "fix")
	pull(2, "MERGED", "", "fix")
	pull(3, "MERGED", "mona/board", "fix")
	pull(4, "OPEN", "zed/board", "fix")
	pull(5, "CLOSED", "gone/board", "fix")
	pull(6, "OPEN", "", `a"}{\b%s`)
	pull(7, "MERGED", "", `a"}{\b%s`)
	pull(8, "OPEN", "gone/board", "orphan")
	pull(9, "MERGED", "mona/board", "orphan")
	pull(10, "MERGED", "", "orphan")
	pull(11, "OPEN", "", "busy")
	pull(12, "MERGED", "", "crowded")
	pull(13, "OPEN", "", "popular")
	pull(14, "MERGED", "", "reused")
	s.fake.Put("acme/board", githubtest.PullRequest{Number: 15, State: "OPEN", HeadRepo: "zed/board", HeadRefName: "hidden", Forbidden: []string{"headRepository"}})
	for n := range 101 {
		pull(1000+n, "CLOSED", "zed/board", "busy")
		pull(2000+n, "OPEN", "zed/board", "crowded")
	}
	for n := range shortPage {
		pull(3000+n, "OPEN", "zed/board", "popular")
		pull(4000+n, "CLOSED", "zed/board", "reused")
	}
	pull(16, "MERGED", "mona/board", "reused")
	pull(17, "MERGED", "", "thronged")
	for n := range 101 {
		pull(5000+n, "OPEN", "zed/board", "thronged")
	}
	for n := range shortPage {
		pull(6000+n, "CLOSED", "zed/board", "thronged")
	}
	s.fake.Put("acme/board", githubtest.PullRequest{Number: 18, State: "CLOSED", HeadRepo: "mona/board", HeadRefName: "denied", Forbidden: []string{"headRepository"}})
	var branches []Branch
	var want []string
	for _, tc := range []struct{ repo, name, want string }{
		{"acme/board", "fix", "[2 1]"},
		{"ACME/Board", "fix", "[2 1]"},
		{"mona/board", "fix", "[3]"},
		{"zed/board", "fix", "[4]"},
		{"gone/board", "fix", "[] doubtful"},
		{"", "fix", "[] doubtful"},
		{"acme/board", "new", "[]"},
		{"acme/board", `a"}{\b%s`, "[6 7]"},
		{"mona/board", "orphan", "[9] doubtful"},
		{"acme/board", "orphan", "[10]"},
		{"acme/board", "busy", "[11] cut off"},
		{"acme/board", "crowded", "[12] doubtful"},
		{"acme/board", "popular", "[13]"},
		{"acme/board", "reused", "[14]"},
		{"mona/board", "reused", "[16]"},
		{"acme/board", "thronged", "[17] doubtful"},
		{"mona/board", "denied", "[] doubtful"},
		{"acme/board", "hidden", "[]"},
		{"mona/board", "hidden", "[] doubtful"},
	} {
		branches = append(branches, Branch{repoNamed(tc.repo), tc.name})
		want = append(want, tc.want)
	}
	// With optional fields, the popular names are asked about again in full pages.
	for history, requests := range map[bool]int{false: 1, true: 2} {
		for i, b := range findOn(t, s, testToken, Query{Branches: branches, History: history}, requests).Branches {
			if got := summary(b); got != want[i] {
				t.Errorf("%v, history %t: got %s, want %s", branches[i], history, got, want[i])
			}
			if slices.ContainsFunc(b.Pulls, func(p Pull) bool { return p.From != branches[i] || p.History.Known != history }) {
				t.Errorf("%v, history %t: %#v", branches[i], history, b.Pulls)
			}
		}
	}

	for name, second := range map[string]step{"fails": answer(401, ``), "is damaged": s.damaged(t, `"open0"`, `"x"`)} {
		s.steps = []step{s.fake.RoundTrip, second}
		if got := summary(findOn(t, s, testToken, Query{Branches: onBoard("busy"), History: true}, 2).Branches[0]); got != "[11] cut off" {
			t.Errorf("if the second request %s: %s", name, got)
		}
	}
}

// GitHub charges a point for each 100 connections that a query could reach.
func TestRowsWithConnectionsComeInShortPages(t *testing.T) {
	s := newScript()
	s.steps = []step{func(r *http.Request) (*http.Response, error) {
		body, _ := io.ReadAll(r.Body) // it is in memory
		if got := bytes.Count(body, []byte("first:10,")); got != 2*MaxBranches || bytes.Contains(body, []byte("first:100")) {
			t.Errorf("%d short pages in %s", got, body)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		return s.fake.RoundTrip(r)
	}}
	findOn(t, s, testToken, Query{Branches: slices.Repeat(onBoard("fix"), MaxBranches), Standing: true, History: true}, 1)
}

func TestDamageToABranchsAnswerIsDoubt(t *testing.T) {
	const here, fork = "acme/board", "mona/board"
	both := []string{here, fork}
	for _, tc := range []struct {
		old, damage string
		repos       []string
		kept        []int
	}{
		{`{"data"`, `{"errors":[{"type":"FORBIDDEN","path":["repository","open0","nodes",0]}],"data"`, both, []int{2, 1}},
		{`{"data"`, `{"errors":[{"path":["repository","ended0","nodes",0,"closedAt"]}],"data"`, both, []int{2, 1}},
		{`{"data"`, `{"errors":[null],"data"`, both, []int{2, 1}},
		{`"hasNextPage":false`, `"hasNextPage":null`, both, []int{2, 1}},
		{`"hasNextPage":false`, `"hasNextPage":true,"hasNextPage":false`, both, []int{2, 1}},
		{`"nodes":[`, `"nodes":[null,`, both, []int{2, 1}},
		{`"totalCount":0`, `"totalCount":null`, both, []int{2, 1}},

		{`"ended0":`, `"Ended0":`, both, []int{2}},
		{`"ended0":`, `"ended0":{"nodes":[]},"ended0":`, both, []int{2}},
		{`"number":1`, `"number":"1"`, both, []int{2}},
		{`"number":1`, `"number":0`, both, []int{2}},
		{`"MERGED"`, `"CLOSED"`, both, []int{2}},
		{`"MERGED","mergedAt"`, `"OPEN","x"`, both, []int{2}},
		{`"baseRefName":"a"`, `"baseRefName":null`, both, []int{2}},
		{`"headRefOid":"1111`, `"headRefOid":"--all`, both, []int{2}},

		{`"OPEN"`, `"open"`, both, []int{1}},
		{`"OPEN"`, `"CLOSED"`, both, []int{1}},
		{`"mergedAt":null`, `"mergedAt":"2026-07-30T09:15:00Z"`, both, []int{1}},
		{`"fix"`, `"Fix"`, both, []int{1}},
		{`"isCrossRepository":false`, `"isCrossRepository":null`, []string{here}, []int{1}},
		{`"headRepository":{"id":"R_mona/board"`, `"headRepository":{"id":""`, []string{fork}, []int{1}},
		{`"fork0":`, `"fork0":{"id":"G"},"fork0":`, []string{fork}, nil},
	} {
		for _, repo := range tc.repos {
			s := newScript()
			s.fake.Put(repo)
			s.fake.Put(here,
				githubtest.PullRequest{Number: 1, State: "MERGED", HeadRepo: repo, HeadRefName: "fix", BaseRefName: "a", HeadRefOid: fmt.Sprintf("1111%036d", 0)},
				githubtest.PullRequest{Number: 2, State: "OPEN", HeadRepo: repo, HeadRefName: "fix"})
			s.steps = []step{s.damaged(t, tc.old, tc.damage)}
			b := findOn(t, s, testToken, Query{Branches: []Branch{{repoNamed(repo), "fix"}}}, 1).Branches[0]
			if !b.Doubtful || !slices.Equal(numbersOf(b.Pulls), tc.kept) {
				t.Errorf("%s in %s: %s", tc.damage, repo, summary(b))
			}
		}
	}
}
