package landing

import (
	"slices"
	"time"

	"stillopen/github"
)

// MostSteps is how far work is followed, from one pull request to the next.
const MostSteps = 5

// A Where says where work is.
type Where string

// Where work can be.
const (
	Arrived  Where = "arrived"
	OnItsWay Where = "on-its-way"
	Stranded Where = "stranded"
	Closed   Where = "closed" // on purpose, for all we know
	Unknown  Where = "unknown"
)

// A Place is where a pull request's work is, and why.
type Place struct {
	Where Where
	Path  []github.Pull // the pull request, and those that took or will take its work further

	cause cause
	other github.Pull // the pull request that the cause is about, if any
}

// A cause is why a path ends where it does.
type cause int

const (
	asItSays     cause = iota // its last pull request's state and base say it all
	inTrunk                   // the clone shows the work on a long-lived branch
	inStack                   // GitHub's own stacks merge together
	deadBase                  // the other is the base's, and has ended
	deletedBase               // GitHub closed it when its base was deleted
	unsureParent              // the other merged its base later, perhaps without it
	otherHead                 // the other came from its branch later, perhaps without it
	noParent                  // its base has no pull request that could take it on
	poorAnswer                // something that GitHub was asked could not be read
	tooManySteps
)

// Through returns the number of the dead base's pull request, or 0.
func (p Place) Through() int {
	if p.cause == deadBase {
		return p.other.Number
	}
	return 0
}

// Settled reports whether the place is one that more evidence would not change.
func (p Place) Settled() bool {
	waiting := p.Where == OnItsWay && p.Path[0].State == github.Open
	return waiting || p.Where == Arrived || p.Where == Closed
}

// Place follows the work of a pull request that has a state.
func (m *Map) Place(p github.Pull) Place {
	var place Place
	if p.State == github.Closed {
		place = m.closed(p)
	} else {
		place = m.follow(p, 0)
	}
	if !place.Settled() && m.InTrunk[p.Number] {
		return ends(p, Arrived, inTrunk)
	}
	return place
}

// closed is the table for a pull request that did not merge.
func (m *Map) closed(p github.Pull) Place {
	own := m.Branch(p.From)
	history := m.Details[p.Number].History
	switch {
	case m.Names.LongLived(p.Base), len(own.Newer(p)) > 0:
		return ends(p, Closed, asItSays)
	case !history.Known:
		return ends(p, Unknown, poorAnswer)
	case history.BaseDeleted.IsZero(), p.Ended.Sub(history.BaseDeleted).Abs() > time.Minute:
		return ends(p, Closed, asItSays)
	case own.Doubtful:
		return ends(p, Unknown, poorAnswer)
	default:
		return ends(p, Stranded, deletedBase)
	}
}

// follow finds where the work of an open or merged pull request is. If its base
// leads nowhere, a stack or a later pull request may still take it on.
func (m *Map) follow(p github.Pull, steps int) Place {
	if steps > MostSteps {
		return ends(p, Unknown, tooManySteps)
	}
	place := m.throughBase(p, steps)
	stacked := m.Details[p.Number].Stacked
	successors := m.successors(p)
	again := slices.IndexFunc(successors, func(q github.Pull) bool { return q.Head == p.Head && p.Head != "" })
	switch {
	case place.Where == Arrived, place.Where == OnItsWay:
		return place
	case stacked == github.Yes:
		return ends(p, aimOf(p), inStack)
	case place.Where == Unknown:
		return place
	case again >= 0:
		return m.follow(successors[again], steps+1).after(p)
	case len(successors) > 0:
		return ends(p, Unknown, otherHead).about(successors[0])
	case stacked != github.No, !m.named(p.Base).complete(), p.State == github.Merged && m.Branch(p.From).Doubtful:
		return ends(p, Unknown, poorAnswer)
	default:
		return place
	}
}

// A base whose pull request ended this long before another was made on it is a
// new branch under an old name.
const nameReusedAfter = 30 * 24 * time.Hour

// throughBase is the table for a pull request's base.
func (m *Map) throughBase(p github.Pull, steps int) Place {
	base := m.named(p.Base)
	parents := m.Parents(p)
	takers := slices.DeleteFunc(slices.Clone(parents), func(q github.Pull) bool { return !m.TookAlong(q, p) })
	open := base.in(github.Open)
	later := slices.IndexFunc(parents, func(q github.Pull) bool { return p.State == github.Merged && !q.Ended.Before(p.Ended) })
	dead := slices.IndexFunc(base.Pulls, func(q github.Pull) bool { return p.Created.Sub(q.Ended) <= nameReusedAfter })
	switch {
	case base.LongLived():
		return ends(p, aimOf(p), asItSays)
	case len(takers) > 0:
		return m.onward(takers, open, steps).after(p)
	case len(open) > 0:
		return ends(open[0], OnItsWay, asItSays).after(p)
	case later >= 0:
		return ends(p, Unknown, unsureParent).about(parents[later])
	case !base.complete():
		return ends(p, Unknown, poorAnswer)
	case dead >= 0:
		return ends(p, Stranded, deadBase).about(base.Pulls[dead])
	case p.State == github.Open:
		return ends(p, OnItsWay, asItSays)
	default:
		return ends(p, Unknown, noParent)
	}
}

// onward is the row for a base that has taken the work along.
func (m *Map) onward(takers, open []github.Pull, steps int) Place {
	for _, q := range slices.Concat(takers, open) {
		if m.LongLived(q.Base) {
			return ends(q, aimOf(q), asItSays)
		}
	}
	first := m.follow(takers[0], steps+1)
	for _, q := range takers[1:] { // it is only stranded if it is so by every way that it went
		if first.Where != Stranded {
			break
		}
		if other := m.follow(q, steps+1); other.Where != Stranded {
			return other
		}
	}
	return first
}

// aimOf is where the work of p is, if its base is where it belongs.
func aimOf(p github.Pull) Where {
	if p.State == github.Merged {
		return Arrived
	}
	return OnItsWay
}

// ends returns the place of a path that ends at p.
func ends(p github.Pull, where Where, why cause) Place {
	return Place{Where: where, Path: []github.Pull{p}, cause: why}
}

func (p Place) about(other github.Pull) Place {
	p.other = other
	return p
}

// after puts one more step at the start of the path.
func (p Place) after(first github.Pull) Place {
	p.Path = slices.Concat([]github.Pull{first}, p.Path)
	return p
}
