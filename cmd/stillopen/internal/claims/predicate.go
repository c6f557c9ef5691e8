package claims

import (
	"iter"
	"strings"
)

// A Predicate is something that a text can claim of a pull request.
type Predicate uint8

// The predicates.
const (
	Open        Predicate = iota // the text would be wrong or misleading had it merged
	Merged                       // this very pull request has merged, into whatever branch
	Green                        // its checks pass
	Approved                     // a reviewer has approved it
	NoConflicts                  // it merges cleanly
	Ready                        // it can be merged now
	Pushed                       // the writer's commits are on it

	// These two are read like the others, but come out only as SaidEnded.
	ended  // it has merged, been closed or the like, which withdraws Open
	hinted // the words may mean that it has ended, which withdraws nothing
)

// internal has the predicates that are no claims.
const internal Set = 1<<ended | 1<<hinted

func (p Predicate) String() string {
	return [...]string{"open", "merged", "green", "approved", "no-conflicts", "ready", "pushed"}[p]
}

// A Set is some predicates. The zero Set is empty, and | joins two.
type Set uint16

// SetOf returns the set of the given predicates.
func SetOf(predicates ...Predicate) Set {
	var s Set
	for _, p := range predicates {
		s |= 1 << p
	}
	return s
}

// Has reports whether p is in s.
func (s Set) Has(p Predicate) bool { return s&SetOf(p) != 0 }

// All yields the predicates of s, in the order of their declaration.
func (s Set) All() iter.Seq[Predicate] {
	return func(yield func(Predicate) bool) {
		for p := Open; p <= Pushed; p++ {
			if s.Has(p) && !yield(p) {
				return
			}
		}
	}
}

// String returns the names of the predicates, as in "open+ready", or "none".
func (s Set) String() string {
	if s == 0 {
		return "none"
	}
	var names []string
	for p := range s.All() {
		names = append(names, p.String())
	}
	return strings.Join(names, "+")
}
