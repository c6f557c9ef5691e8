package claims

// A row is all the English that is understood of one predicate. [pattern] says
// how its wordings are written.
type row struct {
	claims  Set  // what each of its cues claims
	needs   grip // how surely a cue must be about a pull request
	despite mood // the hedges under which its cues still hold

	isOwnAct bool // it is no claim if someone else did it: "Sam rebased #1 and pushed"

	states   []string // how it stands now: "#1 is green"
	events   []string // what made it so, in any tense: "Sam approved #1"
	premises []string // what takes it for granted, even if denied or asked: "don't merge #1"
	tasks    []string // likewise, until the task is marked as done: "merge #1"
	sequels  []string // what may follow at a $

	denials    []string // what withdraws it, beside a cue with "not": "CI is red"
	lookalikes []string // what holds no cue, though it seems to: "merged main"
	elsewhere  []string // what shows that a sentence, and the list under it, is about something else: "locally"
}

// A kind is the field of its row that a cue is from.
type kind int

const (
	state kind = iota
	event
	premise
	task
	denial
	lookalike
	elsewhere
)

func (r *row) byKind() [][]string {
	return [][]string{
		state:     r.states,
		event:     r.events,
		premise:   r.premises,
		task:      r.tasks,
		denial:    r.denials,
		lookalike: r.lookalikes,
		elsewhere: r.elsewhere,
	}
}
