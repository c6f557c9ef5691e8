package hook

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
)

const keptFor = 30 * 24 * time.Hour

// A note is the file in which a session is remembered, as JSON.
type note struct {
	rules.Note

	// SentBack has the name of each event whose latest we sent back, and how many
	// such events each copy of the hook has seen from that one on.
	SentBack map[string]map[string]int `json:"sentBack"`

	path, hookCopy string
	onDisk         []byte
}

// openNote returns the note of e's session, or nil if none can be kept. A
// subagent has none: what it is told, its parent does not learn.
func (h Hook) openNote(e event) *note {
	if h.Cache == "" || e.Session == "" || e.Name == subagentStop {
		return nil
	}
	n := &note{path: filepath.Join(h.Cache, "sessions", digest(e.Session)), hookCopy: digest(h.Program)}
	if info, err := os.Stat(n.path); err != nil || h.expired(info) {
		h.sweep(filepath.Dir(n.path))
	}
	n.onDisk, _ = os.ReadFile(n.path) // if it cannot be read, it is begun again
	if json.Unmarshal(n.onDisk, n) != nil || n.SentBack == nil {
		n.Note = readLines(string(n.onDisk))
		n.SentBack = map[string]map[string]int{}
	}
	if n.Began.IsZero() || n.Began.After(h.Now) {
		n.Began = h.Now.UTC()
	}
	if e.moment() == rules.AtStart && e.Source == "compact" {
		n.ForgetEndings()
	}
	if !n.save() {
		return nil
	}
	return n
}

// digest makes a file's name of what may be anything, a path included.
func digest(s string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(s))) }

// readLines reads a note's first format: the time at which the session began,
// and a line for each pull request whose end it knew of.
func readLines(lines string) (n rules.Note) {
	for line := range strings.FieldsSeq(lines) {
		if ref, ok := refs.ParseShort(line); ok {
			n.Heard = append(n.Heard, rules.Telling{Pull: ref.Key(), Topic: rules.ItsEnd})
		} else if n.Began.IsZero() {
			n.Began, _ = time.Parse(time.RFC3339, line)
		}
	}
	return n
}

func (h Hook) expired(info os.FileInfo) bool { return h.Now.Sub(info.ModTime()) > keptFor }

// sweep removes old notes. What it cannot remove now, it tries at the next new session.
func (h Hook) sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && h.expired(info) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func (n *note) remembered() *rules.Note {
	if n == nil {
		return nil
	}
	return &n.Note
}

// follows reports whether e comes right after an event that we sent back. A hook that is
// installed twice gets each event twice, and the later copy may find the other's mark
// at the very event that was sent back. So the mark lasts for two events of each copy.
func (n *note) follows(e event) bool {
	seen := n.SentBack[e.Name]
	follows := seen != nil && (e.SentBack || e.Name == afterAgent) && seen[n.hookCopy] < 2
	if follows {
		seen[n.hookCopy]++
	} else {
		delete(n.SentBack, e.Name)
	}
	n.save()
	return follows
}

// keep remembers what is about to be said for e, and reports whether that will last.
func (n *note) keep(e event, findings []rules.Finding) bool {
	n.Remember(findings)
	if e.moment() == rules.AtEnd && slices.ContainsFunc(findings, rules.Finding.ForAgent) {
		n.SentBack[e.Name] = map[string]int{n.hookCopy: 1}
	}
	return n.save()
}

// save writes the note if it has changed, and reports whether it is on disk.
func (n *note) save() bool {
	content, err := json.Marshal(n, json.Deterministic(true))
	if err == nil && !bytes.Equal(content, n.onDisk) {
		err = replace(n.path, content)
	}
	if err == nil {
		n.onDisk = content
	}
	return err == nil
}

// replace writes a file in one step, so that a hook that reads it meanwhile sees it whole.
func replace(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "new-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(content)
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
