package cassettes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// A file is a cassette on disk that entries are added to.
type file struct {
	path   string
	origin string // for its header, if it has to be made
	last   draft  // as this process last wrote it
}

// openFile fails now if the first write would fail later. It changes no content.
func openFile(path, origin string) (*file, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a rename would replace the link itself
	} else if _, err := os.Readlink(path); err == nil {
		return nil, errors.New("it is a link to nothing; name the file itself")
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".stillopen-*")
	if err != nil {
		return nil, fmt.Errorf("its folder must exist and be writable: %w", errors.Unwrap(err))
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return nil, err
	}
	f := &file{path: path, origin: origin}
	return f, f.whileLocked(f.rehearse)
}

// rehearse replaces the file, if there is one, with a copy of itself. Nothing
// short of that tells whether it can be done.
func (f *file) rehearse(text []byte) error {
	if text == nil {
		return nil
	}
	if _, err := newDraft(text, f.origin); err != nil {
		return err
	}
	if err := f.replace(text); err != nil {
		return fmt.Errorf("each recording replaces it, and it cannot be replaced; in a container, mount its folder and not the file alone: %w", err)
	}
	return nil
}

// add writes the file again with e at its end. It decodes the file only if someone
// else has changed it: doing so for each call would take seconds in a large cassette.
func (f *file) add(e entry) error {
	return f.whileLocked(func(text []byte) (err error) {
		if len(text) == 0 || !bytes.Equal(text, f.last.text) {
			if f.last, err = newDraft(text, f.origin); err != nil {
				return err
			}
		}
		if f.last, err = f.last.with(e); err != nil {
			return err
		}
		return f.replace(f.last.text)
	})
}

// whileLocked keeps other recorders out, and calls use with the file's text, or with nil if there is no file.
// The cassette itself cannot hold the lock, since each write replaces it, so its
// folder does. Windows cannot lock a folder, and gets a file beside the cassette.
func (f *file) whileLocked(use func(text []byte) error) error {
	lock := flock.New(filepath.Dir(f.path), flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		lock = flock.New(f.path + ".lock")
	}
	// This is not the call's deadline, because an answer that came in time is worth keeping.
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another recorder has held the lock on %s for 10 s; stop it, or record in another folder: %w", lock.Path(), err)
	} else if err != nil {
		return fmt.Errorf("locking out other recorders: %w", err)
	}
	defer lock.Close()

	switch info, err := os.Stat(f.path); {
	case errors.Is(err, fs.ErrNotExist):
		return use(nil)
	case err == nil && !info.Mode().IsRegular():
		return errors.New("not a regular file")
	}
	text, err := read(f.path, maxSize, errTooLarge)
	if err != nil {
		return err
	}
	return use(text)
}

// replace leaves either the old file or the whole new one, whenever the process is killed.
func (f *file) replace(text []byte) error {
	if err := atomic.WriteFile(f.path, bytes.NewReader(text)); err != nil {
		return err
	}
	return os.Chmod(f.path, 0o600) // WriteFile keeps the old file's mode
}
