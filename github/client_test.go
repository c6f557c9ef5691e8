package github

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestGoldenCallWithoutABelief(t *testing.T) {
	got, err := clientOn(newScript(), nil).Ask(t.Context(), request(), testToken)
	if err != nil {
		t.Fatal(err)
	}
	for path, value := range map[string]jsontext.Value{
		"testdata/no-belief.request.json": got.Exchange.RequestBody,
		"testdata/no-belief.result.json":  jsontext.Value(marshal(t, got.Result)),
	} {
		err := value.Indent()
		if value = append(value, '\n'); err == nil && *update {
			err = os.WriteFile(path, value, 0o644)
		}
		want, readErr := os.ReadFile(path)
		if diff := cmp.Diff(string(want), string(value)); diff != "" || errors.Join(err, readErr) != nil {
			t.Errorf("%s has drifted; run make golden if that is meant (%v)\n%s", path, errors.Join(err, readErr), diff)
		}
	}
}

func TestStateAndLimitShapeTheListAndNeverAVerdict(t *testing.T) {
	want := map[int]string{16129: "MERGED", 16130: "CLOSED", 16133: "OPEN"}
	numbers := []int{16129, 16130, 16133}
	for n := 1; len(numbers) < schema.MaxBelieved; n++ {
		numbers, want[n] = append(numbers, n), "not-found"
	}
	for state, rows := range map[schema.State]int{schema.Open: 3, schema.Closed: 1, schema.Merged: 3, schema.All: 7} {
		for _, limit := range []int{1, 100} {
			s, req := newScript(), request(numbers...)
			req.State, req.Limit = state, limit
			got, err := clientOn(s, nil).Ask(t.Context(), req, testToken)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, verdicts(got.Result.Belief)); diff != "" || got.Result.Count != min(rows, limit) || s.requests() != 1 {
				t.Errorf("%s, limit %d: %d rows in %d requests\n%s", state, limit, got.Result.Count, s.requests(), diff)
			}
		}
	}
}

func TestEachCallReadsAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript()
		s.steps = []step{after(1204*time.Millisecond, s.fake.RoundTrip)}
		c := clientOn(s, Token(testToken, ""))
		first, err := c.Ask(t.Context(), request(16133), "")
		if err != nil || first.Result.CheckedAt != "2000-01-01T00:00:01.204Z" || verdicts(first.Result.Belief)[16133] != "OPEN" {
			t.Fatalf("got %+v, %v", first.Result, err)
		}
		s.fake.Put("acme/board", githubtest.PullRequest{Number: 16133, State: "MERGED"})
		second, err := c.Ask(t.Context(), request(16133), "")
		if err != nil || verdicts(second.Result.Belief)[16133] != "MERGED" {
			t.Fatalf("got %+v, %v", second.Result, err)
		}
		if kept, err := first.Exchange.Result(request(16133)); err != nil || !cmp.Equal(kept, first.Result) {
			t.Errorf("the first exchange now reads %+v, %v", kept, err)
		}
	})
}

func TestPassingFaultsAreRiddenOutInUnderTwoSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := newScript(answer(503, ``), failWith(io.ErrUnexpectedEOF)), time.Now()
		err := ask(t.Context(), clientOn(s, nil), testToken)
		if took := time.Since(began); err != nil || s.requests() != 3 || took == 0 || took >= 2*time.Second {
			t.Errorf("got %v after %d requests and %v", err, s.requests(), took)
		}
	})
}

func TestABodyThatBreaksOffIsAskedForAgain(t *testing.T) {
	var requests atomic.Int64
	fake := githubtest.New()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) > 1 {
			fake.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Length", "1000")
		_, _ = io.WriteString(w, `{"data":`)
	}))
	defer server.Close()
	err := ask(t.Context(), NewClient(Config{Endpoint: server.URL, Transport: server.Client().Transport}), testToken)
	if err != nil || requests.Load() != 2 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestTheLastExchangeIsKeptOnlyIfItEndsAsTheCallDid(t *testing.T) {
	for status, kept := range map[int]bool{503: true, 200: false} {
		synctest.Test(t, func(t *testing.T) {
			body := map[int]string{200: `{"errors":[{"type":"INSUFFICIENT_SCOPES"}]}`}[status]
			got, err := clientOn(newScript(answer(status, body), failWith(errors.New("no route"))), nil).Ask(t.Context(), request(), testToken)
			if codeOf(err) != schema.GitHubUnavailable || (got.Exchange != nil) != kept {
				t.Errorf("after %d: got %v with %+v", status, err, got.Exchange)
			}
		})
	}
}

func TestTeamFieldsAreLeftOutForTenMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript()
		c := clientOn(s, nil)
		for _, call := range []struct {
			wait        time.Duration
			token, team string
			requests    int
		}{
			{0, githubtest.NoOrg, `{"kind":"team","login":null}`, 2},
			{0, testToken, `{"kind":"team","login":"acme/core"}`, 1},
			{0, githubtest.NoMembers, `{"kind":"unknown","login":null}`, 1},
			{10*time.Minute - 1, githubtest.NoOrg, `{"kind":"team","login":null}`, 1},
			{1, githubtest.NoOrg, `{"kind":"team","login":null}`, 2},
		} {
			time.Sleep(call.wait)
			before := s.requests()
			got, err := c.Ask(t.Context(), request(), call.token)
			if err != nil {
				t.Fatal(err)
			}
			if team := marshal(t, (*got.Result.PullRequests[0].ReviewRequests)[0]); team != call.team || s.requests()-before != call.requests {
				t.Errorf("%+v: got %s in %d requests", call, team, s.requests()-before)
			}
		}
	})
}

