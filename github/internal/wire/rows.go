package wire

import (
	"cmp"
	"slices"
	"strings"

	"stillopen/schema"
)

// A listedRow is a row of the tool's list, as GitHub sends it.
type listedRow struct {
	Number           Field[int]                 `json:"number"`
	Title            Field[string]              `json:"title"`
	URL              Field[string]              `json:"url"`
	CreatedAt        Field[string]              `json:"createdAt"`
	Author           Field[actor]               `json:"author"`
	State            Field[string]              `json:"state"`
	IsDraft          Field[bool]                `json:"isDraft"`
	MergedAt         Field[string]              `json:"mergedAt"`
	ReviewDecision   Field[string]              `json:"reviewDecision"`
	ReviewRequests   Field[Page[reviewRequest]] `json:"reviewRequests"`
	BaseRefName      Field[string]              `json:"baseRefName"`
	HeadRefName      Field[string]              `json:"headRefName"`
	HeadRefOid       Field[string]              `json:"headRefOid"`
	MergeStateStatus Field[string]              `json:"mergeStateStatus"`
}

type reviewRequest struct {
	Reviewer Field[actor] `json:"requestedReviewer"`
}

// An actor is an author or a reviewer.
type actor struct {
	Typename Field[string] `json:"__typename"`
	Login    Field[string] `json:"login"`
	Slug     Field[string] `json:"combinedSlug"`
}

// whole reports whether the row has every field that GitHub always gives, and
// no field of the wrong type.
func (r listedRow) whole() bool {
	return r.Number.Value > 0 && r.URL.Value != "" && r.CreatedAt.Value != "" && r.State.Value != "" &&
		r.Title.OK() && r.IsDraft.OK() && r.BaseRefName.OK() && r.HeadRefName.OK() && r.HeadRefOid.OK() &&
		r.MergedAt.sound() && r.ReviewDecision.sound() && r.MergeStateStatus.sound() &&
		soundActor(r.Author) && soundRequests(r.ReviewRequests)
}

func soundActor(a Field[actor]) bool {
	return a.sound() && a.Value.Typename.sound() && a.Value.Login.sound() && a.Value.Slug.sound()
}

func soundRequests(page Field[Page[reviewRequest]]) bool {
	nodes, info := page.Value.Nodes, page.Value.PageInfo
	for _, request := range nodes.Value {
		if !request.sound() || !soundActor(request.Value.Reviewer) {
			return false
		}
	}
	return page.sound() && nodes.sound() && info.sound() && info.Value.HasNextPage.sound()
}

func (r listedRow) pullRequest() schema.PullRequest {
	pull := schema.PullRequest{
		Number:           r.Number.Value,
		Title:            strings.Map(dropInvisible, r.Title.Value),
		URL:              r.URL.Value,
		CreatedAt:        r.CreatedAt.Value,
		State:            r.State.Value,
		IsDraft:          r.IsDraft.Value,
		MergedAt:         r.MergedAt.orNil(),
		ReviewDecision:   r.ReviewDecision.orNil(),
		ReviewRequests:   reviewers(r.ReviewRequests.Value),
		BaseRefName:      r.BaseRefName.Value,
		HeadRefName:      r.HeadRefName.Value,
		HeadRefOid:       r.HeadRefOid.Value,
		MergeStateStatus: r.MergeStateStatus.orNil(),
	}
	if login := r.Author.Value.Login.Value; login != "" {
		pull.Author = &schema.Author{Login: login}
	}
	return pull
}

// reviewers returns a row's reviewers by kind and login, or nil unless they are
// known to be all of them.
func reviewers(page Page[reviewRequest]) *[]schema.ReviewRequest {
	if !page.Complete() {
		return nil
	}
	requests := []schema.ReviewRequest{}
	for _, request := range page.Nodes.Value {
		requests = append(requests, request.Value.Reviewer.Value.asReviewer())
	}
	slices.SortFunc(requests, func(a, b schema.ReviewRequest) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(orEmpty(a.Login), orEmpty(b.Login)))
	})
	return &requests
}

func (a actor) asReviewer() schema.ReviewRequest {
	switch typename := a.Typename.Value; typename {
	case "User", "Bot", "Mannequin":
		return schema.ReviewRequest{Kind: strings.ToLower(typename), Login: a.Login.orNil()}
	case "Team", "EnterpriseTeam":
		return schema.ReviewRequest{Kind: "team", Login: a.Slug.orNil()}
	default: // hidden from this credential, or a kind that is new to us
		return schema.ReviewRequest{Kind: "unknown", Login: a.Login.orNil()}
	}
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
