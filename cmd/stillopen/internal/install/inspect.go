package install

import (
	"errors"
	"slices"
)

var errReadOnly = errors.New("it is read-only; make it writable, and run setup again")
var errNoClaude = errors.New("claude is not on PATH")

// A Standing says how far a client, or git, is set up.
type Standing int

// The standings.
const (
	NotSetUp  Standing = iota
	SetUp              // setup would change nothing, or every entry is the user's own
	OutOfDate          // setup would change or add to its entries, or a file cannot be read
)

// An Inspection says what a client's files hold.
type Inspection struct {
	Standing Standing
	Flags    []string // as in [Setup]: each flag that any entry holds, with the first value found
	Errors   []error  // each names a file that cannot be read
	ours     bool     // there is an entry of setup's
	theirs   bool     // there is one of the user's that runs stillopen
}

// Inspect judges a client, such as [Setup.Codex], by two dry runs. The first learns the
// flags that its entries hold, and the second whether setup would change anything with those.
func (s Setup) Inspect(client func(Setup) Report) Inspection {
	s.DryRun = true
	s.Flags = client(s).found.Flags
	report := client(s)

	// An error here may only mean that setup could not make a change, which is then still due.
	due := report.Errors != nil || slices.ContainsFunc(report.Files, func(f File) bool { return f.Outcome != Unchanged })
	unreadable := slices.DeleteFunc(report.Errors, func(err error) bool { return errors.Is(err, errReadOnly) || errors.Is(err, errNoClaude) })
	found := report.found
	found.Errors = append(found.Errors, unreadable...)
	switch {
	case found.Errors != nil, found.ours && due:
		found.Standing = OutOfDate
	case found.ours, found.theirs:
		found.Standing = SetUp
	}
	return found
}
