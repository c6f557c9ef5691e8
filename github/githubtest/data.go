package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type repository struct {
	name  string
	pulls []PullRequest // highest number first
}

// Put creates the repository OWNER/NAME if need be, and adds or replaces
// pull requests in it.
func (g *GitHub) Put(name string, pulls ...PullRequest) {
	g.mu.Lock()
	defer g.mu.Unlock()
	repo := g.repos[strings.ToLower(name)]
	if repo == nil {
		repo = &repository{name: name}
		g.repos[strings.ToLower(name)] = repo
	}
	for _, p := range pulls {
		p = repo.complete(p)
		if i, found := repo.find(p.Number); found {
			repo.pulls[i] = p
		} else {
			repo.pulls = slices.Insert(repo.pulls, i, p)
		}
	}
}

func (r *repository) find(number int) (int, bool) {
	return slices.BinarySearchFunc(r.pulls, number, func(p PullRequest, n int) int { return cmp.Compare(n, p.Number) })
}

func board() []PullRequest {
	return []PullRequest{
		{Number: 16129, State: "MERGED", Title: "Keep the card order after a reload", Author: "builder-agent"},
		{Number: 16130, State: "CLOSED", Title: "Try a virtual list for long columns", Author: "builder-agent"},
		{Number: 16133, State: "OPEN", Title: "Add keyboard shortcuts for moving cards", Author: "builder-agent", Reviewers: []string{"review-agent"}},
		{Number: 16134, State: "MERGED", Title: "Fix the drag handle on touch screens", Author: "builder-agent"},
		{Number: 16135, State: "MERGED", Title: "Document the export format", Author: "docs-agent"},
		{Number: 16140, State: "OPEN", Title: "Show List<T> & 日本語 in card titles"},
		{Number: 16141, State: "OPEN", Title: "Bump zerolog", Author: "update-agent", Reviewers: []string{"review-agent", "acme/core"}},
	}
}

func (r *repository) id() string { return "R_" + strings.ToLower(r.name) }

// root returns the Query object, as the given token sees it.
func (g *GitHub) root(token string) value {
	return value{"repository": resolver(func(args value) any {
		name := fmt.Sprint(args["owner"], "/", args["name"])
		repo := g.repos[strings.ToLower(name)]
		if repo == nil {
			return notFound("Could not resolve to a Repository with the name '%s'.", name)
		}
		return value{
			"id": repo.id(),
			"pullRequest": resolver(func(args value) any {
				i, found := repo.find(integer(args["number"]))
				if !found {
					return notFound("Could not resolve to a PullRequest with the number of %v.", args["number"])
				}
				return g.fields(repo, repo.pulls[i], token)
			}),
			"pullRequests": resolver(func(args value) any {
				return connection(repo.list(args), args, func(p PullRequest) any { return g.fields(repo, p, token) })
			}),
		}
	})}
}

func (r *repository) list(args value) []PullRequest {
	pulls := slices.Clone(r.pulls)
	if states, ok := args["states"].([]any); ok {
		pulls = slices.DeleteFunc(pulls, func(p PullRequest) bool { return !slices.Contains(states, any(p.State)) })
	}
	if head, ok := args["headRefName"].(string); ok {
		pulls = slices.DeleteFunc(pulls, func(p PullRequest) bool { return p.HeadRefName != head })
	}
	if base, ok := args["baseRefName"].(string); ok {
		pulls = slices.DeleteFunc(pulls, func(p PullRequest) bool { return p.BaseRefName != base })
	}
	slices.SortStableFunc(pulls, func(a, b PullRequest) int { return b.CreatedAt.Compare(a.CreatedAt) })
	if order, _ := args["orderBy"].(map[string]any); order["direction"] != "DESC" {
		slices.Reverse(pulls)
	}
	return pulls
}

func connection[T any](items []T, args value, fields func(T) any) any {
	first := integer(args["first"])
	if first < 1 || first > 100 {
		return queryError{Type: "EXCESSIVE_PAGINATION", Message: "The `first` limit is 100 records."}
	}
	nodes := make([]any, min(first, len(items)))
	for i := range nodes {
		nodes[i] = fields(items[i])
	}
	return value{"nodes": nodes, "totalCount": len(items), "pageInfo": value{"hasNextPage": len(items) > first}}
}

// integer reads an Int that came as a literal or as a JSON variable.
func integer(v any) int {
	if f, ok := v.(float64); ok {
		return int(f)
	}
	n, _ := v.(int64)
	return int(n)
}

func notFound(format string, args ...any) queryError {
	return queryError{Type: "NOT_FOUND", Message: fmt.Sprintf(format, args...)}
}

func forbidden() queryError {
	return queryError{Type: "FORBIDDEN", Message: "Resource not accessible by integration"}
}
