package github

import (
	"context"
	"net/http"
	"time"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A question is a query, and the way to read its answer.
type question struct {
	repo schema.Repo
	body []byte

	// withoutTeams, if the body has fields that name teams, returns one that has none.
	withoutTeams func() []byte

	// read reports whether x answers the question, and if not, why.
	read func(x *Exchange) (answered bool, _ wire.Faults)
}

// A call is the state of one question on its way to GitHub.
type call struct {
	question
	client     *Client
	credential Credential
	own        bool // the credential is the server's
	token      token
	answer     Answer

	backoff     backoff
	renewed     bool // the token has been renewed once
	leftOutTeam bool // GitHub has refused the team fields
}

// call asks q. The Answer has no Result: q.read keeps what it reads.
func (c *Client) call(ctx context.Context, q question, callerToken string) (Answer, *schema.Error) {
	call := call{question: q, client: c, credential: c.cfg.Credential, own: callerToken == "" && c.cfg.Credential != nil}
	if !call.own {
		call.credential = Token(callerToken, "the Authorization header")
	}
	failure := call.run(ctx)
	if a, ok := call.credential.(*app); ok && failure != nil && call.answer.Exchange != nil {
		failure = a.tokenRefused(q.repo, call.answer.Exchange, failure)
	}
	return call.answer, failure
}

func (c *call) run(ctx context.Context) (failure *schema.Error) {
	giveUp := halfway(ctx)
	if c.token, failure = c.credential.token(ctx, c.client, c.repo, ""); failure != nil {
		return failure
	}
	release, failure := c.client.budgets.acquire(ctx, c.token.budget, giveUp)
	if failure != nil {
		return failure
	}
	defer release()
	for {
		again, failure := c.attempt(ctx)
		if !again {
			return failure
		}
	}
}

// attempt sends the query once. If that resolved nothing and is one of the
// three cases for resending, it prepares the next attempt and asks for it.
func (c *call) attempt(ctx context.Context) (again bool, _ *schema.Error) {
	budgets := c.client.budgets
	id := c.token.budget
	if failure := budgets.paused(id); failure != nil { // perhaps while this call waited
		c.answer.Exchange = nil
		return false, failure
	}
	body, teams := c.body, c.withoutTeams != nil
	if teams && (c.leftOutTeam || !budgets.mayReadTeams(id)) {
		body, teams = c.withoutTeams(), false
	}

	began := time.Now()
	x, failure := c.client.send(ctx, http.MethodPost, c.client.cfg.Endpoint, c.token.value, body)
	c.answer.Waited += time.Since(began)
	if failure != nil {
		return c.backoff.again(ctx, nil, failure), failure
	}
	x.log(ctx)
	c.answer.Exchange = x
	// A 401's points are those of an anonymous client, and not of the credential.
	if c.own && x.Status != http.StatusUnauthorized {
		c.answer.Points = x.points(id)
	}
	if err := c.client.decoding.Acquire(ctx, int64(len(x.Body))); err != nil {
		c.answer.Exchange = nil
		return false, unanswered(ctx, err)
	}
	answered, faults := c.decode(x)
	if answered {
		return false, nil
	}

	failure = x.failure(c.repo, faults)
	switch code := failure.Code; {
	case code == schema.RateLimited:
		budgets.pause(id, failure.RetryIn)
	case code == schema.Unauthorized && c.token.renewable && !c.renewed:
		c.renewed = true
		c.answer.Exchange = nil
		c.token, failure = c.credential.token(ctx, c.client, c.repo, c.token.value)
		return failure == nil, failure
	case code != schema.Unauthorized && teams && faults.LacksScope:
		budgets.leaveOutTeams(id)
		c.leftOutTeam = true
		c.answer.Exchange = nil
		return true, failure
	}
	return c.backoff.again(ctx, x, failure), failure
}

// decode has the question read x, and then gives back x's share of the bytes being decoded.
func (c *call) decode(x *Exchange) (answered bool, _ wire.Faults) {
	defer c.client.decoding.Release(int64(len(x.Body)))
	return c.read(x)
}
