package githubtest

import (
	"bytes"
	"encoding/json"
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
			id: ID!
			pullRequest(number: Int!): PullRequest
			pullRequests(states: [PullRequestState!], headRefName: String, baseRefName: String, first: Int, orderBy: IssueOrder): PullRequestConnection!
		}
		type PullRequestConnection { nodes: [PullRequest], pageInfo: PageInfo! }
		type PullRequest {
			number: Int!, title: String!, url: String!, createdAt: String!, author: Actor
			state: PullRequestState!, isDraft: Boolean!, mergedAt: String, reviewDecision: String
			baseRefName: String!, headRefName: String!, headRefOid: String!, mergeStateStatus: String!
			isCrossRepository: Boolean!, headRepository: Repository, closedAt: String, stack: PullRequestStack
			reviewRequests(first: Int): ReviewRequestConnection
		}
		type PullRequestStack { id: ID! }
		type ReviewRequestConnection { nodes: [ReviewRequest], pageInfo: PageInfo! }
		type ReviewRequest { requestedReviewer: RequestedReviewer }
		type PageInfo { hasNextPage: Boolean! }
		union RequestedReviewer = User | Team
		interface Actor { login: String! }
		type User implements Actor { login: String! }
		type Team { combinedSlug: String! }
		input IssueOrder { field: IssueOrderField!, direction: OrderDirection! }
		enum IssueOrderField { CREATED_AT }
		enum OrderDirection { ASC, DESC }
		enum PullRequestState { OPEN, CLOSED, MERGED }
	`})
}

// A value is a GraphQL object. Each field holds a scalar, a value, a slice of
// values, a queryError, or a resolver that returns one of those.
type value map[string]any

type resolver func(args value) any

type queryError struct {
	Type    string `json:"type,omitempty"`
	Path    []any  `json:"path,omitempty"`
	Message string `json:"message"`
}

type response struct {
	Data   json.RawMessage `json:"data,omitempty"`
	Errors []queryError    `json:"errors,omitempty"`
}

func (g *GitHub) answer(query string, variables map[string]any, token string) response {
	doc, invalid := gqlparser.LoadQueryWithRules(g.schema, query, nil)
	if invalid != nil {
		return response{Errors: []queryError{{Message: invalid.Error()}}}
	}
	if len(doc.Operations) != 1 {
		return response{Errors: []queryError{{Message: "Expected one operation"}}}
	}
	operation := doc.Operations[0]
	variables, err := validator.VariableValues(g.schema, operation, variables)
	if err != nil {
		return response{Errors: []queryError{{Message: err.Error()}}}
	}
	// GitHub checks a classic token's scopes before it executes anything.
	if strings.Contains(token, NoOrg) && selectsTeam(operation.SelectionSet) {
		return response{Errors: []queryError{{Type: "INSUFFICIENT_SCOPES", Message: "This query requires the read:org scope."}}}
	}

	g.mu.RLock()
	defer g.mu.RUnlock()
	e := execution{schema: g.schema, variables: variables}
	e.write(g.root(token), operation.SelectionSet, nil)
	return response{Data: e.data.Bytes(), Errors: e.errors}
}

func selectsTeam(set ast.SelectionSet) bool {
	return slices.ContainsFunc(set, func(selection ast.Selection) bool {
		switch s := selection.(type) {
		case *ast.Field:
			return selectsTeam(s.SelectionSet)
		case *ast.InlineFragment:
			return s.TypeCondition == "Team" || selectsTeam(s.SelectionSet)
		}
		return false
	})
}

// An execution writes the selected fields in the order of the query.
type execution struct {
	schema    *ast.Schema
	variables map[string]any
	data      bytes.Buffer
	errors    []queryError
}

func (e *execution) write(v any, set ast.SelectionSet, path []any) {
	switch v := v.(type) {
	case queryError:
		v.Path = slices.Clone(path)
		e.errors = append(e.errors, v)
		e.data.WriteString("null")
	case []value:
		e.data.WriteByte('[')
		for i, item := range v {
			e.separate(i)
			e.write(item, set, append(path, i))
		}
		e.data.WriteByte(']')
	case value:
		e.data.WriteByte('{')
		for i, field := range e.fields(v, set) {
			e.separate(i)
			e.data.WriteString(`"` + field.Alias + `":`)
			member := v[field.Name]
			if resolve, ok := member.(resolver); ok {
				member = resolve(field.ArgumentMap(e.variables))
			}
			e.write(member, field.SelectionSet, append(path, field.Alias))
		}
		e.data.WriteByte('}')
	default:
		e.data.Write(encode(v))
	}
}

func (e *execution) separate(i int) {
	if i > 0 {
		e.data.WriteByte(',')
	}
}

// fields flattens the inline fragments that apply to v.
func (e *execution) fields(v value, set ast.SelectionSet) (fields []*ast.Field) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			fields = append(fields, s)
		case *ast.InlineFragment:
			types := e.schema.GetPossibleTypes(e.schema.Types[s.TypeCondition])
			if slices.ContainsFunc(types, func(t *ast.Definition) bool { return t.Name == v["__typename"] }) {
				fields = append(fields, e.fields(v, s.SelectionSet)...)
			}
		}
	}
	return fields
}

// encode returns v as GitHub writes JSON: compact, with HTML left alone.
func encode(v any) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err) // v is the fake's own data
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}
