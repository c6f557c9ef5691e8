package cli

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxQueuedLog = 1 << 20 // bytes: some thousands of lines
	flushTimeout = time.Second
)

// A logQueue is a writer of whole lines that never blocks and never fails. It
// drops the lines that it has no room for, or cannot write, and counts them.
//
// zerolog's diode will not do. It counts nothing while the log is stuck, which is
// when the metric is needed, and never counts a failed write. It can also miss a
// wake-up, and then holds a line back until the next one comes.
type logQueue struct {
	out     io.Writer
	notice  func(lines uint64) []byte // the line that tells of a loss
	dropped atomic.Uint64

	mu     sync.Mutex
	queued []byte

	wake, closing, closed chan struct{}
}

func newLogQueue(out io.Writer, notice func(lines uint64) []byte) *logQueue {
	q := &logQueue{out: out, notice: notice, wake: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go q.drain()
	return q
}

func (q *logQueue) Write(line []byte) (int, error) {
	q.mu.Lock()
	if len(q.queued) < maxQueuedLog {
		q.queued = append(q.queued, line...)
	} else {
		q.dropped.Add(1)
	}
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return len(line), nil
}

// flush writes what is queued, or gives up after a second. Nothing is written after that.
func (q *logQueue) flush() {
	close(q.closing)
	select {
	case <-q.closed:
	case <-time.After(flushTimeout):
	}
}

func (q *logQueue) drain() {
	defer close(q.closed)
	var batch []byte
	var told uint64 // of the dropped lines
	for last := false; !last; {
		select {
		case <-q.wake:
		case <-q.closing:
			last = true
		}
		q.mu.Lock()
		batch, q.queued = q.queued, batch[:0] // the two buffers change places
		q.mu.Unlock()

		// A write for each line, which a pipe keeps whole among other writers'.
		for line := range bytes.Lines(batch) {
			if _, err := q.out.Write(line); err != nil {
				q.dropped.Add(1)
			} else if lost := q.dropped.Load() - told; lost > 0 {
				if _, err := q.out.Write(q.notice(lost)); err == nil {
					told += lost
				}
			}
		}
	}
}
