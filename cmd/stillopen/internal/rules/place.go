package rules

import (
	"slices"
	"time"
)

const (
	// A base whose pull request ended this long before another was made on it
	// is a new branch under an old name.
	nameReusedAfter = 30 * 24 * time.Hour

	mostSteps = 5 // from one pull request to that of its base
)

// A Route is what has been learned of the branches that a pull request's work
// goes through.
type Route struct {
	Bases map[string]Branch // by name
	Stack Stack
}

// A Stack says whether a pull request on a [Route] is in one of GitHub's own
// stacks. Those merge together, whatever their bases say.
type Stack int

// What can be known of a stack.
const (
	StackUnknown Stack = iota
	NotStacked
	Stacked
)

// A Where is one of those below, or else the [State] of a pull request that is
// closed or has no verdict.
type Where string

// Where work can be.
const (
	Arrived  Where = "arrived"
	OnItsWay Where = "on-its-way"
	Stranded Where = "stranded"
	Unknown  Where = "unknown"
)

// A Place is where a pull request's work is.
type Place struct {
	Where Where
	Path  []Fact // the pull request, and those that took or will take its work further
	Dead  Fact   // if it is Stranded, the pull request of the branch that it lies on

	// What the Route lacks, and could change the outcome.
	NeedsBase  string
	NeedsStack bool
}

// Place follows the pull request's work from base to base.
func (f Fact) Place() Place {
	if f.State != Open && f.State != Merged {
		return Place{Where: Where(f.State), Path: []Fact{f}}
	}
	t := trace{Route: f.Route}
	switch where := t.follow(f); {
	case where != Stranded:
		t.Where = where
	case t.doubt: // a pull request that we could not see may have taken it on
		t.Where = Unknown
	case t.Stack == StackUnknown:
		t.Where = Unknown
		t.NeedsStack = true
	case t.Stack == Stacked:
		t.Where = there(f)
	default:
		t.Where = Stranded
		t.Dead = t.deadEnd
	}
	return t.Place
}

// A trace is a [Place] in the making.
type trace struct {
	Route
	Place
	doubt   bool // about a branch on the way
	deadEnd Fact // the pull request of the branch at which the work stops
}

// follow is the table for a dead base.
func (t *trace) follow(p Fact) Where {
	t.Path = append(t.Path, p)
	base := t.visit(p.Base)
	later := base.mergedSince(p)
	open := slices.IndexFunc(base.Pulls, isOpen)
	dead := slices.IndexFunc(base.Pulls, func(q Fact) bool { return !q.EndedAt.Before(p.Created.Add(-nameReusedAfter)) })
	switch {
	case base.LongLived:
		return there(p)
	case len(later) > 0:
		return t.onward(base, later)
	case open >= 0:
		t.Path = append(t.Path, base.Pulls[open])
		return OnItsWay
	case !base.complete():
		return Unknown
	case dead >= 0:
		t.deadEnd = base.Pulls[dead]
		return Stranded
	default:
		return there(p)
	}
}

// onward is the row for a base that has itself merged since, in the pull requests later.
func (t *trace) onward(base Branch, later []Fact) Where {
	open := slices.DeleteFunc(slices.Clone(base.Pulls), Fact.Ended)
	for _, p := range slices.Concat(later, open) {
		if t.visit(p.Base).LongLived {
			t.Path = append(t.Path, p)
			return there(p)
		}
	}
	if len(t.Path) > mostSteps {
		return Unknown
	}
	return t.follow(later[0])
}

// visit returns what is known of a branch. If that is not all, the trace is in doubt.
func (t *trace) visit(name string) Branch {
	base, asked := t.Bases[name]
	if !asked {
		base.CutOff = true
	}
	if !asked && t.NeedsBase == "" {
		t.NeedsBase = name
	}
	if !base.LongLived && !base.complete() {
		t.doubt = true
	}
	return base
}

// there is where the work of p is, if its base is where it belongs.
func there(p Fact) Where {
	if p.State == Merged {
		return Arrived
	}
	return OnItsWay
}

// mergedSince returns the pull requests that took b on after p had merged into
// it, the earliest first. GitHub's times are in seconds, so the same one counts.
func (b Branch) mergedSince(p Fact) []Fact {
	later := slices.DeleteFunc(slices.Clone(b.Pulls), func(q Fact) bool {
		return p.State != Merged || q.State != Merged || q.EndedAt.Before(p.EndedAt)
	})
	slices.SortFunc(later, func(a, b Fact) int { return a.EndedAt.Compare(b.EndedAt) })
	return later
}

// complete reports whether all of b's pull requests are known, and when each ended.
func (b Branch) complete() bool {
	return b.Err == nil && !b.CutOff && !slices.ContainsFunc(b.Pulls, func(p Fact) bool { return p.Ended() && p.EndedAt.IsZero() })
}
