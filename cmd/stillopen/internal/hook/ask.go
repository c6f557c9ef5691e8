package hook

import (
	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/verify"
)

// The standing of this many of the latest pull requests is read before a turn.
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
	var questions []facts.Question
	for _, ref := range t.note.Watched() {
		questions = append(questions, facts.Question{Ref: ref, Follow: facts.When{Ended: true}})
	}
	for _, m := range t.mentions {
		questions = append(questions, facts.Question{Ref: m.Ref, Claims: m.Claims, Follow: facts.Always()})
	}
	for i := max(0, len(questions)-mostStandings); i < len(questions); i++ {
		questions[i].Standing = t.remembers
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
			q.Claims |= t.said.Unbound &^ verify.OfState()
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
	q := &facts.Question{Claims: t.said.Unbound, Standing: t.remembers}
	switch {
	case !t.onBranch:
		return nil
	case t.Moment == agent.Start, t.Moment == agent.Stop && t.remembers:
		q.Follow = facts.Always()
	case t.remembers:
		q.Follow = facts.When{Ended: true}
	case q.Claims == 0: // with no note, whatever it found would be told every time
		return nil
	}
	return q
}
