package hook

import (
	"cmp"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

const (
	briefingOpening = "stillopen has just checked with GitHub:"
	toUserOpening   = "stillopen checked the agent's message against GitHub:"
	sendBackOpening = "stillopen checked your last message against GitHub:"

	// A headless client shows only the last message, so a correction alone would replace the report.
	sendBackClosing = "Act on this, and write your whole message again: the user may see only the new one. " +
		"If a number meant something else, such as an item of a list, keep what was right."
)

// An outcome is what there is to say after one event.
type outcome struct {
	action session.Action
	list   string       // of the findings, each on a new line
	pulls  []schema.Ref // that they are about

	failure error        // the first
	failed  []schema.Ref // that were not checked
	trouble []string     // what the user must hear of the failures
}

func (o *outcome) add(f finding) {
	if f.failure != nil {
		o.failed = append(o.failed, f.about.Ref)
		o.fail(f.failure, f.audience)
	}
	if f.words != "" {
		o.list += "\n- " + f.words
		o.pulls = append(o.pulls, f.about.Ref)
	}
}

// fail keeps err for the journal, unless it is nil, and for the user if they are to hear of it.
func (o *outcome) fail(err error, who audience) {
	o.failure = cmp.Or(o.failure, err)
	if err != nil && who == theUser && !slices.Contains(o.trouble, err.Error()) {
		o.trouble = append(o.trouble, err.Error())
	}
}

func (o *outcome) reply() (r agent.Reply) {
	var toUser []string
	switch o.action {
	case session.Briefed:
		r.Briefing = briefingOpening + o.list
	case session.SentBack:
		r.SendBack = sendBackOpening + o.list + "\n" + sendBackClosing
	case session.ToldUser:
		toUser = append(toUser, toUserOpening+o.list)
	}
	if o.trouble != nil {
		toUser = append(toUser, "stillopen could not check: "+text.Printable(strings.Join(o.trouble, " ")))
	}
	r.ToUser = strings.Join(toUser, "\n")
	return r
}

// record puts the outcome in the journal.
func (o *outcome) record(store session.Store, e agent.Event) {
	name := e.Name
	if e.Moment == agent.Ignored { // it could not be read, so its name could be any text
		name = "agent"
	}
	if o.action != "" {
		store.Record(session.Entry{Event: name, Action: o.action}, o.pulls)
	}
	if o.failure != nil {
		store.Record(session.Entry{Event: name, Action: session.Failed, Failure: kindOf(o.failure)}, o.failed)
	}
	store.RecordRun()
}
