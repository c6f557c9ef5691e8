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

	// These are made up too, if they are zero.
	HeadRefName string // topic-NUMBER
	BaseRefName string // main
	HeadRefOid  string
	CreatedAt   time.Time
	MergedAt    time.Time // a day after its creation; if it is CLOSED, when it was closed

	Draft          bool
	Mergeable      string // CONFLICTING or UNKNOWN; if "", an open one is MERGEABLE
	ReviewDecision string // if "", REVIEW_REQUIRED for an open one with Reviewers, and else null
	Approvals      int    // at least 1 if ReviewDecision is APPROVED
	Checks         string // the rollup's state, such as SUCCESS, PENDING or FAILURE; "" for no rollup
	Runs           []Run  // if nil, one run that agrees with Checks

	ForcePushedAt time.Time // zero if never
	BaseDeletedAt time.Time // zero if never
	Stacked       bool      // it is in one of GitHub's own stacks

	// Forbidden names fields, such as mergeable, that give an error in place of
	// a value. As on GitHub, one that cannot be null takes its whole row with it.
	Forbidden []string
}

// A Run is one run of a check.
type Run struct {
	Name       string
	Conclusion string // such as SUCCESS, FAILURE or CANCELLED; "" if it is unfinished
	Status     bool   // it is a commit status, whose state is Conclusion, or PENDING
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
	if p.State == "OPEN" {
		p.Mergeable = cmp.Or(p.Mergeable, "MERGEABLE")
	}
	if p.State == "OPEN" && len(p.Reviewers) > 0 {
		p.ReviewDecision = cmp.Or(p.ReviewDecision, "REVIEW_REQUIRED")
	}
	if p.ReviewDecision == "APPROVED" {
		p.Approvals = max(p.Approvals, 1)
	}
	if p.Runs == nil {
		conclusions := map[string]string{"SUCCESS": "SUCCESS", "FAILURE": "FAILURE", "ERROR": "FAILURE"}
		p.Runs = []Run{{Name: "test", Conclusion: conclusions[p.Checks]}}
	}
	return p
}

// fields returns r's pull request p as a GraphQL object.
func (g *GitHub) fields(r *repository, p PullRequest, token string) value {
	head := g.repos[strings.ToLower(p.HeadRepo)]
	v := value{
		"__typename":        "PullRequest",
		"number":            p.Number,
		"title":             p.Title,
		"url":               fmt.Sprintf("https://github.com/%s/pull/%d", r.name, p.Number),
		"createdAt":         timestamp(p.CreatedAt),
		"state":             p.State,
		"isDraft":           p.Draft,
		"baseRefName":       p.BaseRefName,
		"headRefName":       p.HeadRefName,
		"headRefOid":        p.HeadRefOid,
		"isCrossRepository": head != r,
		"mergeable":         cmp.Or(p.Mergeable, "UNKNOWN"),
		"mergeStateStatus":  p.mergeStateStatus(),
		"reviews":           value{"totalCount": p.Approvals},
		"statusCheckRollup": resolver(func(value) any { return p.rollup(token) }),
		"timelineItems":     resolver(p.timeline),
		"reviewRequests": resolver(func(args value) any {
			return connection(p.Reviewers, args, func(login string) any {
				return value{"requestedReviewer": reviewer(login, token)}
			})
		}),
	}
	if head != nil {
		v["headRepository"] = value{"id": head.id(), "nameWithOwner": head.name}
	}
	if p.Stacked {
		v["stack"] = value{"id": "S_1"}
	}
	if p.State != "OPEN" {
		v["closedAt"] = timestamp(p.MergedAt)
	}
	if p.State == "MERGED" {
		v["mergedAt"] = timestamp(p.MergedAt)
	}
	if p.Author != "" {
		v["author"] = value{"__typename": "User", "login": p.Author}
	}
	if p.ReviewDecision != "" {
		v["reviewDecision"] = p.ReviewDecision
	}
	for _, field := range p.Forbidden {
		v[field] = forbidden()
	}
	return v
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (p PullRequest) mergeStateStatus() string {
	switch {
	case p.State != "OPEN":
		return "UNKNOWN"
	case p.Mergeable == "CONFLICTING":
		return "DIRTY"
	case p.ReviewDecision == "REVIEW_REQUIRED", p.ReviewDecision == "CHANGES_REQUESTED":
		return "BLOCKED"
	default:
		return "CLEAN"
	}
}

func reviewer(login, token string) any {
	switch {
	case !strings.Contains(login, "/"):
		return value{"__typename": "User", "login": login}
	case strings.Contains(token, NoMembers):
		return forbidden()
	default:
		return value{"__typename": "Team", "combinedSlug": login}
	}
}

func (p PullRequest) rollup(token string) any {
	switch {
	case strings.Contains(token, NoChecks):
		return forbidden()
	case p.Checks == "":
		return nil
	}
	return value{"state": p.Checks, "contexts": resolver(func(args value) any {
		return connection(p.Runs, args, func(r Run) any { return r.fields(token) })
	})}
}

func (r Run) fields(token string) any {
	switch {
	case strings.Contains(token, NoRuns):
		return forbidden()
	case r.Status:
		return value{"__typename": "StatusContext", "context": r.Name, "state": cmp.Or(r.Conclusion, "PENDING")}
	case r.Conclusion == "":
		return value{"__typename": "CheckRun", "name": r.Name, "status": "IN_PROGRESS"}
	default:
		return value{"__typename": "CheckRun", "name": r.Name, "status": "COMPLETED", "conclusion": r.Conclusion}
	}
}

func (p PullRequest) timeline(args value) any {
	types, _ := args["itemTypes"].([]any)
	events := []any{}
	add := func(itemType, typename string, at time.Time) {
		if !at.IsZero() && slices.Contains(types, any(itemType)) {
			events = append(events, value{"__typename": typename, "createdAt": timestamp(at)})
		}
	}
	add("HEAD_REF_FORCE_PUSHED_EVENT", "HeadRefForcePushedEvent", p.ForcePushedAt)
	add("BASE_REF_DELETED_EVENT", "BaseRefDeletedEvent", p.BaseDeletedAt)
	return value{"nodes": events}
}
