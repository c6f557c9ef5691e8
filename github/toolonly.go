package github

import (
	"context"
	"time"

	"stillopen/schema"
)

// ToolOnly returns the Source whose Find is one call of the tool. A cassette or
// a stillopen server can answer nothing else.
func ToolOnly(tool Asker) Source { return toolOnly{tool} }

type toolOnly struct{ Asker }

func (toolOnly) Detailed() bool { return false }

func (t toolOnly) Find(ctx context.Context, q Query) (Found, error) {
	if err := q.Validate(); err != nil {
		return Found{}, err
	}
	if len(q.Branches) > 0 || q.Ended {
		return Found{}, invalid("a cassette or a server knows nothing of branches. Ask GitHub itself, or use --scenario to test with branches.")
	}
	numbers := append([]int{}, q.Numbers...) // never nil, or the result would have no belief
	answer, err := t.Ask(ctx, schema.Request{Repo: q.Repo, State: schema.Open, Limit: 1, BelievedOpen: numbers}, "")
	if err != nil {
		return Found{}, err
	}
	found := Found{CheckedAt: answer.Result.CheckedAt}
	if open := answer.Result.PullRequests; len(open) > 0 {
		found.Newest = open[0].Number
	}
	verdicts := verdictsOf(answer.Result.Belief)
	for _, number := range q.Numbers {
		pull, judged := verdicts[number]
		if !judged {
			pull.Doubt = schema.Unresolved
		}
		pull.Ref = schema.Ref{Repo: q.Repo, Number: number}
		found.Pulls = append(found.Pulls, pull)
	}
	return found, nil
}

func verdictsOf(belief *schema.Belief) map[int]Pull {
	verdicts := map[int]Pull{}
	for _, number := range belief.StillOpen {
		verdicts[number] = Pull{State: Open}
	}
	for _, ended := range belief.Falsified {
		pull := Pull{State: State(ended.State)}
		if ended.MergedAt != nil {
			pull.MergedAt = *ended.MergedAt
			pull.Ended, _ = time.Parse(time.RFC3339, pull.MergedAt) // a verdict's time is valid
		}
		verdicts[ended.Number] = pull
	}
	for _, doubt := range belief.Unverifiable {
		verdicts[doubt.Number] = Pull{Doubt: doubt.Reason}
	}
	return verdicts
}
