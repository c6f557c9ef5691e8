package hook

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/rules"
)

const promptTimeout = 2 * time.Second // the user is waiting

// Agent reads one event of an agent's client, and returns the reply.
func (h Hook) Agent(ctx context.Context, input io.Reader) Reply {
	began := time.Now()
	var out outcome
	e, err := within(ctx, h.Timeout, func(context.Context) (event, error) { return readEvent(input) })
	if e.Name != "" && e.moment() == 0 { // it is none of ours, so its other fields may hold anything
		return Reply{}
	}
	if e.moment() == rules.AtPrompt {
		h.Timeout = min(h.Timeout, promptTimeout)
	}
	if err == nil {
		out, err = within(ctx, h.Timeout-time.Since(began), func(ctx context.Context) (outcome, error) { return h.answer(ctx, e) })
	}
	if err != nil {
		out.fail(err, e.moment() != rules.AtPrompt)
	}
	briefly(ctx, h.Timeout-time.Since(began), func() { h.recordAgent(e, out) })
	return out.reply(e)
}

// answer takes the four steps: read, ask, judge and say.
func (h Hook) answer(ctx context.Context, e event) (out outcome, _ error) {
	note := h.openNote(e)
	turn := rules.Turn{Moment: e.moment(), Now: h.Now, Note: note.remembered()}
	if why := h.whyUnread(e, note); why != "" {
		h.Log.Debug().Msg("the message passes unread: " + why)
		return out, nil
	}
	message := e.text()
	withBranch := needsBranch(e, turn)
	if turn.Moment != rules.AtStart && !withBranch && !turn.Watches() && !claims.MayRefer(message) {
		h.Log.Debug().Msg("nothing is mentioned or watched, and the branch has nothing to check")
		return out, nil
	}
	finder, err := h.Settings.Open(ctx, e.Dir)
	if err != nil {
		out.fail(fault{"setting", err}, turn.Moment == rules.AtStart || turn.Moment == rules.AtEnd && mayClaim(message))
		return out, nil
	}

	// Read.
	reading, err := claims.Read(message, finder.Host)
	if err != nil {
		return out, fault{"input", err}
	}
	turn.Text = rules.Weigh(reading)
	mentions, err := finder.Locate(ctx, turn.Text)
	if err != nil {
		h.Log.Debug().Err(err).Msg("bare numbers are passed over")
		out.fail(unlessNothingToCheck(err), turn.Moment == rules.AtEnd && slices.ContainsFunc(turn.Text.Mentions, isBareClaim))
	}
	turn.Text.Mentions = rules.ByPull(mentions)

	// Ask.
	questions, err := turn.Questions()
	if err != nil {
		return out, fault{"input", err}
	}
	var branch facts.Branch
	turn.Facts, branch = finder.Together(ctx, questions, withBranch, turn.FollowsBranch())
	turn.Branch = branch.Branch
	out.fail(unlessNothingToCheck(branch.Err), turn.Moment == rules.AtStart)

	// Judge. What cannot be remembered would be said at every turn, so it is not said.
	findings := turn.Judge()
	if note != nil && !note.keep(e, findings) {
		turn.Note = nil
		findings = turn.Judge()
	}

	// Say.
	for _, f := range findings {
		h.logFinding(f)
		out.add(f, turn.Moment)
	}
	// With no note, only the client can tell that the agent has been sent back already, and Gemini CLI forgets.
	out.mayLoop = turn.Note == nil && (e.Name == afterAgent || e.SentBack)
	return out, nil
}

// whyUnread keeps the hook from sending an agent back twice in a row. The
// client's own flag cannot: Gemini CLI loses it, and any other hook sets it.
func (h Hook) whyUnread(e event, n *note) string {
	switch {
	case e.moment() != rules.AtEnd:
		return ""
	case e.isCompaction():
		return "it is a summary for a compaction"
	case n == nil && e.SentBack:
		return "the agent has been sent back already"
	case n != nil && n.follows(e):
		return "we sent the agent back for its last one"
	default:
		return ""
	}
}

// needsBranch reports whether git must be asked for the current branch. Most
// events are on main, and then start no git at all.
func needsBranch(e event, turn rules.Turn) bool {
	if turn.Note == nil && turn.Moment != rules.AtStart {
		return false
	}
	name, sure := git.Head(e.Dir)
	return !sure || name != "" && !(rules.Names{}).LongLived(name)
}

// mayClaim reports whether a message could make a claim, on whatever host.
func mayClaim(message string) bool {
	reading, _ := claims.Read(message, "github.com") // one that is too long has no mentions
	isClaim := func(m rules.Mention) bool { return m.Claim != rules.NoClaim }
	return strings.Contains(message, "/pull/") || slices.ContainsFunc(rules.Weigh(reading).Mentions, isClaim)
}

func isBareClaim(m rules.Mention) bool { return m.Repo.IsZero() && m.Claim != rules.NoClaim }

func (h Hook) logFinding(f rules.Finding) {
	h.Log.Debug().Stringer("pull", f.Ref).Int("line", f.Said.Line).Stringer("claim", f.Said.Claim).Bool("said_ended", f.Said.SaidEnded).
		Str("github", f.Verdict()).Msg(string(f.Kind))
}
