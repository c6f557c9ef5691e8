package install

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Plan is what setup would do for one client, or for git.
type Plan struct {
	Changes []*Change // one for each file, even if it stays as it is
	Notes   []string  // what the user should know, whether or not it is applied
	Held    []string  // the flags of the first entry of ours that has any

	ours   bool // an entry of ours was found
	theirs bool // an entry of the user's runs stillopen
}

// A Change is what is to become of one file.
type Change struct {
	Path   string
	Holds  []string // what setup keeps there, such as "the hooks"
	Advice []string // what the user must do once the change is made
	Err    error    // why the change is not made; the other files are still changed

	old, new   file
	keeper     *keeper // if it is made by the client's own commands
	unreadable bool
}

// Failed returns the plan for a target whose files cannot even be found.
func Failed(err error) Plan { return Plan{Changes: []*Change{{Err: err, unreadable: true}}} }

// An Outcome is what a change does to its file.
type Outcome int

// The outcomes.
const (
	Unchanged Outcome = iota
	Created
	Changed
	Deleted
)

// Outcome returns what the change does, unless it has an error.
func (c *Change) Outcome() Outcome {
	switch {
	case c.keeper != nil && c.keeper.commands != nil:
		return Changed
	case c.new == c.old:
		return Unchanged
	case !c.old.exists:
		return Created
	case !c.new.exists:
		return Deleted
	default:
		return Changed
	}
}

// Apply makes the changes, and sets the error of each that fails.
func (p Plan) Apply(ctx context.Context) {
	for _, c := range p.Changes {
		switch {
		case c.Err != nil, c.Outcome() == Unchanged:
		case c.keeper != nil:
			c.keeper.run(ctx)
		default:
			c.fail(replace(c.Path, c.old, c.new))
		}
	}
}

// A Standing says how far a client, or git, is set up.
type Standing int

// The standings.
const (
	NotSetUp   Standing = iota
	SetUp               // setup would change nothing, or every entry is the user's own
	OutOfDate           // setup would change our entries, or add to them
	Unreadable          // a file cannot be read, so nothing is known
)

// Standing sums up a plan to install.
func (p Plan) Standing() Standing {
	unreadable := func(c *Change) bool { return c.unreadable }
	switch {
	case slices.ContainsFunc(p.Changes, unreadable):
		return Unreadable
	case p.ours && slices.ContainsFunc(p.Changes, (*Change).isDue):
		return OutOfDate
	case p.ours, p.theirs:
		return SetUp
	default:
		return NotSetUp
	}
}

// IsPartial reports whether setup would add to entries that are all the user's own.
func (p Plan) IsPartial() bool {
	return !p.ours && p.theirs && slices.ContainsFunc(p.Changes, (*Change).isDue)
}

func (c *Change) isDue() bool { return c.Err != nil || c.Outcome() != Unchanged }

// fail gives up the change, unless err is nil. The first error stays.
func (c *Change) fail(err error) {
	if c.Err == nil && err != nil {
		c.Err = fmt.Errorf("%s is left as it was: %w", c.Path, err)
	}
}

func (c *Change) failToRead(err error) {
	c.fail(err)
	c.unreadable = true
}

func (c *Change) advise(advice string) {
	if advice != "" && !slices.Contains(c.Advice, advice) {
		c.Advice = append(c.Advice, advice)
	}
}

// finish applies the rules that hold for every file.
func (p *planner) finish() Plan {
	for _, c := range p.Changes {
		if c.Outcome() == Deleted && isLinked(c.Path) { // it may be a dotfile that is kept elsewhere
			c.new.exists = true
		}
		if c.Outcome() == Created && p.Project != "" && isLink(c.Path) { // through a folder that setup makes, it could leave the clone
			c.fail(errors.New("it is a link that leads to no file; make that file, or delete the link"))
		}
		if c.new != c.old && c.old.mode&0o200 == 0 {
			c.fail(errors.New("it is read-only; make it writable, and run setup again"))
		}
	}
	return p.Plan
}

func (p *planner) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// foundOurs records an entry of ours, with its flags.
func (p *planner) foundOurs(flags []string) {
	p.ours = true
	if len(p.Held) == 0 {
		p.Held = flags
	}
}

// foundTheirs records an entry of the user's, and tells them that it stays.
func (p *planner) foundTheirs(entry, path string) {
	p.theirs = true
	advice := "To have setup write it, delete it and run setup again."
	if p.Remove {
		advice = "Delete it yourself if you no longer want it."
	}
	p.notef("%s in %s is not as setup writes it, so it counts as your own and is left alone. %s", entry, path, advice)
}

// flagsFor returns the flags for an entry that holds the given ones. It keeps them unless the user has given others.
func (p *planner) flagsFor(held []string) []string {
	switch {
	case len(held) == 0, slices.Equal(held, p.Flags):
	case len(p.Flags) == 0:
		p.notef("The earlier `%s` is kept.", quote(held...))
		return held
	default:
		p.notef("`%s` takes the place of the earlier `%s`.", quote(p.Flags...), quote(held...))
	}
	return p.Flags
}
