package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
)

const keptFor = 30 * 24 * time.Hour

// Sessions is where the hook keeps a note for each session, so that it tells
// each piece of news once.
type Sessions struct {
	Dir string // "" if there is nowhere
	Now time.Time
}

// A note holds when a session was first seen, and the pull requests that are no
// news to it. It holds no verdict and no text.
//
// On disk each is a line, and lines are only appended. So two hooks can write at
// once, and a torn line loses only itself.
type note struct {
	rules.Note
	path string
}

// open returns the session's note, or nil if none can be kept.
func (s Sessions) open(session string) *note {
	if s.Dir == "" || session == "" {
		return nil
	}
	name := sha256.Sum256([]byte(session)) // an id may be anything, a path included
	n := &note{path: filepath.Join(s.Dir, hex.EncodeToString(name[:16])), Note: rules.Note{Told: map[refs.Ref]bool{}}}
	if info, err := os.Stat(n.path); err != nil || s.expired(info) {
		s.sweep()
	}
	lines, _ := os.ReadFile(n.path) // if it cannot be read, it is begun again
	for line := range strings.FieldsSeq(string(lines)) {
		if ref, ok := refs.ParseShort(line); ok {
			n.Told[ref] = true
		} else if n.Began.IsZero() {
			n.Began, _ = time.Parse(time.RFC3339, line)
		}
	}
	if n.Began.IsZero() {
		n.Began = s.Now
		if os.MkdirAll(s.Dir, 0o700) != nil || !n.append(s.Now.UTC().Format(time.RFC3339Nano)) {
			return nil
		}
	}
	return n
}

func (s Sessions) expired(info os.FileInfo) bool { return s.Now.Sub(info.ModTime()) > keptFor }

// sweep removes old notes. What it cannot remove now, it tries at the next new session.
func (s Sessions) sweep() {
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && s.expired(info) {
			_ = os.Remove(filepath.Join(s.Dir, entry.Name()))
		}
	}
}

// add notes that pull requests are no longer news, and reports whether that will last.
func (n *note) add(keys []refs.Ref) bool {
	var lines []string
	for _, key := range keys {
		if !n.Told[key] {
			n.Told[key] = true
			lines = append(lines, key.String())
		}
	}
	return lines == nil || n.append(lines...)
}

func (n *note) append(lines ...string) bool {
	f, err := os.OpenFile(n.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return false
	}
	_, err = f.WriteString("\n" + strings.Join(lines, "\n") + "\n")
	return f.Close() == nil && err == nil
}
