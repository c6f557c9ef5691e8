package github

import (
	"context"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// shortPage is how many rows of a branch's lists are asked for at first, if each
// has optional fields. GitHub charges for the connections in every row that a
// page could hold: 20 branches would cost 100 points in full pages, and cost 10 in these.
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
		return answer.Found, nil
	}
	rest := search{Query: Query{Repo: s.Repo, History: s.History}, fields: answer.fields &^ answer.spoilers, page: wire.MaxPage}
	for _, i := range answer.lostPulls {
		rest.Numbers = append(rest.Numbers, s.Numbers[i])
	}
	for _, i := range answer.lostBranches {
		rest.Branches = append(rest.Branches, s.Branches[i])
	}
	if more, failure := c.find(ctx, rest); failure == nil {
		answer.mend(more)
	}
	return answer.Found, nil
}

// mend takes the answers about the lost pull requests and branches from more.
func (a *searchAnswer) mend(more Found) {
	for from, to := range a.lostPulls {
		a.Pulls[to] = more.Pulls[from]
	}
	for from, to := range a.lostBranches {
		if again := more.Branches[from]; !again.Doubtful || a.Branches[to].Doubtful && len(again.Pulls) >= len(a.Branches[to].Pulls) {
			a.Branches[to] = again
		}
	}
}

// askWithFallbacks sends s. For as long as GitHub refuses the whole request
// and an optional field may be why, it sends s again with fewer of them.
func (c *Client) askWithFallbacks(ctx context.Context, s search) (*searchAnswer, *schema.Error) {
	usable := s.fields

	// Where GitHub names no field, each likely one is left out in turn, and then all.
	suspects := []fieldSet{rollupField, timelineField, stackField, usable}
	var suspect fieldSet
	for {
		s.lacked = fieldSet(c.lacked.Load())
		usable &^= s.lacked
		s.fields = usable &^ suspect
		question := &searchQuestion{search: s}
		_, failure := c.call(ctx, s.Repo, question, "")
		if failure == nil {
			return question.answer, nil
		}
		faults := question.faults
		unknown := fieldsNamed(faults.UnknownFields...) & s.fields
		switch {
		case s.fields == 0, failure.Code == schema.RateLimited:
			return nil, failure
		case unknown != 0:
			c.lacked.Or(uint32(unknown))
		case question.spoilers != 0:
			usable &^= question.spoilers
		case failure.Code == schema.TooHeavy:
			usable = 0
		case faults.LacksScope, len(faults.UnknownFields) > 0:
			for suspects[0]&usable == 0 {
				suspects = suspects[1:]
			}
			suspect, suspects = suspects[0], suspects[1:]
		default:
			return nil, failure
		}
	}
}
