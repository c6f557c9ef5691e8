package hook

import (
	"context"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/session"
)

// A look for news is due this long after the last, in the middle of a turn.
const lookEvery = time.Minute

// A turn is all that the agent's hook knows at one event. Each step fills in more.
type turn struct {
	agent.Event
	now time.Time

	// A subagent has no note, nor has a session whose note cannot be kept. It is
	// then empty, and only what needs no memory is said.
	note      *session.Note
	remembers bool

	text     string // that is read for pull requests
	onBranch bool   // HEAD may be on a branch that has a pull request

	said       claims.Reading
	mentions   []claims.Mention // one for each pull request, with its repository
	passedOver bool             // some numbers could not be given one

	asked  []facts.Question
	known  facts.Facts
	branch facts.Branch // the current one; zero if it was not looked up
}

// begin opens the session's note, and reports whether it is time to look.
func (h Hook) begin(ctx context.Context, e agent.Event) (_ *turn, due bool) {
	t := &turn{Event: e, now: h.Store.Now, note: new(session.Note), text: e.Text}
	onlyByClock := e.Moment == agent.AfterTool && !callsForALook(e.Tools)
	if onlyByClock && h.lookedLately(e) {
		return t, false
	}
	if !e.Subagent {
		if note, err := h.Store.Update(e.Session, t.advance); err == nil {
			t.note, t.remembers = note, true
		}
	}
	if onlyByClock && !t.remembers { // every tool would be due
		return t, false
	}

	switch {
	case e.Moment == agent.AfterTool:
		t.text = createdIn(e.Tools)
	case e.Moment == agent.Stop && e.Turn != "" && t.remembers:
		t.said = h.awaitSpoken(ctx, e)
	case e.WholeTurn && t.note.SentBack.Begins(e.Text) && strings.TrimSpace(e.Text[t.note.SentBack.Length:]) != "":
		t.text = e.Text[t.note.SentBack.Length:] // what came before has been answered
	}
	// Most events are on main, and then start no git at all.
	name, sure := git.Head(e.Dir)
	t.onBranch = !sure || name != "" && !(landing.Names{}).LongLived(name)
	return t, true
}

func (h Hook) lookedLately(e agent.Event) bool {
	note, err := h.Store.Read(e.Session)
	return err == nil && h.Store.Now.Sub(note.Looked).Abs() < lookEvery
}

// advance notes that an event has come.
func (t *turn) advance(note *session.Note) {
	note.Looked = t.now.UTC()
	if t.Compacted {
		note.ForgetWhatWasTold()
	}
	if t.beginsTurn(note) {
		note.SentBack = session.Digest{}
	}
}

// beginsTurn reports whether the agent may be sent back again from here on.
func (t *turn) beginsTurn(note *session.Note) bool {
	switch t.Moment {
	case agent.Start:
		return true
	case agent.Prompt: // some clients pass our own reason on as a prompt
		return !strings.Contains(t.Text, sendBackOpening)
	case agent.Stop: // another copy of the hook may have sent back this very stop
		return t.Round == agent.FirstRound && note.SentBack != t.digest()
	default:
		return false
	}
}

func (t *turn) digest() session.Digest { return session.DigestOf(t.Text + t.Turn) }

// maySendBack is what keeps a send-back from coming round for ever. The client's
// flag cannot: Gemini CLI loses it, and any other hook sets it.
func (t *turn) maySendBack() bool {
	return t.Round == agent.FirstRound || t.remembers && t.note.SentBack == session.Digest{}
}

// isIdle reports whether there is surely nothing to ask about. A start is never
// idle, since that is when the user hears of a bad setting.
func (t *turn) isIdle() bool {
	mentions := claims.MayRefer(t.text) || len(t.said.Mentions) > 0 || len(mergesIn(t.Tools)) > 0
	watches := t.Moment != agent.Stop && len(t.note.Watched()) > 0
	followsBranch := t.onBranch && t.remembers
	return t.Moment != agent.Start && !mentions && !watches && !followsBranch
}
