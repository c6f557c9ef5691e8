package wire

import (
	"cmp"
	"slices"
	"strings"

	"stillopen/schema"
)

// A node is a row of the list as GitHub sends it.
type node struct {
	lookup
	title, url, createdAt, author, login, isDraft, reviewDecision value
	baseRefName, headRefName, headRefOid, mergeStateStatus        value
	reviewers                                                     reviewers
}

// pullRequest reads a row of the list, and reports whether it is whole.
func (s *scanner) pullRequest() (schema.PullRequest, bool) {
	var n node
	s.object(&n.row, func(key string) {
		switch key {
		case "title":
			s.keep(&n.title)
		case "url":
			s.keep(&n.url)
		case "createdAt":
			s.keep(&n.createdAt)
		case "author":
			s.field(&n.author, "login", &n.login)
		case "isDraft":
			s.keep(&n.isDraft)
		case "reviewDecision":
			s.keep(&n.reviewDecision)
		case "reviewRequests":
			n.reviewers.read(s)
		case "baseRefName":
			s.keep(&n.baseRefName)
		case "headRefName":
			s.keep(&n.headRefName)
		case "headRefOid":
			s.keep(&n.headRefOid)
		case "mergeStateStatus":
			s.keep(&n.mergeStateStatus)
		default:
			n.read(s, key)
		}
	})
	pull := schema.PullRequest{
		Number:           n.number.positive(),
		Title:            strings.Map(dropInvisible, n.title.text()),
		URL:              n.url.text(),
		CreatedAt:        n.createdAt.text(),
		State:            n.state.text(),
		IsDraft:          n.isDraft == "true",
		MergedAt:         n.mergedAt.optional(),
		ReviewDecision:   n.reviewDecision.optional(),
		ReviewRequests:   n.reviewers.sorted(),
		BaseRefName:      n.baseRefName.text(),
		HeadRefName:      n.headRefName.text(),
		HeadRefOid:       n.headRefOid.text(),
		MergeStateStatus: n.mergeStateStatus.optional(),
	}
	if login := n.login.text(); login != "" {
		pull.Author = &schema.Author{Login: login}
	}
	return pull, pull.Number > 0 && pull.URL != "" && pull.CreatedAt != "" && pull.State != "" && n.wellTyped()
}

func (n *node) wellTyped() bool {
	return n.title.isText() && n.isDraft.isBool() && n.baseRefName.isText() && n.headRefName.isText() && n.headRefOid.isText() &&
		missingOr(value.isText, n.login, n.mergedAt, n.reviewDecision, n.mergeStateStatus) &&
		missingOr(value.isObject, n.author) && n.reviewers.wellTyped()
}

// missingOr reports whether each of values that is there has the right type.
func missingOr(is func(value) bool, values ...value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !v.missing() && !is(v) })
}

// reviewers is a row's page of review requests.
type reviewers struct {
	page     page
	requests []schema.ReviewRequest
	illTyped bool // one of the requests has a value of the wrong type
}

func (r *reviewers) read(s *scanner) {
	r.requests = []schema.ReviewRequest{}
	r.page.read(s, func() {
		var request, reviewer, typename, login, slug value
		s.object(&request, func(key string) {
			if key != "requestedReviewer" {
				return
			}
			s.object(&reviewer, func(key string) {
				switch key {
				case "__typename":
					s.keep(&typename)
				case "login":
					s.keep(&login)
				case "combinedSlug":
					s.keep(&slug)
				}
			})
		})
		r.illTyped = r.illTyped || !missingOr(value.isObject, request, reviewer) || !missingOr(value.isText, typename, login, slug)
		r.requests = append(r.requests, reviewRequest(typename.text(), login, slug))
	})
}

func reviewRequest(typename string, login, slug value) schema.ReviewRequest {
	switch typename {
	case "User", "Bot", "Mannequin":
		return schema.ReviewRequest{Kind: strings.ToLower(typename), Login: login.optional()}
	case "Team", "EnterpriseTeam":
		return schema.ReviewRequest{Kind: "team", Login: slug.optional()}
	default: // hidden from this credential, or a kind that is new to us
		return schema.ReviewRequest{Kind: "unknown", Login: login.optional()}
	}
}

func (r *reviewers) wellTyped() bool {
	p := &r.page
	return !r.illTyped && missingOr(value.isObject, p.connection, p.pageInfo) &&
		missingOr(value.isBool, p.hasNextPage) && (p.nodes.missing() || p.nodes == anArray)
}

// sorted returns the reviewers by kind and login, or nil unless they are known
// to be all of them.
func (r *reviewers) sorted() *[]schema.ReviewRequest {
	if !r.page.complete() {
		return nil
	}
	requests := r.requests // a copy, so that the result does not keep the whole row alive
	slices.SortFunc(requests, func(a, b schema.ReviewRequest) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(orEmpty(a.Login), orEmpty(b.Login)))
	})
	return &requests
}

func orEmpty(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}

// dropInvisible removes the characters with which a title can show one thing
// to a person and another to a model or a terminal. Joiners, direction marks
// and variation selectors stay: emoji and many scripts need them.
func dropInvisible(r rune) rune {
	switch {
	case r < 0x20, 0x7F <= r && r <= 0x9F, // control characters
		0x202A <= r && r <= 0x202E,            // bidirectional embeddings and overrides
		0x2066 <= r && r <= 0x2069,            // bidirectional isolates
		r == 0x200B, r == 0x2060, r == 0xFEFF, // zero-width spaces
		0xE0000 <= r && r <= 0xE007F: // tags
		return -1
	}
	return r
}
