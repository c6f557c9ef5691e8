// Package cli is the command line: the grammar, and a file for each command
// with its output and its exit statuses.
package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// A System is what a command may use of its process.
type System struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Stamp          string // the version that the linker set, if any

	*variables
}

type grammar struct {
	Setup    setupCmd    `cmd:"" help:"Install the server and the hooks in your agent clients and in git."`
	Status   statusCmd   `cmd:"" help:"Show what is set up, whether a call works, and what the hooks did."`
	Check    checkCmd    `cmd:"" help:"Check that pull requests are still open, for shells and CI."`
	Scan     scanCmd     `cmd:"" help:"Find what is out of date in a report or a note."`
	Stranded strandedCmd `cmd:"" help:"Find work that will not land, though GitHub may call it merged."`
	hookGrammar
	Stdio   stdioCmd   `cmd:"" help:"Serve MCP over standard input and output, for IDEs."`
	Serve   serveCmd   `cmd:"" help:"Serve MCP over streamable HTTP."`
	Version versionCmd `cmd:"" help:"Print the version."`
}

type hookGrammar struct {
	Hook hookCmd `cmd:"" help:"What agents and git run. A hook blocks only on a verdict."`
}

// grammarFor leaves the other commands out for a hook. One starts at every
// turn, and reading their flags would be much of its time.
func grammarFor(command string) any {
	if command == "hook" {
		return new(hookGrammar)
	}
	return new(grammar)
}

const description = `Checks whether pull requests that are believed open still are.

Examples:

	stillopen check --demo 16129 16133
	stillopen setup
	stillopen status
	stillopen serve --repo OWNER/NAME

Each flag can also be set as a variable: --log-level is STILLOPEN_LOG_LEVEL. The token is GH_TOKEN, then GITHUB_TOKEN, then gh's login.`

// Run runs one command line, and returns the exit status.
func Run(ctx context.Context, args []string, sys System) int {
	if len(args) == 0 {
		sys.Stdout = sys.Stderr
		Run(ctx, []string{"--help"}, sys)
		return int(exitUsage)
	}
	sys.variables = &variables{getenv: sys.Getenv}
	err := sys.blame(dispatch(ctx, args, sys))
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err == nil {
		return int(exitOK)
	}
	if i := slices.Index(args, "hook"); i == 0 || i > 0 && strings.HasPrefix(args[0], "-") { // even with its flags misplaced
		runBrokenHook(ctx, args[i+1:], sys, err)
		return int(exitOK)
	}
	complain(sys.Stderr, err)
	return int(statusOf(err))
}

func dispatch(ctx context.Context, args []string, sys System) error {
	helped := false
	parser := kong.Must(grammarFor(args[0]),
		kong.Name("stillopen"),
		kong.Description(description),
		kong.Writers(sys.Stdout, sys.Stderr),
		kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Resolvers(kong.ResolverFunc(sys.resolve)),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(sys),
	)
	hideIdleFlags(parser.Model.Node)
	command, err := parser.Parse(gather(habits(args), parser.Model.Node))
	switch {
	case helped:
		return nil
	case err != nil:
		return usagef("%w; see stillopen --help", err)
	}
	if err := refuseEmpty(command); err != nil {
		return err
	}
	return command.Run()
}
