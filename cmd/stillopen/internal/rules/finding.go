package rules

// A Finding is what a rule has to say of one pull request.
type Finding struct {
	Kind Kind
	Said Mention
	Fact

	Commits []string // that its branch has left behind
	WayOut  string   // for those commits

	topic Topic // under which a note keeps it, if that is more than its end
}

// A Kind names the row of a table that decided.
type Kind string

// The kinds.
const (
	Nothing   Kind = "nothing to say"
	Far       Kind = "too low and old a number"
	Holds     Kind = "the text is right"
	Unchecked Kind = "the claim could not be checked"
	Recent    Kind = "ended in the last days"

	// An agent must hear these.
	Wrong       Kind = "the claim is false"
	News        Kind = "the text misses its end"
	HasEnded    Kind = "has ended"
	EndedBranch Kind = "the current branch has ended"
	DeadBase    Kind = "its base is dead"
	LeftBehind  Kind = "commits are left behind"
)

// Stale reports whether the text is out of date here.
func (f Finding) Stale() bool { return f.Kind == Wrong || f.Kind == News }

// ForAgent reports whether an agent must hear of f.
func (f Finding) ForAgent() bool {
	return f.Stale() || f.Kind == HasEnded || f.Kind == EndedBranch || f.Kind == DeadBase || f.Kind == LeftBehind
}

func (f Finding) withRescue(b Branch) Finding {
	f.Commits = b.LeftBehind()
	if f.Commits != nil {
		f.WayOut = b.WayOut()
	}
	return f
}

// judgeClaim is the table for what a mention claims, in a report or in an
// agent's message.
func judgeClaim(m Mention, f Fact) Kind {
	switch {
	case m.Claim == NoClaim, f.NotFound() && m.MayBeIssue:
		return Nothing
	case !f.Settled():
		return Unchecked
	case m.Claim == CalledOpen && f.State == Open, m.Claim == CalledMerged && f.State == Merged:
		return Holds
	case f.State == Open && !f.OpenTwice: // GitHub may be lagging behind the merge
		return Unchecked
	default:
		return Wrong
	}
}
