package cli

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/install"
	"stillopen/cmd/stillopen/internal/text"
)

type statusCmd struct {
	config.Flags
}

func (*statusCmd) Help() string {
	return `It makes one call, and changes nothing.

Exit status:

	0  no call failed, and nothing is out of date
	1  something is out of date
	4  the call failed`
}

func (c *statusCmd) Run(ctx context.Context, sys System, command *kong.Context) error {
	c.Record = "" // status changes nothing
	s, err := invoke(ctx, c.Flags, sys, purpose{ofClone: true})
	if err != nil {
		return err
	}
	if _, err := s.NamedRepo(); err != nil {
		return err
	}
	fmt.Fprintf(sys.Stdout, "Version:     %s (%s/%s)\n", sys.version(), runtime.GOOS, runtime.GOARCH)
	callErr := tryCall(ctx, s)
	if callErr != nil {
		complain(sys.Stdout, callErr)
	}

	fmt.Fprintln(sys.Stdout)
	setup, _ := describeEntries(s, command.Model) // a binary that setup would refuse can still read the entries
	here := findPlace(ctx, s, setup.Home.Dir)
	status := exitOK
	for _, t := range here.targets() {
		if t.isGit() && (!here.inClone || s.Flags.Server != "") {
			continue
		}
		found := inspect(t, setup, here)
		found.print(sys.Stdout, setup.Flags)
		if found.isOutOfDate() {
			status = exitWrong
		}
	}
	printJournal(sys.Stdout, time.Now())
	if callErr != nil {
		return exitFailed
	}
	return status
}

// An inspection is what setup would do for a target, in the user's files and in the project's.
type inspection struct {
	target
	user, project install.Plan
}

func inspect(t target, setup install.Setup, here place) inspection {
	found := inspection{target: t}
	setup.Flags = nil // so that each entry is judged with its own
	if t.isGit() || here.home != "" {
		found.user = t.plan(setup)
	}
	if !t.isGit() && here.noTop == nil {
		setup.Project = here.Top
		found.project = t.plan(setup)
	}
	if found.project.Standing() == install.Unreadable && !t.present && found.user.Standing() == install.NotSetUp {
		found.project = install.Plan{} // the file is for a client that this user does not have
	}
	return found
}

// isOutOfDate passes over a project's entries that can be read: they are the team's to change, and no member's fault.
func (found inspection) isOutOfDate() bool {
	user := found.user.Standing()
	return user == install.OutOfDate || user == install.Unreadable || found.project.Standing() == install.Unreadable
}

// print gives a line for the user's entries, and one for the project's if it has any. flags are for a first setup.
func (found inspection) print(w io.Writer, flags []string) {
	switch found.user.Standing() {
	case install.SetUp:
		printRow(w, found.Name, "set up")
		if found.user.IsPartial() {
			printRow(w, "", "your own entries leave out the server or some hooks; to add those, run: "+commandLine(flags, "setup", found.Name))
		}
	case install.OutOfDate, install.Unreadable:
		printRow(w, found.Name, "out of date; run: "+commandLine(found.user.Held, "setup", found.Name))
		printErrors(w, found.user)
	case install.NotSetUp:
		if found.present && found.project.Standing() == install.NotSetUp {
			printRow(w, found.Name, "not set up; run: "+commandLine(flags, "setup", found.Name))
		}
	}

	// This command repeats no flags, since the entries keep theirs anyway. If it did, a
	// stranger's clone could choose where the token goes in setup's closing call.
	mend := commandLine(nil, "setup", "--project", found.Name)
	switch found.project.Standing() {
	case install.NotSetUp:
		return
	case install.Unreadable:
		printRow(w, found.Name, "out of date in the project; run: "+mend)
		printErrors(w, found.project)
		return
	case install.SetUp:
		printRow(w, found.Name, "set up by the project")
	case install.OutOfDate:
		printRow(w, found.Name, "set up by the project; to give it all that this release has, run: "+mend)
	}
	if onPath("stillopen") == "" {
		printRow(w, "", "stillopen is not on PATH, where the project's entries look for it")
	}
}

func printErrors(w io.Writer, plan install.Plan) {
	for _, change := range plan.Changes {
		if change.Err != nil {
			cause, _, _ := strings.Cut(change.Err.Error(), "\n") // setup gives the rest
			printRow(w, "", cause)
		}
	}
}

func printRow(w io.Writer, name, words string) {
	fmt.Fprintf(w, "%-8s %s\n", name, text.Printable(words))
}

// commandLine returns a command of ours for the user to run.
func commandLine(flags []string, words ...string) string {
	return "stillopen " + text.Printable(shellescape.QuoteCommand(append(words, flags...)))
}
