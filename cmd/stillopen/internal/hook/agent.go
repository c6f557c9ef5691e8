package hook

import (
	"context"
	"slices"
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
		out, err = h.answer(ctx, e, deadline)
	}
	out.fail(err, userIf(!isMidway(e)))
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
	if isMidway(e) && !slices.ContainsFunc(e.Tools, mayMerge) { // a merge is read twice
		return min(h.Timeout, midway)
	}
	return h.Timeout
}

// answer takes four steps: read, ask, judge and say. The first two may run out of
// time. They mark nothing as told, so whatever they miss is still news at the next event.
func (h Hook) answer(ctx context.Context, e agent.Event, deadline time.Time) (outcome, error) {
	t, err := within(ctx, time.Until(deadline), func(ctx context.Context) (*turn, error) { return h.readAndAsk(ctx, e) })
	if t == nil || err != nil {
		return outcome{}, err
	}

	// Judge what is new to this agent, and note that it has been said.
	d, err := within(ctx, time.Until(deadline), func(context.Context) (decision, error) { return h.judge(t), nil })
	if err != nil {
		return outcome{}, err
	}

	// Say it.
	t.out.action = d.action
	for _, f := range d.findings {
		h.logFinding(f)
		t.out.add(f)
	}
	return t.out, nil
}

// readAndAsk returns nil if there is nothing to judge.
func (h Hook) readAndAsk(ctx context.Context, e agent.Event) (*turn, error) {
	if e.Moment == agent.Spoke {
		return nil, h.keepSpoken(ctx, e)
	}
	t, due := h.begin(ctx, e)
	if !due || t.isIdle() {
		h.Log.Debug().Msg("there is nothing to check")
		return nil, nil
	}

	// Read what the event says of pull requests.
	finder, badSetting := h.Settings.Open(ctx, e.Dir)
	if err := t.read(hostFor(finder, t.toRead)); err != nil {
		return nil, fault{"input", err}
	}
	if badSetting != nil {
		t.out.fail(fault{"setting", badSetting}, userIf(e.Moment == agent.Start || t.claimsByNumber() || t.claimsOfThePR()))
		return t, nil
	}
	if err := t.locate(ctx, finder); err != nil {
		h.Log.Debug().Err(err).Msg("bare numbers are passed over")
		t.out.fail(unlessNothingToCheck(err), userIf(t.claimsByNumber()))
	}

	// Ask GitHub and the clone.
	questions, err := t.questions()
	if err != nil {
		return nil, fault{"input", err}
	}
	t.known, t.branch = finder.Together(ctx, questions, t.branchQuestion())
	t.out.fail(unlessNothingToCheck(t.branch.Err), userIf(e.Moment == agent.Start || t.claimsOfThePR()))
	return t, nil
}

func (h Hook) logFinding(f finding) {
	h.Log.Debug().Stringer("pull", f.about.Ref).Int("line", f.about.said.Line).Stringer("claim", f.about.said.Claims).
		Bool("said_ended", f.about.said.SaidEnded).Str("github", phrase.Verdict(f.about.Pull)).Msg(f.row)
}
