package hook

import (
	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/verify"
)

// The standing of this many of the latest watched pull requests is read before a turn, and of as many in a prompt.
const mostStandings = 20

// questions returns what the tables need to know of the pull requests that are mentioned or watched.
func (t *turn) questions() (_ []facts.Question, err error) {
	if t.Moment == agent.Stop {
		t.asked, _, err = facts.Choose(t.questionsAfter())
	} else {
		t.asked, _, err = facts.Choose(t.questionsBefore())
	}
	return t.asked, err
}

func (t *turn) questionsBefore() []facts.Question {
	isLatest := func(i, count int) bool { return t.remembers && i >= count-mostStandings }
	var questions []facts.Question
	watched := t.note.Watched()
	for i, ref := range watched {
		questions = append(questions, facts.Question{Ref: ref, Standing: isLatest(i, len(watched)), Follow: facts.When{Ended: true}})
	}
	for i, m := range t.mentions {
		questions = append(questions, facts.Question{Ref: m.Ref, Claims: m.Claims, Standing: isLatest(i, len(t.mentions)), Follow: facts.Always()})
	}
	return questions
}

func (t *turn) questionsAfter() []facts.Question {
	var questions []facts.Question
	for _, m := range t.mentions {
		q := facts.Question{Ref: m.Ref, Claims: m.Claims}
		if t.remembers {
			q.Standing = true
			q.Follow = facts.Always()
		}
		if !t.note.Of(m.Ref).SeenOpen { // one that ended before the session is history
			q.Follow.After = t.note.Began
		}
		if len(t.mentions) <= mostStandings { // it may turn out to be the one that loose claims are about
			q.Claims |= t.reading.Unbound &^ verify.OfState()
		}
		if t.remembers || q.Claims != 0 {
			questions = append(questions, q)
		}
	}
	return questions
}

// branchQuestion returns what the tables need to know of the current branch's
// pull request, or nil if they need nothing.
func (t *turn) branchQuestion() *facts.Question {
	q := &facts.Question{Claims: t.reading.Unbound, Standing: t.remembers}
	switch {
	case !t.onBranch:
		return nil
	case t.Moment == agent.Start, t.Moment == agent.Stop && t.remembers:
		q.Follow = facts.Always()
	case t.remembers:
		q.Follow = facts.When{Ended: true}
	case q.Claims == 0 && !t.claimsByNumber(): // with no note, whatever else it found would be told every time
		return nil
	}
	return q
}
