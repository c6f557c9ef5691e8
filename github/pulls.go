package github

import (
	"context"
	"net/http"
	"slices"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A Pull is one pull request's verdict, with its times and its base.
type Pull = wire.Pull

// Numbers says which pull requests to look up.
type Numbers = wire.Numbers

// Pulls is what one request learned of some [Numbers].
type Pulls struct {
	Pulls  []Pull // one for each number, in order
	Newest int    // the number of the repository's newest pull request; a scenario leaves it out
}

// AskPulls looks up pull requests in one request, with the client's own
// credential. It gives the verdicts that [Client.Ask] would, and waits, resends
// and fails as that does.
func (c *Client) AskPulls(ctx context.Context, n Numbers) (Pulls, error) {
	outOfRange := func(number int) bool { return number < 1 || number > schema.MaxNumber }
	if n.Repo.IsZero() || len(n.Numbers) == 0 || len(n.Numbers) > schema.MaxBelieved || slices.ContainsFunc(n.Numbers, outOfRange) {
		return Pulls{}, &schema.Error{Code: schema.InvalidInput, Message: "give a repository, and the numbers of 1 to 100 pull requests."}
	}
	q := &pullsQuestion{numbers: n}
	if _, failure := c.call(ctx, n.Repo, q, ""); failure != nil {
		return Pulls{}, failure
	}
	return q.answer, nil
}

type pullsQuestion struct {
	numbers wire.Numbers
	answer  Pulls
}

func (q *pullsQuestion) body(bool) []byte { return wire.PullsQuery(q.numbers) }

func (q *pullsQuestion) read(x *Exchange) (answered bool, faults wire.Faults) {
	q.answer.Pulls, q.answer.Newest, faults = wire.ReadPulls(x.Body, q.numbers)
	return q.answer.Pulls != nil && x.Status == http.StatusOK, faults
}
