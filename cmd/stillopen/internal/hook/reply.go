package hook

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// A Reply is what the hook prints. For the zero Reply it prints nothing.
type Reply struct {
	Decision string    `json:"decision,omitzero"`
	Reason   string    `json:"reason,omitzero"`
	Briefing *Briefing `json:"hookSpecificOutput,omitzero"`

	// SystemMessage is shown to the user, and not to the model.
	SystemMessage string `json:"systemMessage,omitzero"`
}

// A Briefing is added to what the model reads before it starts a turn.
type Briefing struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// An outcome is what there is to say after one event.
type outcome struct {
	findings []rules.Finding // for the agent, or else for the user
	mayLoop  bool            // to send the agent back might never end

	failure error        // the first
	failed  []schema.Ref // that were not checked
	trouble []string     // what the user must hear of the failures
}

func (o *outcome) add(f rules.Finding, moment rules.Moment) {
	switch {
	case f.Failure != nil:
		o.failed = append(o.failed, f.Ref)
		o.fail(f.Failure, f.Kind == rules.Unchecked || moment == rules.AtStart)
	case f.Kind == rules.Unchecked:
		o.failed = append(o.failed, f.Ref)
		o.fail(fault{string(f.State), errors.New(f.String() + ".")}, true)
	}
	if f.ForAgent() || f.Kind == rules.Recent {
		o.findings = append(o.findings, f)
	}
}

// fail takes note of err, unless it is nil.
func (o *outcome) fail(err error, tellUser bool) {
	o.failure = cmp.Or(o.failure, err)
	if err != nil && tellUser && !slices.Contains(o.trouble, err.Error()) {
		o.trouble = append(o.trouble, err.Error())
	}
}

// action says who hears the findings, and how. It is "" if there are none.
func (o outcome) action(e event) Action {
	switch {
	case o.findings == nil, o.mayLoop && e.SentBack:
		return ""
	case e.moment() != rules.AtEnd:
		return Briefed
	case !o.mayLoop && slices.ContainsFunc(o.findings, rules.Finding.ForAgent):
		return SentBack
	default:
		return ToldUser
	}
}

func (o outcome) reply(e event) (r Reply) {
	var list strings.Builder
	for _, f := range o.findings {
		list.WriteString(strings.TrimSuffix("\n- "+f.String()+".\n"+f.WayOut, "\n"))
	}
	var toUser []string
	switch o.action(e) {
	case Briefed:
		r.Briefing = &Briefing{e.Name, "stillopen has just checked with GitHub:" + list.String()}
	case SentBack:
		// A headless client shows only the last message, so a correction alone would replace the report.
		r.Decision = "block"
		r.Reason = "stillopen checked your last message against GitHub:" + list.String() + "\nAct on this, and write your whole message again: " +
			"the user may see only the new one. If a number meant something else, such as an item of a list, keep what was right."
	case ToldUser:
		toUser = append(toUser, "stillopen checked the agent's message against GitHub:"+list.String())
	}
	if o.trouble != nil {
		toUser = append(toUser, "stillopen could not check: "+text.Printable(strings.Join(o.trouble, " ")))
	}
	r.SystemMessage = strings.Join(toUser, "\n")
	return r
}
