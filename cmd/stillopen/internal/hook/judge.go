package hook

import (
	"slices"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/github"
)

// A decision is the findings of one event, and how they are to be said.
type decision struct {
	findings []finding
	action   session.Action // "" if none has words
}

// judge decides under the note's lock, and against the note as it stands by
// then. So of hooks that run at once, only one tells a thing.
func (h Hook) judge(t *turn) (d decision) {
	if t.remembers {
		_, err := h.Store.Update(t.Session, func(note *session.Note) {
			t.note = note
			d = t.decide()
		})
		if err == nil {
			return d
		}
	}
	t.note, t.remembers = new(session.Note), false
	return t.decide()
}

// decide puts each subject through its table, and notes what comes of that.
func (t *turn) decide() (d decision) {
	var near []*subject
	for _, s := range t.subjects() {
		if t.isFar(s) {
			d.findings = append(d.findings, passes(s, "too low and old a number"))
			continue
		}
		near = append(near, s)
		d.findings = append(d.findings, t.findings(s)...)
	}
	d.action = t.actionFor(d.findings)

	if d.action == session.SentBack {
		t.note.Rejected = t.digest()
	}
	for _, f := range d.findings {
		remember(f, d.action)
	}
	for _, s := range near {
		t.observe(s)
	}
	return d
}

// findings returns at least one, if only to say that nothing is wrong.
func (t *turn) findings(s *subject) []finding {
	var found []finding
	if t.Moment == agent.Stop {
		found = t.afterTurn(s)
	} else {
		found = t.briefing(s)
	}
	switch {
	case s.Failure != nil:
		return append(found, failed(s).to(userIf(t.Moment == agent.Start)))
	case found == nil:
		return []finding{passes(s, "nothing to say")}
	default:
		return found
	}
}

// actionFor is the table for who hears the findings.
func (t *turn) actionFor(findings []finding) session.Action {
	hasWords := func(f finding) bool { return f.words != "" }
	forAgent := func(f finding) bool { return f.audience == theAgent }
	switch {
	case !slices.ContainsFunc(findings, hasWords):
		return ""
	case t.Moment != agent.Stop:
		return session.Briefed
	case slices.ContainsFunc(findings, forAgent) && t.maySendBack():
		return session.SentBack
	default:
		return session.ToldUser
	}
}

// remember notes who has heard a finding. A send-back also holds the findings
// that are for the user, since the agent's next message passes them on.
func remember(f finding, action session.Action) {
	memory := f.about.memory
	if action == session.Briefed || action == session.SentBack {
		memory.Told.Add(f.topics...)
	}
	if action == session.SentBack && f.audience == theAgent {
		memory.SentBack.Add(f.topics...)
	}
	if action == session.ToldUser || f.audience == theUser {
		memory.Shown.Add(f.topics...)
	}
	if action == session.ToldUser && f.audience == theAgent {
		f.about.stillOwed = true
	}
}

// observe notes what the agent now believes of a pull request. It goes by
// GitHub's answer, and never by the agent's word alone.
func (t *turn) observe(s *subject) {
	switch {
	case s.HasEnded():
		t.observeEnd(s)
	case s.State != github.Open:
	case s.memory.Told.Has(itsMerge()): // a merge is final, so this read is an older one
	default:
		forgetWhatHasPassed(s)
		if s.named || s.current {
			t.note.Watch(s.Ref)
		}
	}
}

func (t *turn) observeEnd(s *subject) {
	// A hint of a merge is not enough, since "the fix landed on #12" reads like one.
	saidSo := s.State == github.Merged && s.said.Claims.Has(claims.Merged) || s.State == github.Closed && s.said.SaidEnded
	if t.Moment == agent.Stop && saidSo {
		s.memory.Told.Add(itsEnd())
	}
	if !s.memory.Told.Has(itsEnd()) {
		return
	}
	if s.State == github.Merged {
		s.memory.Told.Add(itsMerge())
	}
	// While the agent may yet have to hear of lost work, the next prompt must look again.
	s.memory.Watched = s.memory.Watched && (s.Unfinished || s.stillOwed)
}
