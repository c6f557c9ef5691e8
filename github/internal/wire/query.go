package wire

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// NewestFirst is the argument that orders a list of pull requests.
const NewestFirst = `orderBy:{field:CREATED_AT,direction:DESC}`

const (
	queryHead = `query($owner:String!,$name:String!,$states:[PullRequestState!],$limit:Int!){` +
		`repository(owner:$owner,name:$name){` +
		`pullRequests(states:$states,first:$limit,` + NewestFirst + `){nodes{` +
		`number title url createdAt author{login} state isDraft mergedAt reviewDecision ` +
		`baseRefName headRefName headRefOid mergeStateStatus ` +
		`reviewRequests(first:100){pageInfo{hasNextPage} nodes{requestedReviewer{__typename ...on Actor{login}`

	// Fragments on Bot or EnterpriseTeam would fail on older Enterprise Servers.
	teamFields = ` ...on Team{combinedSlug}`

	listEnd = `}}}}}`

	// Lookups select no more than a verdict needs: time is GitHub's real limit.
	lookupFields = `number state mergedAt`
)

// Query returns the request body that asks for req's list and all its numbers.
// Without teams it selects nothing that needs the read:org scope.
func Query(req schema.Request, teams bool) []byte {
	var query strings.Builder
	query.WriteString(queryHead)
	if teams {
		query.WriteString(teamFields)
	}
	query.WriteString(listEnd)
	for _, n := range req.BelievedOpen {
		query.WriteString(LookUp(n, lookupFields))
	}
	query.WriteString(`}}`)

	states := []string{strings.ToUpper(string(req.State))}
	if req.State == schema.All {
		states = []string{"OPEN", "CLOSED", "MERGED"}
	}
	return Body(query.String(), struct {
		Owner  string   `json:"owner"`
		Name   string   `json:"name"`
		States []string `json:"states"`
		Limit  int      `json:"limit"`
	}{req.Repo.Owner, req.Repo.Name, states, req.Limit})
}

// Alias returns the name that a number is looked up under: pr12 for 12. Recorded
// answers use these names, so changing them takes a new cassette format.
func Alias(number int) string { return "pr" + strconv.Itoa(number) }

// LookUp returns the part of a query that selects some fields of one pull request.
func LookUp(number int, fields string) string {
	return " " + Alias(number) + ":pullRequest(number:" + strconv.Itoa(number) + "){" + fields + "}"
}

// Body returns a request's body. All that a caller typed must travel in the variables.
func Body(query string, variables any) []byte {
	// Strings and integers always marshal, once invalid UTF-8 is let through.
	body, _ := json.Marshal(struct {
		Query     string `json:"query"`
		Variables any    `json:"variables"`
	}{query, variables}, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	return body
}
