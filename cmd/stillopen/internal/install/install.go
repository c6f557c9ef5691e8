// Package install puts stillopen into the settings of agent clients and into a
// clone's hooks, and takes it out again.
//
// The files are the user's, so an edit only splices text in or out, and
// removing restores the bytes that were there. No record is kept. An entry is
// known as ours by running stillopen itself and holding no more than setup
// writes; any other is the user's, and is never touched.
package install

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// A Setup says what to install, and for whom.
type Setup struct {
	Binary    string        // the absolute path by which entries name stillopen
	Flags     []string      // what entries pass to it: --host, --graphql-url and --server, each with its value
	Variables []string      // the names of the variables that it reads, which some clients would withhold
	Timeout   time.Duration // how long a client lets a hook run

	Remove bool // take out what an earlier run put in
	DryRun bool // report, but change nothing

	Home   string
	Getenv func(string) string
}

// A Report says what became of one client's files. One that fails stops no other.
type Report struct {
	Files  []File
	Notes  []string // what the user must still do, or should know
	Errors []error
	found  Inspection // what the files held before the run, which [Setup.Inspect] completes
}

// A File is one that a run looked at.
type File struct {
	Path    string
	Holds   string // what setup keeps there, such as "the hooks"
	Outcome Outcome
}

// An Outcome is what a run did to a file, or in a dry run would do.
type Outcome int

// The outcomes.
const (
	Unchanged Outcome = iota
	Created
	Changed
	Deleted
)

// A run is a Setup at work on one client.
type run struct {
	Setup
	Report
	holds string // [File.Holds] for the file being edited, which the change may reword
}

// edit changes one file, and reports what came of it.
func (r *run) edit(path, holds string, change func(*file) error) Outcome {
	r.deleteLeftovers(path)
	notes := len(r.Notes)
	r.holds = holds
	outcome, err := edit(path, r.DryRun, change)
	if err != nil {
		r.Notes = r.Notes[:notes] // they are about a change that was not made
		r.fail(path, err)
		return Unchanged
	}
	r.Files = append(r.Files, File{path, r.holds, outcome})
	return outcome
}

func (r *run) editJSON(path, holds string, change func(*document) error) Outcome {
	return r.edit(path, holds, func(f *file) error {
		d := &document{file: f}
		if err := d.parse(); err != nil {
			return err
		}
		return change(d)
	})
}

func (r *run) fail(path string, err error) {
	r.Errors = append(r.Errors, fmt.Errorf("%s is left as it was: %w", path, err))
}

func (r *run) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// leave tells the user that an entry of their own stands where ours would.
func (r *run) leave(entry, path string) {
	r.found.theirs = true
	advice := "To have setup write it, delete it and run setup again."
	if r.Remove {
		advice = "Delete it yourself if you no longer want it."
	}
	r.notef("%s in %s is not as setup writes it, so it counts as your own and is left alone. %s", entry, path, advice)
}

// folder returns the value of a variable that moves a client's files, or else a folder in the user's home.
func (r *run) folder(variable, usual string) string {
	return cmp.Or(r.Getenv(variable), filepath.Join(r.Home, usual))
}
