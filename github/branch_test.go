package github

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

func branch(head, name string, number int) Branch {
	owner, repo, _ := strings.Cut(head, "/")
	return Branch{Repo: request().Repo, Head: schema.Repo{Owner: owner, Name: repo}, Name: name, Number: number}
}

// summary is p in a line, such as "open [2] ended [1] doubtful".
func summary(p *BranchPulls, err error) string {
	if err != nil {
		return string(codeOf(err))
	}
	var ended []int
	for _, e := range p.Ended {
		ended = append(ended, e.Number)
	}
	s := fmt.Sprint("open ", p.Open, " ended ", ended)
	if p.Doubtful {
		s += " doubtful"
	}
	if p.IsBase {
		s += " base"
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
	pull(6, "OPEN", "", `a"}{\b`)
	pull(7, "MERGED", "mona/board", "main")
	pull(8, "OPEN", "gone/board", "orphan")
	pull(9, "MERGED", "mona/board", "orphan")
	pull(10, "MERGED", "", "orphan")
	pull(11, "OPEN", "", "busy")
	pull(12, "MERGED", "", "crowded")
	for n := range 101 {
		pull(1000+n, "CLOSED", "zed/board", "busy")
		pull(2000+n, "OPEN", "zed/board", "crowded")
	}
	for b, want := range map[Branch]string{
		branch("acme/board", "fix", 0):     "open [] ended [2 1]",
		branch("ACME/Board", "fix", 0):     "open [] ended [2 1]",
		branch("mona/board", "fix", 0):     "open [] ended [3]",
		branch("zed/board", "fix", 0):      "open [4] ended []",
		branch("gone/board", "fix", 0):     "open [] ended [] doubtful",
		branch("acme/board", "new", 0):     "open [] ended []",
		branch("acme/board", `a"}{\b`, 0):  "open [6] ended []",
		branch("mona/board", "main", 0):    "open [] ended [7] base",
		branch("mona/board", "orphan", 0):  "open [] ended [] doubtful",
		branch("acme/board", "orphan", 0):  "open [] ended [10]",
		branch("acme/board", "busy", 0):    "open [11] ended []",
		branch("acme/board", "crowded", 0): "open [] ended [] doubtful",
		branch("gone/board", "", 5):        "open [] ended [5]",
		branch("acme/board", "main", 4):    "open [4] ended [] base",
		branch("acme/board", "", 99):       "open [] ended [] doubtful",
	} {
		before := s.requests()
		got := summary(clientOn(s, Token(githubtest.NoOrg, "")).AskBranch(t.Context(), b))
		if got != want || s.requests() != before+1 {
			t.Errorf("%+v: got %s in %d requests, want %s", b, got, s.requests()-before, want)
		}
	}
}

func TestAnEndedPullRequestHasWhatTellsIfABranchCarriesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, created, oid := newScript(), time.Date(2026, 8, 1, 9, 0, 0, 0, time.UTC), strings.Repeat("a", 40)
		s.fake.Put("acme/board", githubtest.PullRequest{
			Number: 1, State: "MERGED", HeadRefName: "fix", BaseRefName: "release", HeadRefOid: oid, CreatedAt: created, MergedAt: created.Add(time.Hour),
		})
		got, err := clientOn(s, Token(testToken, "")).AskBranch(t.Context(), branch("acme/board", "fix", 0))
		want := &BranchPulls{CheckedAt: "2000-01-01T00:00:00.000Z", Ended: []EndedPull{{
			Falsified: schema.Falsified{Number: 1, State: "MERGED", MergedAt: new("2026-08-01T10:00:00Z")}, Created: created, HeadOid: oid, Base: "release",
		}}, Pulls: []Pull{{Number: 1, State: "MERGED", MergedAt: "2026-08-01T10:00:00Z", Created: created, Ended: created.Add(time.Hour), HeadOid: oid, Base: "release"}}}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(err, diff)
		}
	})
}

func TestABranchIsResentAndFailsAsAListIs(t *testing.T) {
	fix := branch("acme/board", "topic-16133", 0)
	for _, tc := range []struct {
		branch   Branch
		first    step
		want     string
		requests int
	}{
		{fix, answer(503, ``), "open [16133] ended []", 2},
		{fix, answer(429, ``), "rate-limited", 1},
		{fix, answer(200, `<html>`), "github-unavailable", 1},
		{fix, answer(500, `{"data":{"repository":{}}}`), "github-unavailable", 1},
		{fix, answer(200, `{"errors":[{"type":"INSUFFICIENT_SCOPES"}]}`), "forbidden", 1}, // it has no team fields to leave out
		{fix, answer(200, `{"data":{"repository":null},"errors":[{"type":"NOT_FOUND","path":["repository"]}]}`), "repository-not-found", 1},
		{branch("acme/board", "", 0), nil, "invalid-input", 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newScript(tc.first)
			if got := summary(clientOn(s, Token(testToken, "")).AskBranch(t.Context(), tc.branch)); got != tc.want || s.requests() != tc.requests {
				t.Errorf("got %s in %d requests, want %s in %d", got, s.requests(), tc.want, tc.requests)
			}
		})
	}
}
