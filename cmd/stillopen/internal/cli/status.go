package cli

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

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

	0  the call succeeded, and nothing is out of date
	1  something is out of date
	4  the call failed`
}

func (c *statusCmd) Run(ctx context.Context, sys System, command *kong.Context) error {
	s, err := openSessionIn(ctx, "", c.Flags, sys, callTimeout)
	if err != nil {
		return err
	}
	fmt.Fprintf(sys.Stdout, "Version:     %s (%s/%s)\n", sys.version(), runtime.GOOS, runtime.GOARCH)
	callErr := tryCall(ctx, s)
	if callErr != nil {
		complain(sys.Stdout, callErr)
	}

	fmt.Fprintln(sys.Stdout)
	setup, _ := describeEntries(s, command.Model) // a binary that setup would refuse can still read the entries
	status := exitOK
	for _, t := range targets(ctx, s) {
		if !t.inspect(sys.Stdout, setup) {
			status = exitWrong
		}
	}
	printJournal(sys.Stdout, time.Now())
	if callErr != nil {
		return exitFailed
	}
	return status
}

// inspect says how far a client is set up, and reports whether nothing is out of date.
func (t target) inspect(w io.Writer, setup install.Setup) bool {
	if t.obstacle(setup) != nil {
		return true
	}
	found := setup.Inspect(t.run)
	switch {
	case found.Standing == install.SetUp:
		fmt.Fprintf(w, "%-7s set up\n", t.name)
	case found.Standing == install.OutOfDate:
		fmt.Fprintf(w, "%-7s out of date; run: %s\n", t.name, commandLine(found.Flags, "setup", t.name))
	case onPath(t.name) != "":
		fmt.Fprintf(w, "%-7s not set up; run: %s\n", t.name, commandLine(setup.Flags, "setup", t.name))
	}
	for _, err := range found.Errors {
		fmt.Fprintf(w, "%-7s %s\n", "", text.Printable(err.Error()))
	}
	return found.Standing != install.OutOfDate
}

// commandLine returns a command of ours for the user to run.
func commandLine(flags []string, words ...string) string {
	return "stillopen " + text.Printable(install.Shell(append(words, flags...)...))
}
