package cassettes

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

const testToken = "ghp_testSecret"

func request(limit int, numbers ...int) schema.Request {
	return schema.Request{Repo: schema.Repo{Owner: "acme", Name: "board"}, State: schema.Open, Limit: limit, BelievedOpen: numbers}
}

func live(fake *githubtest.GitHub) github.Asker {
	return github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: fake, Credential: github.Token(testToken, "")})
}

// canned is a source that always had the same exchange, or none.
type canned struct{ x *github.Exchange }

func (c canned) Ask(_ context.Context, req schema.Request, _ string) (github.Answer, error) {
	if c.x == nil {
		return github.Answer{}, &schema.Error{Code: schema.GitHubUnavailable}
	}
	result, err := c.x.Result(req)
	return github.Answer{Result: result, Exchange: c.x}, err
}

func answering(status int, body string, header http.Header) canned {
	return canned{&github.Exchange{Status: status, Body: []byte(body), Header: header, Arrived: time.Unix(1e9, 0)}}
}

func scratch(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(tb.TempDir(), "calls.cassette")
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
}

func content(path string) string { return string(must(os.ReadFile(path))) }

// outcome makes a call, and sums it up as its code, or as its rows and verdicts.
func outcome(ctx context.Context, source github.Asker, req schema.Request) string {
	answer, err := source.Ask(ctx, req, "")
	if failure, ok := errors.AsType[*schema.Error](err); ok {
		return string(failure.Code)
	}
	words := []string{fmt.Sprint(answer.Result.Count, " rows")}
	if b := answer.Result.Belief; b != nil {
		for _, n := range b.StillOpen {
			words = append(words, fmt.Sprint(n, " OPEN"))
		}
		for _, f := range b.Falsified {
			words = append(words, fmt.Sprint(f.Number, " ", f.State))
		}
		for _, u := range b.Unverifiable {
			words = append(words, fmt.Sprint(u.Number, " ", u.Reason))
		}
	}
	return strings.Join(words, ", ")
}

func expect(tb testing.TB, source github.Asker, req schema.Request, want string) {
	tb.Helper()
	if got := outcome(tb.Context(), source, req); got != want {
		tb.Errorf("%+v: got %q, want %q", req, got, want)
	}
}
