package hook

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/schema"
)

// The journal shows that the hooks ran, since they are silent when all is well.
// It holds nobody's text and decides nothing, so trouble with it is ignored.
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

// ReadJournal returns the entries in a cache folder, oldest first, and when an
// agent's hook last ran. That is zero if none has.
func ReadJournal(cache string) (entries []Entry, lastRun time.Time) {
	if cache == "" {
		return nil, lastRun
	}
	lines, _ := os.ReadFile(filepath.Join(cache, journalFile))
	for line := range bytes.Lines(lines) {
		var e Entry
		if json.Unmarshal(line, &e) == nil { // a torn line loses only itself
			entries = append(entries, e)
		}
	}
	if info, err := os.Stat(filepath.Join(cache, lastRunFile)); err == nil {
		lastRun = info.ModTime()
	}
	return entries, lastRun
}

func (h Hook) recordAgent(e event, out outcome) {
	if e.moment() == 0 {
		e.Name = "agent" // it could be any text
	}
	if action := out.action(e); action != "" {
		var pulls []schema.Ref
		for _, f := range out.findings {
			pulls = append(pulls, f.Ref)
		}
		h.record(Entry{Event: e.Name, Action: action}, pulls)
	}
	if out.failure != nil {
		h.record(Entry{Event: e.Name, Action: Failed, Failure: kindOf(out.failure)}, out.failed)
	}
	if path := filepath.Join(h.Cache, lastRunFile); h.Cache != "" && os.Chtimes(path, h.Now, h.Now) != nil {
		_ = replace(path, nil)
	}
}

func (h Hook) recordPush(d PushDecision) {
	if d.Stopped != nil {
		h.record(Entry{Event: "pre-push", Action: Stopped}, d.Stopped)
	}
	if d.unchecked != nil {
		h.record(Entry{Event: "pre-push", Action: Failed, Failure: kindOf(d.unchecked)}, nil)
	}
}

func kindOf(err error) string {
	if failure, ok := errors.AsType[*schema.Error](err); ok {
		return string(failure.Code)
	}
	if f, ok := errors.AsType[fault](err); ok {
		return f.kind
	}
	if _, ok := errors.AsType[*config.Error](err); ok || errors.Is(err, facts.ErrNoBranches) {
		return "setting"
	}
	if errors.Is(err, facts.ErrDoubtful) {
		return "incomplete-answer"
	}
	return "git"
}

func (h Hook) record(entry Entry, pulls []schema.Ref) {
	if h.Cache == "" || os.MkdirAll(h.Cache, 0o700) != nil {
		return
	}
	entry.Time = h.Now.UTC().Truncate(time.Second)
	for _, ref := range slices.Compact(pulls) {
		if len(entry.Pulls) < mostEntryPulls {
			entry.Pulls = append(entry.Pulls, ref.String())
		}
	}
	path := filepath.Join(h.Cache, journalFile)
	if info, err := os.Stat(path); err == nil && info.Size() > mostJournalBytes {
		old, _ := os.ReadFile(path)
		_, newer, _ := bytes.Cut(old[max(0, len(old)-mostJournalBytes/2):], []byte("\n"))
		_ = replace(path, newer)
	}
	line, _ := json.Marshal(entry) // it is all our own
	if f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = f.Write(append(line, '\n'))
		f.Close()
	}
}
