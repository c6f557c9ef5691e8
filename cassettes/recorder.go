package cassettes

import (
	"context"
	"errors"
	"sync"

	"stillopen/github"
	"stillopen/schema"
)

// A Recorder is the [github.Asker] that asks another, and adds each call's
// last exchange to a cassette before the call returns. It is safe for
// concurrent use, and beside other recorders of the same file.
type Recorder struct {
	live github.Asker

	nextMu sync.Mutex
	next   *batch // the one that a call joins now

	fileMu sync.Mutex
	file   *file
}

// A batch is the entries that one write adds.
type batch struct {
	entries []entry
	written bool  // guarded by fileMu
	err     error // guarded by fileMu
}

// Record returns a Recorder that adds to the cassette at path. If there is
// none, the first exchange creates it, with origin saying where its answers
// came from. A file that is not a cassette is refused and left alone, and so is
// one that cannot be replaced. If another recorder holds the file's lock for
// too long, the error wraps [context.DeadlineExceeded].
func Record(path, origin string, live github.Asker) (*Recorder, error) {
	f, err := openFile(path, origin)
	if err != nil {
		return nil, about("cassette", path, err)
	}
	return &Recorder{live: live, next: new(batch), file: f}, nil
}

// Ask implements [github.Asker]. A call that cannot be recorded fails with
// [schema.Internal]: a cassette with a silent gap would mislead later.
func (r *Recorder) Ask(ctx context.Context, req schema.Request, callerToken string) (github.Answer, error) {
	answer, failure := r.live.Ask(ctx, req, callerToken)
	if answer.Exchange == nil {
		return answer, failure
	}
	err := r.save(newEntry(req, answer.Exchange))
	if err == nil {
		return answer, failure
	}
	remedy := "The log says why; check the disk and the file that --record names."
	switch {
	case errors.Is(err, errTooLarge):
		remedy = "The cassette would pass 32 MiB; give --record a new file."
	case errors.Is(err, context.DeadlineExceeded):
		remedy = "Another recorder held the cassette's lock for too long; stop it, or record in another folder."
	}
	answer.Result = nil
	return answer, &schema.Error{Code: schema.Internal, Message: "the call could not be recorded. " + remedy, Cause: about("cassette", r.file.path, err)}
}

// save returns once e is on disk. Each write replaces the whole file, so the
// calls that arrive during one write share the next.
func (r *Recorder) save(e entry) error {
	r.nextMu.Lock()
	mine := r.next
	mine.entries = append(mine.entries, e)
	r.nextMu.Unlock()

	r.fileMu.Lock()
	defer r.fileMu.Unlock()
	if !mine.written {
		r.nextMu.Lock()
		r.next = new(batch)
		r.nextMu.Unlock()
		mine.err = r.file.whileLocked(func() error { return r.file.add(mine.entries) })
		mine.written = true
	}
	return mine.err
}
