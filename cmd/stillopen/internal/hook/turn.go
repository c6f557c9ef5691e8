package hook

import (
	"context"
	"slices"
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

	toRead   string // the part of the event in which pull requests are looked for
	head     string // the current branch's name, if that is known without git
	onBranch bool   // it may be one that has a pull request

	reading    claims.Reading
	mentions   []claims.Mention // one for each pull request, with its repository
	passedOver bool             // some numbers could not be given one

	asked  []facts.Question
	known  facts.Facts
	branch facts.Branch // the current one; zero if it was not looked up

	out outcome
}

// begin opens the session's note, and reports whether it is time to look.
func (h Hook) begin(ctx context.Context, e agent.Event) (_ *turn, due bool) {
	t := &turn{Event: e, now: h.Store.Now, note: new(session.Note), toRead: e.Text}
	onlyByClock := e.Moment == agent.AfterTool && !callsForALook(e.Tools)
	if onlyByClock && h.lookedLately(e) {
		return t, false
	}
	if !e.Subagent {
		if note, err := h.Store.Update(e.Session, t.advance); err == nil {
			t.note, t.remembers = note, true
		}
	}
	if onlyByClock && !t.remembers { // with no time of the last look, it would look after every tool
		return t, false
	}

	switch {
	case e.Moment == agent.AfterTool:
		t.toRead = createdIn(e.Tools)
	case e.Moment == agent.Stop && e.Turn != "" && t.remembers:
		t.reading = h.awaitSpoken(ctx, e)
	case e.WholeTurn && t.note.Rejected.Begins(e.Text) && strings.TrimSpace(e.Text[t.note.Rejected.Length:]) != "":
		t.toRead = e.Text[t.note.Rejected.Length:] // what came before has been answered
	}
	// Most events are on main, and then start no git at all.
	name, sure := git.Head(e.Dir)
	t.head = name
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
		note.Rejected = session.Digest{}
	}
}

// beginsTurn reports whether the agent may be sent back again from here on.
func (t *turn) beginsTurn(note *session.Note) bool {
	switch t.Moment {
	case agent.Start:
		return true
	case agent.Prompt: // some clients pass our own reason on as a prompt
		return !strings.Contains(t.Text, sendBackOpening)
	case agent.Stop: // a hook that is installed twice gets each stop twice, and the second time begins nothing
		return t.Round == agent.FirstRound && note.Rejected != t.digest()
	default:
		return false
	}
}

func (t *turn) digest() session.Digest { return session.DigestOf(t.Text + t.Turn) }

// maySendBack is what keeps a send-back from coming round for ever. The client's
// flag cannot: Gemini CLI loses it, and any other hook sets it.
func (t *turn) maySendBack() bool {
	return t.Round == agent.FirstRound || t.remembers && t.note.Rejected == session.Digest{}
}

// isIdle reports whether there is surely nothing to ask about. A start is never
// idle, since that is when the user hears of a bad setting.
func (t *turn) isIdle() bool {
	mentions := claims.MayRefer(t.toRead) || len(t.reading.Mentions) > 0 || slices.ContainsFunc(t.Tools, mayMerge)
	watches := t.Moment != agent.Stop && len(t.note.Watched()) > 0
	followsBranch := t.onBranch && t.remembers
	return t.Moment != agent.Start && !mentions && !watches && !followsBranch
}
