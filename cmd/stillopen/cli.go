package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

type cli struct {
	Serve   serveCmd   `cmd:"" help:"Serve MCP over streamable HTTP."`
	Stdio   stdioCmd   `cmd:"" help:"Serve MCP over standard input and output, for IDEs."`
	Check   checkCmd   `cmd:"" help:"Check that pull requests are still open, for shells, hooks and CI."`
	Version versionCmd `cmd:"" help:"Print the version."`
}

const description = `Checks whether pull requests that are believed open still are.

Examples:

	stillopen check --demo 16129 16133
	stillopen serve --repo OWNER/NAME
	stillopen stdio

Each flag can also be set as a variable: --log-level is STILLOPEN_LOG_LEVEL. The token is GH_TOKEN, then GITHUB_TOKEN, then gh's login.`

// run runs one command line, and returns the exit status.
func run(ctx context.Context, args []string, sys system) int {
	settings := &variables{getenv: sys.getenv}
	err := dispatch(ctx, args, sys, settings)
	if usage, ok := errors.AsType[usageError](err); ok {
		err = usagef("%w%s", usage.error, settings.blame(usage.Error()))
	}
	complain(sys.stderr, err)
	return exitStatus(err)
}

func dispatch(ctx context.Context, args []string, sys system, settings *variables) error {
	helped := false
	parser := kong.Must(new(cli),
		kong.Name("stillopen"),
		kong.Description(description),
		kong.Writers(sys.stdout, sys.stderr),
		kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Resolvers(kong.ResolverFunc(settings.resolve)),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(sys),
	)
	command, err := parser.Parse(habits(args))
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

// refuseEmpty refuses a flag that was given with nothing in it. Otherwise
// --replay "$UNSET" would go live, and --allow-repo "$UNSET" allow everything.
func refuseEmpty(command *kong.Context) error {
	for _, given := range command.Path {
		if given.Flag == nil {
			continue
		}
		if v := given.Flag.Target; (v.Kind() == reflect.String || v.Kind() == reflect.Slice) && v.Len() == 0 {
			return usagef("--%s is empty; give it a value, or leave it out", given.Flag.Name)
		}
	}
	return nil
}

// habits rewrites the ways in which other programs are asked for help and version.
func habits(args []string) []string {
	switch {
	case len(args) > 0 && args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	}
	return args
}

// variables sets the flags that were not given from STILLOPEN_ variables.
type variables struct {
	getenv func(string) string
	used   []string // flag names
}

func variableFor(flag string) string {
	return "STILLOPEN_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

func (v *variables) resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	value := strings.TrimSpace(v.getenv(variableFor(flag.Name)))
	if value == "" || flag.Name == "help" { // CI systems set a variable to "" to mean unset
		return nil, nil
	}
	v.used = append(v.used, flag.Name)
	return value, nil
}

// blame names the variables behind the flags that a message complains of.
func (v *variables) blame(message string) string {
	words := strings.FieldsFunc(message, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') })
	var note string
	for _, flag := range v.used {
		if slices.Contains(words, "--"+flag) {
			note += fmt.Sprintf(" (--%s comes from %s)", flag, variableFor(flag))
		}
	}
	return note
}

// untilSignal returns a context that ends on SIGTERM or SIGINT. A second
// signal then ends the process at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
