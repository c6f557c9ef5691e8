package github

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// A node is a row of the list as GitHub sends it.
type node struct {
	Number           int             `json:"number"`
	Title            *string         `json:"title"`
	URL              string          `json:"url"`
	CreatedAt        string          `json:"createdAt"`
	Author           schema.Author   `json:"author"`
	State            string          `json:"state"`
	IsDraft          *bool           `json:"isDraft"`
	MergedAt         *string         `json:"mergedAt"`
	ReviewDecision   *string         `json:"reviewDecision"`
	ReviewRequests   reviewerListing `json:"reviewRequests"`
	BaseRefName      *string         `json:"baseRefName"`
	HeadRefName      *string         `json:"headRefName"`
	HeadRefOid       *string         `json:"headRefOid"`
	MergeStateStatus *string         `json:"mergeStateStatus"`
}

type reviewerListing struct {
	PageInfo struct {
		HasNextPage *bool `json:"hasNextPage"`
	} `json:"pageInfo"`
	Nodes []struct {
		Reviewer struct {
			Typename     string  `json:"__typename"`
			Login        *string `json:"login"`
			CombinedSlug *string `json:"combinedSlug"`
		} `json:"requestedReviewer"`
	} `json:"nodes"`
}

// rows decodes the list. It fails if the list or any row of it is missing or
// broken: a list with a hole would pass for a whole one.
func rows(list jsontext.Value) ([]schema.PullRequest, bool) {
	var page struct {
		Nodes []node `json:"nodes"`
	}
	if json.Unmarshal(list, &page, jsontext.AllowInvalidUTF8(true)) != nil || page.Nodes == nil {
		return nil, false
	}
	pulls := make([]schema.PullRequest, len(page.Nodes))
	for i := range page.Nodes {
		n := &page.Nodes[i]
		if !n.whole() {
			return nil, false
		}
		pulls[i] = schema.PullRequest{
			Number:           n.Number,
			Title:            strings.Map(dropInvisible, *n.Title),
			URL:              n.URL,
			CreatedAt:        n.CreatedAt,
			State:            n.State,
			IsDraft:          *n.IsDraft,
			MergedAt:         n.MergedAt,
			ReviewDecision:   n.ReviewDecision,
			ReviewRequests:   n.ReviewRequests.sorted(),
			BaseRefName:      *n.BaseRefName,
			HeadRefName:      *n.HeadRefName,
			HeadRefOid:       *n.HeadRefOid,
			MergeStateStatus: n.MergeStateStatus,
		}
		if n.Author.Login != "" {
			pulls[i].Author = &n.Author
		}
	}
	return pulls, true
}

// whole reports whether n has every field that a row cannot do without.
func (n *node) whole() bool {
	return n.Number > 0 && n.Title != nil && n.URL != "" && n.CreatedAt != "" && n.State != "" &&
		n.IsDraft != nil && n.BaseRefName != nil && n.HeadRefName != nil && n.HeadRefOid != nil
}

// sorted returns the reviewers by kind and login, or nil unless they are known
// to be all of them.
func (l *reviewerListing) sorted() *[]schema.ReviewRequest {
	if more := l.PageInfo.HasNextPage; l.Nodes == nil || more == nil || *more {
		return nil
	}
	requests := make([]schema.ReviewRequest, len(l.Nodes))
	for i, n := range l.Nodes {
		switch r := n.Reviewer; r.Typename {
		case "User", "Bot", "Mannequin":
			requests[i] = schema.ReviewRequest{Kind: strings.ToLower(r.Typename), Login: r.Login}
		case "Team", "EnterpriseTeam":
			requests[i] = schema.ReviewRequest{Kind: "team", Login: r.CombinedSlug}
		default: // hidden from this credential, or a kind that is new to us
			requests[i] = schema.ReviewRequest{Kind: "unknown", Login: r.Login}
		}
	}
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
