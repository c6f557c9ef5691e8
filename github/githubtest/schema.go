package githubtest

import (
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

func loadSchema() *ast.Schema {
	return gqlparser.MustLoadSchema(&ast.Source{Input: `
		type Query { repository(owner: String!, name: String!): Repository }
		type Repository {
			id: ID!, nameWithOwner: String!
			pullRequest(number: Int!): PullRequest
			pullRequests(states: [PullRequestState!], headRefName: String, baseRefName: String, first: Int, orderBy: IssueOrder): PullRequestConnection!
		}
		type PullRequestConnection { nodes: [PullRequest], pageInfo: PageInfo!, totalCount: Int! }
		type PullRequest {
			number: Int!, title: String!, url: String!, createdAt: String!, author: Actor
			state: PullRequestState!, isDraft: Boolean!, mergedAt: String, reviewDecision: String
			baseRefName: String!, headRefName: String!, headRefOid: String!, mergeStateStatus: String!
			isCrossRepository: Boolean!, headRepository: Repository, closedAt: String, stack: PullRequestStack
			mergeable: String!, statusCheckRollup: StatusCheckRollup
			reviewRequests(first: Int): ReviewRequestConnection
			reviews(states: [PullRequestReviewState!], first: Int): PullRequestReviewConnection
			timelineItems(itemTypes: [TimelineItemType!], last: Int): TimelineItemsConnection!
		}
		type PullRequestStack { id: ID! }
		type PageInfo { hasNextPage: Boolean! }
		input IssueOrder { field: IssueOrderField!, direction: OrderDirection! }
		enum IssueOrderField { CREATED_AT }
		enum OrderDirection { ASC, DESC }
		enum PullRequestState { OPEN, CLOSED, MERGED }

		type ReviewRequestConnection { nodes: [ReviewRequest], pageInfo: PageInfo! }
		type ReviewRequest { requestedReviewer: RequestedReviewer }
		union RequestedReviewer = User | Team
		interface Actor { login: String! }
		type User implements Actor { login: String! }
		type Team { combinedSlug: String! }
		type PullRequestReviewConnection { totalCount: Int! }
		enum PullRequestReviewState { APPROVED }

		type StatusCheckRollup { state: String!, contexts(first: Int): StatusCheckRollupContextConnection! }
		type StatusCheckRollupContextConnection { nodes: [StatusCheckRollupContext], pageInfo: PageInfo! }
		union StatusCheckRollupContext = CheckRun | StatusContext
		type CheckRun { name: String!, status: String!, conclusion: String }
		type StatusContext { context: String!, state: String! }

		type TimelineItemsConnection { nodes: [TimelineItem] }
		union TimelineItem = HeadRefForcePushedEvent | BaseRefDeletedEvent
		type HeadRefForcePushedEvent { createdAt: String! }
		type BaseRefDeletedEvent { createdAt: String! }
		enum TimelineItemType { HEAD_REF_FORCE_PUSHED_EVENT, BASE_REF_DELETED_EVENT }
	`})
}

// Lack makes the fake an older server, whose schema has none of these fields,
// such as stack or statusCheckRollup. It refuses any query that selects one.
func (g *GitHub) Lack(fields ...string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.lacked = fields
}

// RequireScope makes the fake refuse any query that selects one of these
// fields, as GitHub does if a classic token lacks a scope.
func (g *GitHub) RequireScope(fields ...string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.outOfScope = fields
}

// refusals returns the errors that GitHub finds before it executes anything.
func (g *GitHub) refusals(doc *ast.QueryDocument, token string) []queryError {
	var undefined, outOfScope []queryError
	var events validator.Events
	events.OnField(func(_ *validator.Walker, field *ast.Field) {
		if slices.Contains(g.lacked, field.Name) {
			extensions := map[string]string{"code": "undefinedField", "fieldName": field.Name}
			undefined = append(undefined, queryError{Message: "The field doesn't exist.", Extensions: extensions})
		}
		if slices.Contains(g.outOfScope, field.Name) || field.ObjectDefinition.Name == "Team" && strings.Contains(token, NoOrg) {
			outOfScope = []queryError{{Type: "INSUFFICIENT_SCOPES", Message: "This query requires another scope."}}
		}
	})
	validator.Walk(g.schema, doc, &events)
	if undefined != nil {
		return undefined
	}
	return outOfScope
}
