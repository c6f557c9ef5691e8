package github

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

func repoNamed(name string) schema.Repo {
	owner, repo, _ := strings.Cut(name, "/")
	return schema.Repo{Owner: owner, Name: repo}
}

func board() schema.Repo { return repoNamed("acme/board") }

func onBoard(names ...string) (branches []Branch) {
	for _, name := range names {
		branches = append(branches, Branch{board(), name})
	}
	return branches
}

// findOn asks about acme/board, and fails the test unless that takes so many requests.
func findOn(t *testing.T, s *script, token string, q Query, requests int) Found {
	t.Helper()
	q.Repo = board()
	before := s.requests()
	found, err := clientOn(s, Token(token, "")).Find(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	if got := s.requests() - before; got != requests {
		t.Errorf("%d requests, want %d", got, requests)
	}
	return found
}

// damaged is a step that replaces the first match in the fake's answer.
func (s *script) damaged(t *testing.T, old, damage string) step {
	return func(r *http.Request) (*http.Response, error) {
		resp, err := s.fake.RoundTrip(r)
		if err != nil {
			return nil, err
		}
		body, err := io.ReadAll(resp.Body)
		if !bytes.Contains(body, []byte(old)) {
			t.Errorf("no %s in %s", old, body)
		}
		resp.Body = io.NopCloser(strings.NewReader(strings.Replace(string(body), old, damage, 1)))
		return resp, err
	}
}

func numbersOf(pulls []Pull) (numbers []int) {
	for _, p := range pulls {
		numbers = append(numbers, p.Number)
	}
	return numbers
}

func TestOneRequestFindsNumbersBranchesAndEndedOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript()
		created, head := time.Date(2025, 8, 1, 9, 0, 0, 0, time.UTC), strings.Repeat("a", 40)
		ended := created.Add(time.Hour)
		s.fake.Put("mona/board")
		for i, state := range []string{"OPEN", "MERGED", "CLOSED"} {
			s.fake.Put("acme/board", githubtest.PullRequest{
				Number: i + 1, State: state, HeadRepo: []string{"", "mona/board", "gone/board"}[i],
				HeadRefName: "fix", BaseRefName: "a", HeadRefOid: head, CreatedAt: created, MergedAt: ended,
			})
		}
		open := Pull{Ref: schema.Ref{Repo: board(), Number: 1}, State: Open, Created: created, Base: "a", From: Branch{board(), "fix"}, Head: head}
		merged, closed := open, open
		merged.Number, merged.State, merged.From.Repo, merged.Ended, merged.MergedAt = 2, Merged, repoNamed("mona/board"), ended, "2025-08-01T10:00:00Z"
		closed.Number, closed.State, closed.From.Repo, closed.Ended = 3, Closed, schema.Repo{}, ended

		got := findOn(t, s, githubtest.NoOrg, Query{Numbers: []int{3, 2, 1, 4}, Branches: []Branch{open.From, merged.From, {board(), "a"}}, Ended: true}, 1)
		if ended := numbersOf(got.Ended); !slices.Equal(ended, []int{16135, 16134, 16130, 16129, 3, 2}) {
			t.Fatal("ended:", ended)
		}
		got.Ended = got.Ended[4:]
		want := Found{
			CheckedAt: "2000-01-01T00:00:00.000Z", Newest: 16141,
			Pulls:    []Pull{closed, merged, open, {Ref: schema.Ref{Repo: board(), Number: 4}, Doubt: schema.NotFound}},
			Branches: []BranchPulls{{Pulls: []Pull{open}}, {Pulls: []Pull{merged}}, {BaseOf: 3}},
			Ended:    []Pull{closed, merged},
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestEveryShapeOfQueryIsValid(t *testing.T) {
	for _, q := range []Query{{}, {Ended: true}, {Numbers: []int{1}}, {Branches: onBoard("a")}} {
		for _, optional := range []bool{false, true} {
			q.Standing, q.History = optional, optional
			findOn(t, newScript(), testToken, q, 1)
		}
	}
}

func TestADamagedDetailLeavesTheVerdict(t *testing.T) {
	for _, tc := range []struct{ old, damage, want string }{
		{`"pr1"`, `"pr1"`, "OPEN, base a, head 40"},
		{`"number":1,`, `"number":2,`, "unresolved, base , head 0"},
		{`"createdAt":"`, `"createdAt":"yesterday`, "OPEN, base , head 40"},
		{`"baseRefName":"a"`, `"baseRefName":"a","baseRefName":"main"`, "OPEN, base , head 40"},
		{`"headRefOid":"`, `"headRefOid":"--all`, "OPEN, base a, head 0"},
	} {
		s := newScript()
		s.fake.Put("acme/board", githubtest.PullRequest{Number: 1, State: "OPEN", BaseRefName: "a"})
		s.steps = []step{s.damaged(t, tc.old, tc.damage)}
		p := findOn(t, s, testToken, Query{Numbers: []int{1}}, 1).Pulls[0]
		if got := fmt.Sprintf("%s%s, base %s, head %d", p.State, p.Doubt, p.Base, len(p.Head)); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.damage, got, tc.want)
		}
	}
}

