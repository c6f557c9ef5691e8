package scenario

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"stillopen/github"
	"stillopen/schema"
)

// A pull is an entry of the file.
type pull struct {
	node

	staged  schema.Reason // what its lookup comes to, if not its state
	created time.Time     // zero unless the entry gives it
	endedAt *string       // when it merged or was closed
	hasHead bool          // the entry gives headRefOid

	checks        *github.Checks
	forcePushedAt *string
}

// fields is the format of an entry: the keys of the tool's rows, and a few more.
func (p *pull) fields() []field {
	return []field{
		{"number", into(&p.Number, number)},
		{"title", into(&p.Title, text)},
		{"url", into(&p.URL, word)},
		{"createdAt", into(&p.CreatedAt, moment)},
		{"author", into(&p.Author, orNull(readAuthor))},
		{"state", into(&p.State, state)},
		{"isDraft", into(&p.IsDraft, boolean)},
		{"mergedAt", into(&p.MergedAt, orNull(moment))},
		{"reviewDecision", into(&p.ReviewDecision, orNull(word))},
		{"reviewRequests", into(&p.ReviewRequests, orNull(readReviewRequests))},
		{"baseRefName", into(&p.BaseRefName, word)},
		{"headRefName", into(&p.HeadRefName, word)},
		{"headRefOid", into(&p.HeadRefOid, commitID)},
		{"mergeStateStatus", into(&p.MergeStateStatus, orNull(word))},
		{"closedAt", into(&p.endedAt, orNull(moment))},
		{"checks", into(&p.checks, orNull(oneOf(github.Passing, github.Failing, github.Pending)))},
		{"forcePushedAt", into(&p.forcePushedAt, orNull(moment))},
		{"unverifiable", into(&p.staged, oneOf(schema.Reasons()...))},
	}
}

// readPull returns the entry v with the defaults that depend on nothing else.
func readPull(v value) (*pull, error) {
	p := &pull{node: node{
		Title: "A made-up pull request", Author: &schema.Author{Login: "author"}, State: "OPEN",
		ReviewRequests: &reviewRequests{}, BaseRefName: "main", MergeStateStatus: new("UNKNOWN"),
	}}
	given, err := v.readFields("a pull request", "{number: 12}", p.fields())
	if err != nil {
		return nil, err
	}
	switch {
	case p.Number == 0:
		return nil, v.slip("a pull request needs a number")
	case p.MergedAt != nil && p.State != "MERGED":
		return nil, given["mergedAt"].slip("this pull request is %s; give it state: merged, or take out mergedAt", strings.ToLower(p.State))
	case p.MergedAt != nil && timeOf(*p.MergedAt).Before(timeOf(p.CreatedAt)):
		return nil, given["mergedAt"].slip("this is before createdAt; correct one of the two")
	case p.endedAt != nil && p.State != "CLOSED":
		return nil, given["closedAt"].slip("this pull request is %s; give it state: closed, or take out closedAt", strings.ToLower(p.State))
	case p.endedAt != nil && timeOf(*p.endedAt).Before(timeOf(p.CreatedAt)):
		return nil, given["closedAt"].slip("this is before createdAt; correct one of the two")
	case p.forcePushedAt != nil && timeOf(*p.forcePushedAt).Before(timeOf(p.CreatedAt)):
		return nil, given["forcePushedAt"].slip("this is before createdAt; correct one of the two")
	}
	p.endedAt = cmp.Or(p.endedAt, p.MergedAt)
	p.created = timeOf(p.CreatedAt)
	p.hasHead = p.HeadRefOid != ""
	return p, nil
}

// makeUp fills in the rest, the same on every run. Its times are long past,
// so that a made-up merge is news to nobody, but fit the times that are given.
func (p *pull) makeUp(repoURL string) {
	p.URL = cmp.Or(p.URL, fmt.Sprint(repoURL, "/pull/", p.Number))
	p.HeadRefName = cmp.Or(p.HeadRefName, fmt.Sprint("topic-", p.Number))
	p.HeadRefOid = cmp.Or(p.HeadRefOid, fmt.Sprintf("%.20x", sha256.Sum256([]byte(p.URL))))

	longAgo := time.Date(2020, time.January, 1, 0, min(p.Number, 1e6), 0, 0, time.UTC)
	if p.State != "OPEN" && p.endedAt == nil {
		p.endedAt = new(longAgo.Add(time.Hour).Format(time.RFC3339))
		if p.created.After(longAgo) {
			p.endedAt = new(p.CreatedAt)
		}
	}
	if p.State == "MERGED" {
		p.MergedAt = p.endedAt
	}
	if p.endedAt != nil && timeOf(*p.endedAt).Before(longAgo) {
		longAgo = timeOf(*p.endedAt)
	}
	p.CreatedAt = cmp.Or(p.CreatedAt, longAgo.Format(time.RFC3339))
}

func state(v value) (string, error) {
	s, err := oneOf("open", "closed", "merged")(v)
	return strings.ToUpper(s), err
}

func readAuthor(v value) (author schema.Author, _ error) {
	_, err := v.readFields("an author", "{login: NAME}", []field{{"login", into(&author.Login, word)}})
	if err == nil && author.Login == "" {
		err = v.slip("an author needs a login")
	}
	return author, err
}

func readReviewRequests(v value) (requests reviewRequests, _ error) {
	const example = "{kind: user, login: NAME}"
	items, isList := v.items()
	if !isList {
		return requests, v.slip("give a list such as [%s], not %s", example, v)
	}
	for _, item := range items {
		var r schema.ReviewRequest
		_, err := item.readFields("a review request", example, []field{
			{"kind", into(&r.Kind, oneOf("bot", "mannequin", "team", "unknown", "user"))},
			{"login", into(&r.Login, orNull(word))},
		})
		if err != nil {
			return requests, err
		}
		if r.Kind == "" {
			return requests, item.slip("a review request needs a kind, as in %s", example)
		}
		requests.Nodes = append(requests.Nodes, reviewRequestOf(r))
	}
	return requests, nil
}
