package github_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

func ExampleClient_Ask() {
	client := github.NewClient(github.Config{
		Endpoint:   "https://api.github.com/graphql",
		Transport:  githubtest.New(), // leave this out to ask GitHub
		Credential: github.Token("a-token", "GH_TOKEN"),
	})
	answer, err := client.Ask(context.Background(), schema.Request{
		Repo:         schema.Repo{Owner: "acme", Name: "board"},
		State:        schema.Open,
		Limit:        1,
		BelievedOpen: []int{16129, 16133, 99999999},
	}, "")
	if err != nil {
		log.Fatal(err)
	}
	belief := answer.Result.Belief
	fmt.Println(belief.StillOpen[0], "is still open")
	fmt.Println(belief.Falsified[0].Number, "is", belief.Falsified[0].State)
	fmt.Println(belief.Unverifiable[0].Number, "is", belief.Unverifiable[0].Reason)
	// Output:
	// 16133 is still open
	// 16129 is MERGED
	// 99999999 is not-found
}

func ExampleClient_Find() {
	fake := githubtest.New()
	fake.Put("acme/board",
		githubtest.PullRequest{Number: 12, State: "MERGED", HeadRefName: "fix-login"},
		githubtest.PullRequest{Number: 13, State: "OPEN", HeadRefName: "fix-login", HeadRepo: "stranger/board"})
	client := github.NewClient(github.Config{Endpoint: "https://api.github.com/graphql", Transport: fake, Credential: github.Token("a-token", "GH_TOKEN")})

	board := schema.Repo{Owner: "acme", Name: "board"}
	found, err := client.Find(context.Background(), github.Query{Repo: board, Branches: []github.Branch{{Repo: board, Name: "fix-login"}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, pull := range found.Branches[0].Pulls {
		fmt.Println(pull.Ref, "is", pull.State)
	}
	// Output: acme/board#12 is MERGED
}

// A kept exchange is read as a live one is, and a failure has a code.
func ExampleExchange_Result() {
	x := github.Exchange{Status: 200, Body: []byte(`{"data":{"repository":null},"errors":[{"type":"NOT_FOUND","path":["repository"]}]}`)}
	_, err := x.Result(schema.Request{Repo: schema.Repo{Owner: "acme", Name: "gone"}, Limit: 1})
	if failure, ok := errors.AsType[*schema.Error](err); ok {
		fmt.Println(failure.Code)
	}
	// Output: repository-not-found
}
