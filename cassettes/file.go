package cassettes

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"go.yaml.in/yaml/v4"
	"gopkg.in/dnaeon/go-vcr.v4/pkg/cassette"
)

// A file is a cassette on disk that entries are added to. It keeps the text,
// so that adding encodes only what is new.
type file struct {
	path, origin string

	text    []byte      // ends where the next interaction goes
	entries int         // in text
	seen    fs.FileInfo // the version on disk that text came from, if any
}

// openFile fails now if the first write would fail later. It changes no content.
func openFile(path, origin string) (*file, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a rename would replace the link itself
	} else if _, err := os.Readlink(path); err == nil {
		return nil, errors.New("it is a link to nothing; name the file itself")
	}
	f := &file{path: path, origin: origin}
	if err := f.refresh(); err != nil {
		return nil, err
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".stillopen-*")
	if err != nil {
		return nil, fmt.Errorf("its folder must exist and be writable: %w", errors.Unwrap(err))
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return nil, err
	}
	return f, f.whileLocked(f.rehearse)
}

// rehearse replaces the file, if there is one, with a copy of itself. Nothing
// short of that tells whether it can be done.
func (f *file) rehearse() error {
	data, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := replace(f.path, data); err != nil {
		return fmt.Errorf("each recording replaces it, and it cannot be replaced; in a container, mount its folder and not the file alone: %w", err)
	}
	f.seen, err = os.Stat(f.path)
	return err
}

// add writes the file again with entries at its end: all of them, or none.
func (f *file) add(entries []entry) error {
	for i := range entries {
		entries[i].ID = f.entries + i
	}
	more, err := dump(entries)
	if err != nil {
		return err
	}
	if len(f.text)+len(more) > maxSize {
		return errTooLarge
	}
	text := append(f.text, more...) //nolint:gocritic // f.text must keep its length if the write fails
	if err := replace(f.path, text); err != nil {
		return err
	}
	f.text = text
	f.entries += len(entries)
	f.seen, err = os.Stat(f.path)
	return err
}

// refresh reads the file, unless it is as we left it. Another recorder may
// have added to it, or someone may have edited or removed it.
func (f *file) refresh() error {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.begin()
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("not a regular file")
	case info.Size() == 0: // as mktemp leaves it
		return f.begin()
	case f.seen != nil && os.SameFile(info, f.seen) && info.Size() == f.seen.Size() && info.ModTime().Equal(f.seen.ModTime()):
		return nil
	}
	data, err := read(f.path, maxSize, errTooLarge)
	if err != nil {
		return err
	}
	entries, doc, err := parse(data)
	if err != nil {
		return err
	}
	text, err := appendable(doc)
	if err != nil {
		return err
	}
	*f = file{path: f.path, origin: f.origin, text: text, entries: len(entries), seen: info}
	return nil
}

func (f *file) begin() error {
	head, err := dump(header{Version: cassette.CassetteFormatVersion, Format: formatVersion, Origin: f.origin})
	*f = file{path: f.path, origin: f.origin, text: append(head, "interactions:\n"...)}
	return err
}

// appendable writes a cassette so that it ends in its list of interactions,
// however an editor has laid it out. Comments and unknown keys are kept.
func appendable(doc *yaml.Node) ([]byte, error) {
	top := doc.Content[0]
	key := &yaml.Node{Kind: yaml.ScalarNode, Value: "interactions"}
	list := new(yaml.Node)
	for i := 0; i < len(top.Content); i += 2 {
		if top.Content[i].Value == key.Value {
			key = top.Content[i]
			list = top.Content[i+1]
			top.Content = slices.Delete(top.Content, i, i+2)
			break
		}
	}
	if list.Kind == yaml.AliasNode {
		return nil, errors.New("its interactions are an alias, and cannot be added to")
	}
	if len(list.Content) == 0 {
		list = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"} // a bare "interactions:", since no item can follow "[]"
	}
	top.Style = 0 // indented lines, not {…} or […]
	list.Style = 0
	top.Content = append(top.Content, key, list)
	return dump(doc)
}

// whileLocked keeps other recorders out, brings f up to date, and calls write.
// The cassette itself cannot hold the lock, since each write replaces it, so its
// folder does. Windows cannot lock a folder, and gets a file beside the cassette.
func (f *file) whileLocked(write func() error) error {
	lock := flock.New(filepath.Dir(f.path), flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		lock = flock.New(f.path + ".lock")
	}
	// Not the call's deadline: an answer that came in time is worth keeping, and one write serves many calls.
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another recorder has held the lock on %s for 10 s; stop it, or record in another folder: %w", lock.Path(), err)
	} else if err != nil {
		return fmt.Errorf("locking out other recorders: %w", err)
	}
	defer lock.Close()
	if err := f.refresh(); err != nil {
		return err
	}
	return write()
}

// replace leaves either the old file or the whole new one, whenever the
// process is killed. The caller holds the lock, so the temporary name can be
// fixed, and the next write clears away what a killed one left.
func replace(path string, data []byte) error {
	temp := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".stillopen-tmp")
	_ = os.Remove(temp) // as a rule there is none
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp))
	}
	// Syncing the folder makes the rename outlast a power cut, where it can be done.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}
