package scenario

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"stillopen/schema"
)

// A reply is the body of GitHub's answer.
type reply struct {
	Data struct {
		// Repository has the list, and each lookup under its alias.
		Repository map[string]any `json:"repository,omitzero"`
	} `json:"data"`
	Errors []typedError `json:"errors,omitzero"`
}

type typedError struct {
	Type string   `json:"type"`
	Path []string `json:"path,omitzero"`
}

type page struct {
	Nodes []*node `json:"nodes"`
}

// A node is a row of the list.
type node struct {
	Number           int             `json:"number"`
	Title            string          `json:"title"`
	URL              string          `json:"url"`
	CreatedAt        string          `json:"createdAt"`
	Author           *schema.Author  `json:"author"`
	State            string          `json:"state"`
	IsDraft          bool            `json:"isDraft"`
	MergedAt         *string         `json:"mergedAt"`
	ReviewDecision   *string         `json:"reviewDecision"`
	ReviewRequests   *reviewRequests `json:"reviewRequests"`
	BaseRefName      string          `json:"baseRefName"`
	HeadRefName      string          `json:"headRefName"`
	HeadRefOid       string          `json:"headRefOid"`
	MergeStateStatus *string         `json:"mergeStateStatus"`
}

type reviewRequests struct {
	PageInfo struct {
		HasNextPage bool `json:"hasNextPage"`
	} `json:"pageInfo"`
	Nodes []reviewRequest `json:"nodes"`
}

type reviewRequest struct {
	Reviewer reviewer `json:"requestedReviewer"`
}

type reviewer struct {
	Typename     string  `json:"__typename"`
	Login        *string `json:"login,omitzero"`
	CombinedSlug *string `json:"combinedSlug,omitzero"`
}

func reviewRequestOf(r schema.ReviewRequest) reviewRequest {
	if r.Kind == "team" {
		return reviewRequest{reviewer{Typename: "Team", CombinedSlug: r.Login}}
	}
	return reviewRequest{reviewer{Typename: strings.ToUpper(r.Kind[:1]) + r.Kind[1:], Login: r.Login}}
}

// A lookup is the row of one number.
type lookup struct {
	Number   int     `json:"number"`
	State    string  `json:"state"`
	MergedAt *string `json:"mergedAt"`
}

// lookUp adds what GitHub says of a number. p is nil if no pull request has that number.
func (r *reply) lookUp(number int, p *pull) {
	alias := "pr" + strconv.Itoa(number)
	r.Data.Repository[alias] = nil
	switch {
	case p == nil, p.staged == schema.NotFound:
		r.Errors = append(r.Errors, typedError{"NOT_FOUND", []string{"repository", alias}})
	case p.staged == schema.LookupError:
		r.Errors = append(r.Errors, typedError{"FORBIDDEN", []string{"repository", alias}})
	case p.staged == schema.Unresolved: // null, and no error says why
	case p.staged == schema.UnrecognizedState:
		r.Data.Repository[alias] = lookup{Number: number, State: "UNRECOGNIZED"}
	default:
		r.Data.Repository[alias] = lookup{number, p.State, p.MergedAt}
	}
}

// failures returns the codes that a repository may have. The rest are faults
// of a call's arguments or of a cassette.
func failures() []schema.Code {
	return slices.DeleteFunc(schema.Codes(), func(code schema.Code) bool { return code == schema.InvalidInput || code == schema.ReplayMiss })
}

// refusal returns what GitHub sends when a call fails with code. An [ownFailure] never reaches GitHub, and has none.
func refusal(code schema.Code) (status int, _ reply) {
	switch code {
	case schema.Unauthorized:
		return http.StatusUnauthorized, reply{}
	case schema.RateLimited:
		return http.StatusOK, reply{Errors: []typedError{{Type: "RATE_LIMITED"}}}
	case schema.RepositoryNotFound:
		return http.StatusOK, reply{Errors: []typedError{{"NOT_FOUND", []string{"repository"}}}}
	case schema.Forbidden:
		return http.StatusOK, reply{Errors: []typedError{{"FORBIDDEN", []string{"repository"}}}}
	case schema.TooHeavy:
		return http.StatusOK, reply{Errors: []typedError{{Type: "RESOURCE_LIMITS_EXCEEDED"}}}
	default:
		return http.StatusServiceUnavailable, reply{}
	}
}
