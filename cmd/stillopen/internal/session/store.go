package session

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/lockedfile"

	"stillopen/schema"
)

const keptFor = 30 * 24 * time.Hour

// A Store is the folder of the notes and the journal. Every file in it is read
// and changed under a lock, since hooks run at once.
type Store struct {
	Dir string // "" if there is none
	Now time.Time
}

// notePath makes a file's name of an id that may be anything, a path included.
func (s Store) notePath(id string) (string, error) {
	if s.Dir == "" || id == "" {
		return "", errors.New("no note can be kept without a cache folder and a session's id")
	}
	return filepath.Join(s.Dir, "sessions", DigestOf(id).Hash), nil
}

// Read returns a session's note as it stands.
func (s Store) Read(id string) (*Note, error) {
	path, err := s.notePath(id)
	if err != nil {
		return nil, err
	}
	content, err := lockedfile.Read(path)
	if err != nil {
		return nil, err
	}
	return s.decode(content), nil
}

// Update changes a session's note, and returns it. No other hook reads or changes
// it meanwhile, so change must be quick. After an error nothing has been kept.
func (s Store) Update(id string, change func(*Note)) (*Note, error) {
	path, err := s.notePath(id)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err != nil || s.expired(info) {
		s.sweep(filepath.Dir(path))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	var note *Note
	err = lockedfile.Transform(path, func(content []byte) ([]byte, error) {
		note = s.decode(content)
		change(note)
		note.trim()
		return json.Marshal(note)
	})
	if err != nil {
		return nil, err
	}
	return note, nil
}

// decode starts afresh if a note is new, or cannot be read.
func (s Store) decode(content []byte) *Note {
	note := new(Note)
	invalid := func(p *Pull) bool {
		return p == nil || p.Ref.Repo.IsZero() || p.Ref.Number < 1 || p.Ref.Number > schema.MaxNumber
	}
	if json.Unmarshal(content, note) != nil || slices.ContainsFunc(note.Pulls, invalid) {
		note = new(Note)
	}
	if note.Began.IsZero() || note.Began.After(s.Now) {
		note.Began = s.Now.UTC()
	}
	return note
}

func (s Store) expired(info os.FileInfo) bool { return s.Now.Sub(info.ModTime()) > keptFor }

// sweep removes old notes. What it cannot remove now, it tries at the next new session.
func (s Store) sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && s.expired(info) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
