package queue

import (
	"slices"
	"time"
)

// A queue is one key's places, and the calls that wait for them.
type queue struct {
	taken, waiting int
	turns          []*line // the next to be served first; none is empty
}

// A line is one caller's waiting calls, oldest first.
type line struct {
	caller string
	calls  []*waiter
}

type waiter struct {
	line             *line     // nil once it has its outcome
	giveUp, deadline time.Time // zero: never
	outcome          chan error
}

func (q *queue) add(caller string, w *waiter) {
	i := slices.IndexFunc(q.turns, func(l *line) bool { return l.caller == caller })
	if i < 0 {
		i = len(q.turns)
		q.turns = append(q.turns, &line{caller: caller})
	}
	w.line = q.turns[i]
	w.line.calls = append(w.line.calls, w)
	q.waiting++
}

// end takes w out of the queue. A nil outcome gives it a place.
func (q *queue) end(w *waiter, outcome error) {
	l := w.line
	l.calls = without(l.calls, w)
	if len(l.calls) == 0 {
		q.turns = without(q.turns, l)
	}
	q.waiting--
	w.line = nil
	w.outcome <- outcome
}

// handOn gives a place to the caller whose turn it is, and reports whether
// anyone was waiting. held is how long the last call needed it.
func (q *queue) handOn(held time.Duration) bool {
	now := time.Now()
	for len(q.turns) > 0 {
		l := q.turns[0]
		w := l.calls[0]
		// The oldest call may have too little time left to finish. If slow calls were
		// always served oldest first, all would time out, so the newest goes instead.
		if !w.deadline.IsZero() && w.deadline.Sub(now) < 2*held {
			w = l.newest()
		}
		if !w.giveUp.IsZero() && !now.Before(w.giveUp) {
			q.end(w, ErrLate)
			continue
		}
		q.turns = append(without(q.turns, l), l)
		q.end(w, nil)
		return true
	}
	return false
}

// longest returns the line with most calls. A tie goes to the given one.
func (q *queue) longest(longest *line) *line {
	for _, l := range q.turns {
		if len(l.calls) > len(longest.calls) {
			longest = l
		}
	}
	return longest
}

func (l *line) newest() *waiter { return l.calls[len(l.calls)-1] }

func without[T comparable](items []T, item T) []T {
	i := slices.Index(items, item)
	return slices.Delete(items, i, i+1)
}
