package main

import (
	"context"
	"errors"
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
	command, err := parser.Parse(flagsFirst(habits(args), parser.Model))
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

// flagsFirst moves a command's flags ahead of its arguments. kong takes a list
// of arguments only in one run, and would refuse "check 1 --json 2".
func flagsFirst(args []string, app *kong.Application) []string {
	i := slices.IndexFunc(app.Children, func(command *kong.Node) bool { return len(args) > 0 && command.Name == args[0] })
	if i < 0 || slices.Contains(args, "--") {
		return args
	}
	takesValue := map[string]bool{}
	for _, flag := range app.Children[i].Flags {
		takesValue["--"+flag.Name] = !flag.IsBool()
	}
	if takesValue[args[len(args)-1]] {
		return args // its value is missing, and an argument must not stand in for it
	}
	var flags, rest []string
	for i, arg := range args {
		if i == 0 || takesValue[args[i-1]] || strings.HasPrefix(arg, "-") && arg != "-" {
			flags = append(flags, arg)
		} else {
			rest = append(rest, arg)
		}
	}
	return append(flags, rest...)
}

// untilSignal returns a context that ends on SIGTERM or SIGINT. A second
// signal then ends the process at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
