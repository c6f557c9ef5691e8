package github

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// The query has no character that JSON must escape, so it is written straight
// into the request body. All that a caller typed travels as a variable.
const (
	queryHead = `query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){` +
		`repository(owner:$owner,name:$name){` +
		`pullRequests(states:$states,first:$limit,orderBy:{field:CREATED_AT,direction:DESC}){nodes{` +
		`number title url createdAt author{login} state isDraft mergedAt reviewDecision ` +
		`baseRefName headRefName headRefOid mergeStateStatus ` +
		`reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login}`

	// Fragments on Bot or EnterpriseTeam would fail on older Enterprise Servers.
	teamFields = ` ...on Team{combinedSlug}`

	listEnd = `}}}}}`

	// Lookups select no more than a verdict needs: time is GitHub's real limit.
	lookupFields = `{number state mergedAt}`
)

// alias names the lookup of a number in the query and in its answer. Recorded
// answers use these names, so changing them takes a new cassette format.
func alias(number int) string { return "pr" + strconv.Itoa(number) }

// requestBody returns the JSON that asks for req's list and all its numbers.
// Without teams it selects nothing that needs the read:org scope.
func requestBody(req schema.Request, teams bool) []byte {
	b := make([]byte, 0, 1024+64*len(req.BelievedOpen))
	b = append(b, `{"query":"`+queryHead...)
	if teams {
		b = append(b, teamFields...)
	}
	b = append(b, listEnd...)
	for _, n := range req.BelievedOpen {
		b = append(b, " "+alias(n)+":pullRequest(number:"+strconv.Itoa(n)+")"+lookupFields...)
	}
	b = append(b, `}}","variables":`...)
	return append(append(b, variables(req)...), '}')
}

func variables(req schema.Request) []byte {
	states := []string{strings.ToUpper(string(req.State))}
	if req.State == schema.All {
		states = []string{"OPEN", "CLOSED", "MERGED"}
	}
	// Strings and integers always marshal, once invalid UTF-8 is let through.
	b, _ := json.Marshal(struct {
		Owner  string   `json:"owner"`
		Name   string   `json:"name"`
		States []string `json:"states"`
		Limit  int      `json:"limit"`
	}{req.Repo.Owner, req.Repo.Name, states, req.Limit}, jsontext.AllowInvalidUTF8(true))
	return b
}