func TestALimitedCredentialWaitsAndNoOtherDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript(answer(429, ``, "Retry-After", "30"))
		c := clientOn(s, nil)
		_ = ask(t.Context(), c, "limited")
		time.Sleep(20 * time.Second)
		if err := ask(t.Context(), c, "limited"); limitedBy(err) != "github" || !strings.HasSuffix(fmt.Sprint(err), "Retry in 10 s.") || s.requests() != 1 {
			t.Errorf("while limited: %v after %d requests", err, s.requests())
		}
		if err := ask(t.Context(), c, "another"); err != nil {
			t.Errorf("another credential: %v", err)
		}
		time.Sleep(10 * time.Second)
		if err := ask(t.Context(), c, "limited"); err != nil {
			t.Errorf("after the wait: %v", err)
		}
	})
}

func TestFiftyFlyAThousandWaitAndTheRestAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent, refused atomic.Int64
		land := make(chan struct{})
		c := clientOn(step(func(r *http.Request) (*http.Response, error) {
			sent.Add(1)
			<-land
			return answer(429, ``)(r)
		}), nil)
		var calls sync.WaitGroup
		for range 1060 {
			calls.Go(func() {
				if codeOf(ask(t.Context(), c, testToken)) == schema.RateLimited {
					refused.Add(1)
				}
			})
		}
		synctest.Wait()
		if sent.Load() != 50 || refused.Load() != 10 {
			t.Errorf("%d in flight, %d refused", sent.Load(), refused.Load())
		}
		close(land)
		calls.Wait()
		if sent.Load() != 50 || refused.Load() != 1060 {
			t.Errorf("after GitHub's limit: %d sent, %d refused", sent.Load(), refused.Load())
		}
	})
}

func TestACallThatWaitsForHalfItsTimeIsNeverSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newScript(slices.Repeat([]step{after(time.Hour, nil)}, maxInFlight)...)
		c := clientOn(s, logins(new(atomic.Int64), "good")) // whose second counts as waiting
		for range maxInFlight {
			go func() { _ = ask(t.Context(), c, "good") }()
		}
		ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
		defer cancel()
		began := time.Now()
		synctest.Wait()
		err := ask(ctx, c, "")
		if limitedBy(err) != "queue" || time.Since(began) != 4*time.Second || s.requests() != maxInFlight {
			t.Errorf("got %v after %v and %d requests", err, time.Since(began), s.requests())
		}
	})
}

func TestRestrictionsAreBounded(t *testing.T) {
	b := newBudgets()
	for i := range 2 * maxRemembered {
		b.pause(budgetOf(fmt.Sprint(i)), time.Hour)
		b.leaveOutTeams(budgetOf(fmt.Sprint(i)))
	}
	if b.pausedUntil.Len() != maxRemembered || b.teamlessUntil.Len() != maxRemembered {
		t.Errorf("%d and %d entries", b.pausedUntil.Len(), b.teamlessUntil.Len())
	}
}

func TestAnEchoedTokenGoesNoFurther(t *testing.T) {
	var log bytes.Buffer
	ctx := zerolog.New(&log).WithContext(t.Context())
	c := clientOn(newScript(answer(400, `{"message":"no good: `+testToken+`"}`, "X-Github-Request-Id", testToken), failWith(errors.New(testToken))), nil)
	got, first := c.Ask(ctx, request(), testToken)
	second := ask(ctx, c, testToken)
	all := fmt.Sprint(&log, string(got.Exchange.Body), got.Exchange.Header, first, second, errors.Unwrap(second))
	if strings.Contains(all, testToken) || !strings.Contains(log.String(), "no good") {
		t.Errorf("want GitHub's words in the log, and the token nowhere: %s", all)
	}
}

func TestPointsAreThoseOfTheServersOwnCredential(t *testing.T) {
	told := func(status int, remaining string) step {
		return answer(status, listOf(""), "X-Ratelimit-Remaining", remaining, "X-Ratelimit-Limit", "5000", "X-Ratelimit-Reset", "1800")
	}
	points := func(s step, own, callers string) Points {
		got, _ := clientOn(s, Token(own, "")).Ask(t.Context(), request(), callers)
		return got.Points
	}
	got := points(told(200, "321"), testToken, "")
	if got != (Points{got.Credential, 321, 5000, time.Unix(1800, 0)}) || got.Credential == points(told(200, "321"), "another", "").Credential {
		t.Errorf("got %+v", got)
	}
	if spent := points(told(403, "0"), testToken, ""); spent.Credential != got.Credential || spent.Remaining != 0 {
		t.Errorf("with none left: %+v", spent)
	}
	for name, got := range map[string]Points{
		"a caller's token": points(told(200, "321"), testToken, "the-callers"),
		"a refused token":  points(told(401, "0"), testToken, ""),
		"a garbled header": points(told(200, "many"), testToken, ""),
		"no headers":       points(answer(200, listOf("")), testToken, ""),
	} {
		if got != (Points{}) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAConfigNeedsOnlyAnEndpoint(t *testing.T) {
	fake := githubtest.New()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.UserAgent() == "stillopen" {
			fake.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	if err := ask(t.Context(), NewClient(Config{Endpoint: server.URL}), testToken); err != nil {
		t.Error(err)
	}
}
