// Package queue shares a limited number of places fairly among callers, and
// refuses early what it cannot serve.
//
// A semaphore serves in order of arrival, so one caller's burst would delay
// every other caller by its whole length. Here callers take turns, and a full
// queue refuses the caller who has most in it.
package queue

import (
	"context"
	"errors"
	"sync"
	"time"
)

// The reasons for which a call is refused a place.
var (
	ErrFull = errors.New("the queue is full")
	ErrLate = errors.New("no place came free in time")
)

// A Set has a queue for each key, which exists only while its calls do. It is
// safe for concurrent use.
type Set[K comparable] struct {
	places, length int

	mu     sync.Mutex
	queues map[K]*queue
}

// NewSet returns a Set whose queues each have the given number of places, and
// let up to length more calls wait.
func NewSet[K comparable](places, length int) *Set[K] {
	return &Set[K]{places: places, length: length, queues: map[K]*queue{}}
}

// Enter takes a place in key's queue, which the call must then leave.
//
// If none is free it waits, and callers take turns. It fails with [ErrLate] at
// giveUp, unless that is zero; with [ErrFull] if the queue is full and its
// caller has most in it; or with ctx's error.
func (s *Set[K]) Enter(ctx context.Context, key K, caller string, giveUp time.Time) (leave func(), _ error) {
	q, w := s.join(ctx, key, caller, giveUp)
	if w != nil {
		if err := s.wait(ctx, q, w); err != nil {
			return nil, err
		}
	}
	entered := time.Now()
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if q.handOn(time.Since(entered)) {
			return
		}
		q.taken--
		if q.taken == 0 {
			delete(s.queues, key)
		}
	}, nil
}

// join returns no waiter if the call has its place already.
func (s *Set[K]) join(ctx context.Context, key K, caller string, giveUp time.Time) (*queue, *waiter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q := s.queues[key]
	if q == nil {
		q = new(queue)
		s.queues[key] = q
	}
	if q.taken < s.places {
		q.taken++
		return q, nil
	}
	w := &waiter{giveUp: giveUp, outcome: make(chan error, 1)}
	w.deadline, _ = ctx.Deadline()
	q.add(caller, w)
	if q.waiting > s.length {
		q.end(q.longest(w.line).newest(), ErrFull)
	}
	return q, w
}

func (s *Set[K]) wait(ctx context.Context, q *queue, w *waiter) error {
	var late <-chan time.Time
	if !w.giveUp.IsZero() {
		late = time.After(time.Until(w.giveUp))
	}
	var why error
	select {
	case err := <-w.outcome:
		return err
	case <-late:
		why = ErrLate
	case <-ctx.Done():
		why = ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if w.line != nil { // otherwise it got a place, or was refused, just as it gave up
		q.end(w, why)
	}
	return <-w.outcome
}
