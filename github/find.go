package github

import (
	"context"
	"net/http"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// shortPage is how many rows of a branch's lists are asked for at first, if the rows
// have optional fields. GitHub charges for every row that a page could hold, so
// 20 branches cost about 10 points in short pages, and 100 in full ones.
const shortPage = 10

// Detailed implements [Source].
func (*Client) Detailed() bool { return true }

// Find implements [Source], with the client's own credential. Its verdicts are
// those that [Client.Ask] would give, and it waits, resends and fails as that does.
//
// It takes one request. With Standing or History it takes more if GitHub refuses
// an optional field, a branch's name is a popular one, or some checks have
// failed. A later request that fails loses nothing that an earlier one learned.
func (c *Client) Find(ctx context.Context, q Query) (Found, error) {
	if err := q.Validate(); err != nil {
		return Found{}, err
	}
	first := search{Query: q, fields: q.optional(), page: wire.MaxPage}
	if first.fields != 0 {
		first.page = shortPage
	}
	found, failure := c.find(ctx, first)
	if failure != nil {
		if failure.Code == schema.TooHeavy { // the tool's advice is about arguments that a Query lacks
			failure.Message = "GitHub gave up on the query. Try again, or ask about fewer pull requests at once."
		}
		return Found{}, failure
	}
	c.confirmFailures(ctx, q.Repo, found)
	return found, nil
}

// find answers s, and then asks again about what an optional field or a short
// page has left unsettled. Each round has fewer fields or a full page, so they end.
func (c *Client) find(ctx context.Context, s search) (Found, *schema.Error) {
	answer, failure := c.askWithFallbacks(ctx, s)
	if failure != nil {
		return Found{}, failure
	}
	if len(answer.lostPulls) == 0 && len(answer.lostBranches) == 0 {
		return answer.found, nil
	}
	if more, failure := c.find(ctx, answer.rest()); failure == nil {
		answer.mend(more)
	}
	return answer.found, nil
}

// rest returns the search for what a has lost, in full pages and without the spoilers.
func (a *searchAnswer) rest() search {
	rest := a.search
	rest.Numbers, rest.Branches, rest.Ended = nil, nil, false
	rest.fields &^= a.spoilers
	rest.page = wire.MaxPage
	for _, i := range a.lostPulls {
		rest.Numbers = append(rest.Numbers, a.search.Numbers[i])
	}
	for _, i := range a.lostBranches {
		rest.Branches = append(rest.Branches, a.search.Branches[i])
	}
	return rest
}

// mend takes the answers about the lost pull requests and branches from more.
func (a *searchAnswer) mend(more Found) {
	for from, to := range a.lostPulls {
		a.found.Pulls[to] = more.Pulls[from]
	}
	for from, to := range a.lostBranches {
		// A second answer that is doubtful too is kept only if it tells more.
		first, second := a.found.Branches[to], more.Branches[from]
		if !second.Doubtful || first.Doubtful && len(second.Pulls) > len(first.Pulls) {
			a.found.Branches[to] = second
		}
	}
}

// askWithFallbacks sends s. For as long as the whole request fails and an
// optional field may be why, it sends s again with fewer of them.
func (c *Client) askWithFallbacks(ctx context.Context, s search) (*searchAnswer, *schema.Error) {
	var suspects []fieldSet // left out, one after another, for a refusal that named no field
	for {
		s.lacked = fieldSet(c.lacked.Load())
		s.fields &^= s.lacked
		answer, failure := c.ask(ctx, s)
		if failure == nil {
			return c.clearSuspects(ctx, answer, suspects), nil
		}

		faults := answer.reply.Faults()
		unknown := fieldsNamed(faults.UnknownFields...) & s.fields
		switch {
		case s.fields == 0, failure.Code == schema.RateLimited, answer.exchange == nil:
			return nil, failure
		case unknown != 0:
			c.lacked.Or(uint32(unknown))
		case answer.spoilers != 0:
			s.fields &^= answer.spoilers
		case faults.LacksScope, len(faults.UnknownFields) > 0:
			suspect := s.fields.first()
			suspects = append(suspects, suspect)
			s.fields &^= suspect
		case brokeDown(answer.exchange, failure):
			s.fields = 0
			suspects = nil
		default:
			return nil, failure
		}
	}
}

// clearSuspects returns the fullest answer that GitHub will give. The last suspect
// was to blame, since leaving it out ended the refusals. Each other is tried again.
func (c *Client) clearSuspects(ctx context.Context, answer *searchAnswer, suspects []fieldSet) *searchAnswer {
	for _, suspect := range suspects[:max(0, len(suspects)-1)] {
		s := answer.search
		s.fields |= suspect
		if fuller, failure := c.ask(ctx, s); failure == nil {
			answer = fuller
		}
	}
	return answer
}

// brokeDown reports whether GitHub began on a query and could not finish it, as it might a simpler one.
func brokeDown(x *Exchange, failure *schema.Error) bool {
	began := x.Status == http.StatusOK || x.Status == http.StatusInternalServerError
	return failure.Code == schema.TooHeavy || failure.Code == schema.GitHubUnavailable && began
}
