// Record records the project's cassettes again: from the fake GitHub, or with
// -repo and a token in GH_TOKEN or GITHUB_TOKEN, from github.com. The demo
// always comes from the fake, which alone has acme/board.
//
//	go run ./cmd/internal/record [-repo OWNER/NAME]
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"slices"
	"time"

	"stillopen/cassettes"
	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

const absent = 99999999

// A place is a GitHub, and a repository on it.
type place struct {
	origin string // what its cassettes say of where they came from
	client *github.Client
	repo   schema.Repo
}

func main() {
	repo := flag.String("repo", "", "record from this public `OWNER/NAME` on github.com; it needs an open, a merged and a closed pull request")
	flag.Parse()
	if err := run(*repo); err != nil {
		log.Fatal(err)
	}
}

func run(repoName string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	fake := fakePlace("recorded from the fake in github/githubtest", githubtest.New())
	if repoName == "" {
		transcribed := fakePlace("transcribed from a live answer of GitHub, with only its alias changed, "+
			"beside a list recorded from the fake in github/githubtest", transcript{githubtest.New()})
		return recordAll(ctx, fake, fake, transcribed)
	}
	repo, err := schema.ParseRepo(repoName, "github.com")
	if err != nil {
		return fmt.Errorf("-repo: %w", err)
	}
	live := place{"recorded from GitHub", github.NewClient(github.Config{
		Endpoint: "https://api.github.com/graphql", Transport: http.DefaultTransport, UserAgent: "stillopen/record",
		Credential: github.Token(cmp.Or(os.Getenv("GH_TOKEN"), os.Getenv("GITHUB_TOKEN")), "GH_TOKEN"),
	}), repo}
	return recordAll(ctx, fake, live, live)
}

func fakePlace(origin string, transport http.RoundTripper) place {
	return place{origin, github.NewClient(github.Config{
		Endpoint: "https://github.invalid/graphql", Transport: transport, UserAgent: "stillopen/record",
		Credential: github.Token("fake-token", ""),
	}), schema.Repo{Owner: "acme", Name: "board"}}
}

func recordAll(ctx context.Context, demo, source, notFound place) error {
	// The tests expect the mixed belief to be: open, merged, closed, absent.
	var mixed []int
	for _, state := range []schema.State{schema.Open, schema.Merged, schema.Closed} {
		answer, err := source.client.Ask(ctx, schema.Request{Repo: source.repo, State: state, Limit: 1}, "")
		if err != nil {
			return err
		}
		if answer.Result.Count == 0 {
			return fmt.Errorf("%s has no %s pull request; choose another repository", source.repo, state)
		}
		mixed = append(mixed, answer.Result.PullRequests[0].Number)
	}
	// The demo can check every number that it lists.
	listed, err := demo.client.Ask(ctx, schema.Request{Repo: demo.repo, State: schema.All, Limit: 100}, "")
	if err != nil {
		return err
	}
	numbers := []int{absent}
	for _, p := range listed.Result.PullRequests {
		numbers = append(numbers, p.Number)
	}
	slices.Sort(numbers)
	var tour []schema.Request
	for _, state := range []schema.State{schema.Open, schema.Closed, schema.Merged, schema.All} {
		tour = append(tour, schema.Request{Repo: demo.repo, State: state, Limit: 100, BelievedOpen: numbers})
	}
	ask := func(repo schema.Repo, numbers ...int) schema.Request {
		return schema.Request{Repo: repo, State: schema.Open, Limit: 3, BelievedOpen: numbers}
	}
	nowhere := schema.Repo{Owner: source.repo.Owner, Name: "no-such-repository"}
	return errors.Join(
		demo.record(ctx, "cassettes/demo.yaml", "", tour...),
		source.record(ctx, "cassettes/mixed-belief.yaml", "", ask(source.repo, append(mixed, absent)...)),
		source.record(ctx, "cassettes/missing-repository.yaml", schema.RepositoryNotFound, ask(nowhere, 1)),
		notFound.record(ctx, "cassettes/not-found.yaml", "", ask(notFound.repo, absent)),
	)
}

// record replaces the cassette at path, if each request ends in the wanted
// code, which is "" for success.
func (p place) record(ctx context.Context, path string, want schema.Code, requests ...schema.Request) error {
	draft := path + ".new"
	_ = os.Remove(draft) // left by a run that was killed
	defer os.Remove(draft)
	recorder, err := cassettes.Record(draft, p.origin, p.client)
	if err != nil {
		return err
	}
	for _, req := range requests {
		_, err := recorder.Ask(ctx, req, "")
		var got schema.Code
		if failure, ok := errors.AsType[*schema.Error](err); ok {
			got = failure.Code
		}
		if got != want {
			return errors.Join(fmt.Errorf("%s: the call ended in %q, not %q", path, got, want), err)
		}
	}
	fmt.Println(path+":", p.origin)
	return os.Rename(draft, path)
}

// A transcript puts what GitHub really answered for a missing pull request in
// place of the fake's version of it.
type transcript struct{ fake http.RoundTripper }

func (t transcript) RoundTrip(r *http.Request) (*http.Response, error) {
	const live = `"pr99999999":null}},"errors":[{"type":"NOT_FOUND","path":["repository","pr99999999"],` +
		`"message":"Could not resolve to a PullRequest with the number of 99999999."}]}`

	resp, err := t.fake.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(resp.Body)
	list, _, _ := bytes.Cut(body, []byte(`"pr99999999"`))
	resp.Body = io.NopCloser(bytes.NewBufferString(string(list) + live))
	return resp, err
}
