package hook

import (
	"context"
	"time"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/phrase"
)

// Agent reads one event of an agent's client, and returns it with the reply.
func (h Hook) Agent(ctx context.Context, read func(context.Context) (agent.Event, error)) (agent.Event, agent.Reply) {
	began := time.Now()
	e, err := within(ctx, h.Timeout, func(ctx context.Context) (agent.Event, error) {
		e, err := read(ctx)
		if err != nil {
			err = fault{"input", err}
		}
		return e, err
	})
	// A subagent gets no briefing: that would use up what its parent must hear.
	if err == nil && (e.Moment == agent.Ignored || e.Subagent && e.Moment != agent.Stop) {
		return e, agent.Reply{}
	}

	deadline := began.Add(h.timeFor(e))
	var out outcome
	if err == nil {
		out, err = within(ctx, time.Until(deadline), func(ctx context.Context) (outcome, error) { return h.answer(ctx, e) })
	}
	out.fail(err, !isMidway(e))
	briefly(ctx, time.Until(deadline), func() { out.record(h.Store, e) })
	return e, out.reply()
}

// isMidway reports whether an event comes in the middle of the work. The user is
// then waiting, and is not bothered with a failure: the turn's end will tell of it.
func isMidway(e agent.Event) bool {
	return e.Moment == agent.Prompt || e.Moment == agent.AfterTool || e.Moment == agent.Spoke
}

func (h Hook) timeFor(e agent.Event) time.Duration {
	const midway = 2 * time.Second
	if isMidway(e) && len(mergesIn(e.Tools)) == 0 { // a merge is read twice
		return min(h.Timeout, midway)
	}
	return h.Timeout
}

// answer takes the four steps: read, ask, judge and say.
func (h Hook) answer(ctx context.Context, e agent.Event) (out outcome, _ error) {
	if e.Moment == agent.Spoke {
		return out, h.keepSpoken(ctx, e)
	}
	t, due := h.begin(ctx, e)
	if !due || t.isIdle() {
		h.Log.Debug().Msg("there is nothing to check")
		return out, nil
	}
	finder, err := h.Settings.Open(ctx, e.Dir)
	if err != nil {
		out.fail(fault{"setting", err}, e.Moment == agent.Start || t.mayClaim())
		return out, nil
	}

	// Read what the event says of pull requests.
	if err := t.read(finder.Host); err != nil {
		return out, fault{"input", err}
	}
	if err := t.locate(ctx, finder); err != nil {
		h.Log.Debug().Err(err).Msg("bare numbers are passed over")
		out.fail(unlessNothingToCheck(err), t.mayClaim())
	}

	// Ask GitHub and the clone.
	questions, err := t.questions()
	if err != nil {
		return out, fault{"input", err}
	}
	t.known, t.branch = finder.Together(ctx, questions, t.branchQuestion())
	out.fail(unlessNothingToCheck(t.branch.Err), e.Moment == agent.Start || t.claimsOfThePR())

	// Judge what is new to this agent, and note that it has been said.
	said := h.judge(t)

	// Say it.
	for _, f := range said.findings {
		h.logFinding(f)
		out.add(f)
	}
	out.action = said.action
	return out, nil
}

func (h Hook) logFinding(f finding) {
	h.Log.Debug().Stringer("pull", f.about.Ref).Int("line", f.about.said.Line).Stringer("claim", f.about.said.Claims).
		Bool("said_ended", f.about.said.SaidEnded).Str("github", phrase.Verdict(f.about.Pull)).Msg(f.row)
}
