package session

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/lockedfile"

	"stillopen/schema"
)

// The journal shows that the hooks ran, since they are silent when all is well.
// It decides nothing, so trouble with it is ignored.
const (
	journalFile = "journal.jsonl"
	lastRunFile = "last-run" // which only has a time of change

	mostJournalBytes = 900 << 10
	mostEntryPulls   = 10
)

// An Entry is a line of the journal.
type Entry struct {
	Time    time.Time `json:"time"`
	Event   string    `json:"event"`
	Action  Action    `json:"action"`
	Pulls   []string  `json:"pulls,omitempty"`
	Failure string    `json:"failure,omitzero"` // a call's code, or a kind of fault
}

// An Action is what a hook did.
type Action string

// The actions.
const (
	Briefed  Action = "briefed the agent"
	SentBack Action = "sent the agent back"
	ToldUser Action = "told the user"
	Stopped  Action = "stopped a push"
	Failed   Action = "could not check"
)

// Journal returns the entries, oldest first, and when an agent's hook last ran.
// That is zero if none has.
func (s Store) Journal() (entries []Entry, lastRun time.Time) {
	if s.Dir == "" {
		return nil, lastRun
	}
	lines, _ := lockedfile.Read(filepath.Join(s.Dir, journalFile))
	for line := range bytes.Lines(lines) {
		var e Entry
		if json.Unmarshal(line, &e) == nil { // a torn line loses only itself
			entries = append(entries, e)
		}
	}
	if info, err := os.Stat(filepath.Join(s.Dir, lastRunFile)); err == nil {
		lastRun = info.ModTime()
	}
	return entries, lastRun
}

// Record adds an entry about some pull requests. A full journal first loses its older half.
func (s Store) Record(entry Entry, pulls []schema.Ref) {
	if s.Dir == "" || os.MkdirAll(s.Dir, 0o700) != nil {
		return
	}
	entry.Time = s.Now.UTC().Truncate(time.Second)
	for _, ref := range pulls {
		if len(entry.Pulls) < mostEntryPulls && !slices.Contains(entry.Pulls, ref.String()) {
			entry.Pulls = append(entry.Pulls, ref.String())
		}
	}
	_ = lockedfile.Transform(filepath.Join(s.Dir, journalFile), func(lines []byte) ([]byte, error) {
		if len(lines) > mostJournalBytes {
			_, lines, _ = bytes.Cut(lines[len(lines)-mostJournalBytes/2:], []byte("\n"))
		}
		line, err := json.Marshal(entry)
		return slices.Concat(lines, line, []byte("\n")), err
	})
}

// RecordRun notes that an agent's hook has run.
func (s Store) RecordRun() {
	path := filepath.Join(s.Dir, lastRunFile)
	if s.Dir != "" && os.Chtimes(path, s.Now, s.Now) != nil && os.MkdirAll(s.Dir, 0o700) == nil {
		_ = os.WriteFile(path, nil, 0o600)
	}
}
