package claims

// A stance is what a clause does with a cue.
type stance int

const (
	hedged stance = iota // it neither states nor denies it
	stated
	denied
)

// guard returns what c does with a cue that fits it at m. The cue's own words
// hedge nothing, so "no conflicts" is no denial.
func (c *clause) guard(q *cue, m match) stance {
	mood := (c.words[m.start].mood | m.skipped | c.mood) &^ (q.row.despite | q.kind.despite() | retracted)
	if c.has(present) {
		mood &^= dated | lately
	}
	switch {
	case q.row.isOwnAct && c.byAnother && q.kind != denial:
		return hedged
	case mood == 0 && q.kind == denial:
		return denied
	case mood == 0:
		return stated
	case mood&negated != 0 && q.kind != denial && mood&(condition|question|past) == 0:
		return denied
	default:
		return hedged
	}
}

// despite returns the moods under which a cue of this kind still holds.
func (k kind) despite() mood {
	const unreal = negated | modal | wish | condition | plan | question | caveat | lately
	switch k {
	case event:
		return finished | past
	case premise:
		return finished | unreal
	case task:
		return unreal
	case denial: // to withdraw a claim is always safe
		return finished | modal | wish | plan | doubt | hearsay | lately | caveat
	default:
		return finished | lately
	}
}
