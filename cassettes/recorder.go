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

	mu   sync.Mutex // guards file, and queues calls that would otherwise time out on its lock
	file *file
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
	return &Recorder{live: live, file: f}, nil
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

// save returns once e is on disk.
func (r *Recorder) save(e entry) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.file.add(e)
}
