package githubtest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A PullRequest is what the fake knows of one. The other fields that a query
// can select are made up from its number and state.
type PullRequest struct {
	Number    int
	State     string // OPEN, CLOSED or MERGED
	Title     string
	Author    string   // "" for a deleted account
	Reviewers []string // logins, and ORG/SLUG for teams

	// HeadRepo is the OWNER/NAME of the fork that it comes from, if any. A fork
	// that was never given to [GitHub.Put] is a deleted or hidden one.
	HeadRepo string

	Stacked bool // it is in one of GitHub's own stacks

	// These are made up too, if they are zero.
	HeadRefName string // topic-NUMBER
	BaseRefName string // main
	HeadRefOid  string
	CreatedAt   time.Time
	MergedAt    time.Time // a day after its creation; if it is CLOSED, when it was closed
}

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

// complete makes up what p leaves out.
func (r *repository) complete(p PullRequest) PullRequest {
	commit := sha256.Sum256(fmt.Append(nil, r.name, p.Number))
	p.HeadRepo = cmp.Or(p.HeadRepo, r.name)
	p.HeadRefName = cmp.Or(p.HeadRefName, fmt.Sprint("topic-", p.Number))
	p.BaseRefName = cmp.Or(p.BaseRefName, "main")
	p.HeadRefOid = cmp.Or(p.HeadRefOid, fmt.Sprintf("%x", commit[:20]))
	p.CreatedAt = cmp.Or(p.CreatedAt, time.Date(2026, time.July, 18, 0, 0, 0, 0, time.UTC).Add(time.Duration(min(p.Number, 1e8))*time.Minute))
	p.MergedAt = cmp.Or(p.MergedAt, p.CreatedAt.Add(24*time.Hour))
	return p
}

func (r *repository) id() string { return "R_" + strings.ToLower(r.name) }

// fields returns r's pull request p as a GraphQL object.
func (g *GitHub) fields(r *repository, p PullRequest, token string) value {
	head := g.repos[strings.ToLower(p.HeadRepo)]
	v := value{
		"number":            p.Number,
		"title":             p.Title,
		"url":               fmt.Sprintf("https://github.com/%s/pull/%d", r.name, p.Number),
		"createdAt":         p.CreatedAt.UTC().Format(time.RFC3339),
		"state":             p.State,
		"isDraft":           false,
		"baseRefName":       p.BaseRefName,
		"headRefName":       p.HeadRefName,
		"headRefOid":        p.HeadRefOid,
		"isCrossRepository": head != r,
		"mergeStateStatus":  "UNKNOWN",
		"reviewRequests": resolver(func(args value) any {
			return connection(p.Reviewers, args, func(login string) value {
				return value{"requestedReviewer": reviewer(login, token)}
			})
		}),
	}
	if head != nil {
		v["headRepository"] = value{"id": head.id()}
	}
	if p.Stacked {
		v["stack"] = value{"id": "S_1"}
	}
	if p.State != "OPEN" {
		v["closedAt"] = p.MergedAt.UTC().Format(time.RFC3339)
	}
	if p.Author != "" {
		v["author"] = value{"__typename": "User", "login": p.Author}
	}
	switch {
	case p.State == "MERGED":
		v["mergedAt"] = p.MergedAt.UTC().Format(time.RFC3339)
	case p.State == "OPEN" && len(p.Reviewers) > 0:
		v["reviewDecision"], v["mergeStateStatus"] = "REVIEW_REQUIRED", "BLOCKED"
	case p.State == "OPEN":
		v["mergeStateStatus"] = "CLEAN"
	}
	return v
}

func reviewer(login, token string) any {
	switch {
	case !strings.Contains(login, "/"):
		return value{"__typename": "User", "login": login}
	case strings.Contains(token, NoMembers):
		return queryError{Type: "FORBIDDEN", Message: "Resource not accessible by integration"}
	default:
		return value{"__typename": "Team", "combinedSlug": login}
	}
}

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
				return connection(repo.list(args), args, func(p PullRequest) value { return g.fields(repo, p, token) })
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

func connection[T any](items []T, args value, fields func(T) value) any {
	first := integer(args["first"])
	if first < 1 || first > 100 {
		return queryError{Type: "EXCESSIVE_PAGINATION", Message: "The `first` limit is 100 records."}
	}
	nodes := make([]value, min(first, len(items)))
	for i := range nodes {
		nodes[i] = fields(items[i])
	}
	return value{"nodes": nodes, "pageInfo": value{"hasNextPage": len(items) > first}}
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