func TestAListWithAHoleFailsAFind(t *testing.T) {
	for old, damage := range map[string]string{
		`"newest"`:         `"oldest"`,
		`{"number":16141}`: `null`,
		`"ended"`:          `"Ended"`,
		`"number":16130`:   `"number":null`,
		`"CLOSED"`:         `"OPEN"`,
	} {
		s := newScript()
		s.steps = []step{s.damaged(t, old, damage)}
		_, err := clientOn(s, Token(testToken, "")).Find(t.Context(), Query{Repo: board(), Numbers: []int{1}, Ended: true})
		if codeOf(err) != schema.GitHubUnavailable || s.requests() != 1 {
			t.Errorf("%s: %v after %d requests", damage, err, s.requests())
		}
	}
}

func TestAFindIsResentAndFailsAsACallIs(t *testing.T) {
	const noScope = `{"errors":[{"type":"INSUFFICIENT_SCOPES"}]}`
	for _, tc := range []struct {
		step     step
		optional bool
		want     schema.Code
		requests int
	}{
		{answer(503, ``), true, schema.GitHubUnavailable, 3},
		{answer(401, ``), true, schema.Unauthorized, 1},
		{answer(429, noScope), true, schema.RateLimited, 1},
		{answer(200, `{"data":{"repository":null},"errors":[{"type":"NOT_FOUND","path":["repository"]}]}`), true, schema.RepositoryNotFound, 1},
		{answer(500, `{"data":{"repository":{}}}`), false, schema.GitHubUnavailable, 1},
		{answer(200, `<html>`), true, schema.GitHubUnavailable, 2},
		{answer(200, noScope), false, schema.Forbidden, 1},
		{answer(200, noScope), true, schema.Forbidden, 6}, // each of the five fields is suspected in turn
		{failWith(io.ErrClosedPipe), true, schema.GitHubUnavailable, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := newScript(slices.Repeat([]step{tc.step}, 9)...)
			_, err := clientOn(s, Token(testToken, "")).Find(t.Context(), Query{Repo: board(), Branches: onBoard("fix"), Standing: tc.optional})
			if codeOf(err) != tc.want || s.requests() != tc.requests {
				t.Errorf("got %v in %d requests, want %s in %d", err, s.requests(), tc.want, tc.requests)
			}
		})
	}
}

func TestABadQueryIsNotSent(t *testing.T) {
	many := make([]int, schema.MaxBelieved+1)
	for i := range many {
		many[i] = i + 1
	}
	s := newScript()
	c := clientOn(s, Token(testToken, ""))
	for _, q := range []Query{
		{}, {Repo: board(), Numbers: []int{0}}, {Repo: board(), Numbers: []int{1, 2, 1}}, {Repo: board(), Numbers: many},
		{Repo: board(), Branches: onBoard("")}, {Repo: board(), Branches: slices.Repeat(onBoard("a"), MaxBranches+1)},
	} {
		for _, source := range []Source{c, ToolOnly(c)} {
			if _, err := source.Find(t.Context(), q); codeOf(err) != schema.InvalidInput || s.requests() > 0 {
				t.Errorf("%v: %v", q, err)
			}
		}
	}
}

func TestToolOnlyFindsStatesInOneCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript()
		merged := time.Date(2026, 8, 1, 9, 0, 0, 0, time.UTC)
		s.fake.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "MERGED", MergedAt: merged})
		source := ToolOnly(clientOn(s, Token(testToken, "")))
		got, err := source.Find(t.Context(), Query{Repo: board(), Numbers: []int{5, 20000, 16130, 16133}, Standing: true, History: true})
		ref := func(n int) schema.Ref { return schema.Ref{Repo: board(), Number: n} }
		want := Found{CheckedAt: "2000-01-01T00:00:00.000Z", Newest: 16141, Pulls: []Pull{
			{Ref: ref(5), Doubt: schema.NotFound},
			{Ref: ref(20000), State: Merged, MergedAt: "2026-08-01T09:00:00Z", Ended: merged},
			{Ref: ref(16130), State: Closed},
			{Ref: ref(16133), State: Open},
		}}
		if diff := cmp.Diff(want, got); diff != "" || err != nil || s.requests() != 1 || source.Detailed() {
			t.Error(err, s.requests(), diff)
		}
		for q, want := range map[*Query]schema.Code{{}: "", {Ended: true}: schema.InvalidInput, {Branches: onBoard("a")}: schema.InvalidInput} {
			q.Repo = board()
			if _, err := source.Find(t.Context(), *q); codeOf(err) != want {
				t.Errorf("%v: %v", q, err)
			}
		}
	})
}

func TestAHeadInTheRepositoryItselfHasTheNameThatWasAsked(t *testing.T) {
	s := newScript()
	s.steps = []step{s.damaged(t, `"nameWithOwner":"acme/board"`, `"nameWithOwner":"acme/renamed"`)}
	if from := findOn(t, s, testToken, Query{Numbers: []int{16133}}, 1).Pulls[0].From; from != (Branch{board(), "topic-16133"}) {
		t.Error(from)
	}
}
