package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/install"
	"stillopen/cmd/stillopen/internal/text"
)

type setupCmd struct {
	Clients []string `arg:"" optional:"" name:"client" help:"claude, codex, gemini or git. Default: each that is on PATH, and git in a clone."`
	Remove  bool     `help:"Take out what setup put in."`
	DryRun  bool     `help:"Say what would change, and write nothing."`

	config.Flags
}

func (*setupCmd) Help() string {
	return `Each agent client gets the server, permission to call its one read-only tool, and the agent hook. git gets the pre-push hook, in this clone. All else in your files stays as it is.

The entries keep --host, --graphql-url and --server. The other GitHub flags, such as --timeout, are only for this run.

Examples:

	stillopen setup
	stillopen setup codex git --dry-run
	stillopen setup --remove`
}

func (c *setupCmd) Run(ctx context.Context, sys System, command *kong.Context) error {
	s, err := openSession(c.Flags, sys)
	if err != nil {
		return err
	}
	setup, err := describeEntries(s, command.Model)
	if err != nil && !c.Remove {
		return err
	}
	setup.Remove, setup.DryRun = c.Remove, c.DryRun
	chosen, err := c.choose(targets(ctx, s), setup)
	if err != nil {
		return usageError{err}
	}

	status := exitOK
	for _, t := range chosen {
		report := install.Report{Notes: []string{errGitNeedsGitHub.Error()}}
		if t.obstacle(setup) == nil {
			report = t.run(setup)
		}
		c.print(sys, t.name, report)
		if report.Errors != nil {
			status = exitFailed
		}
	}
	if c.Remove {
		return status
	}
	fmt.Fprintln(sys.Stdout)
	if err := tryCall(ctx, s); err != nil {
		complain(sys.Stderr, err)
		status = exitFailed
	}
	fmt.Fprintf(sys.Stdout, "\n`%s` shows whether the hooks are working, and what they did.\n", commandLine(setup.Flags, "status"))
	return status
}

// choose returns what is to be set up, or an error before anything is written.
func (c *setupCmd) choose(all []target, setup install.Setup) (chosen []target, _ error) {
	for _, name := range c.Clients {
		if !slices.ContainsFunc(all, func(t target) bool { return t.name == name }) {
			return nil, fmt.Errorf("setup knows claude, codex, gemini and git, but not %s; docs/tool.md has entries for other clients", text.Quote(name))
		}
	}
	for _, t := range all {
		found := len(c.Clients) == 0 && onPath(t.name) != "" && !t.noClone
		if !found && !slices.Contains(c.Clients, t.name) {
			continue
		}
		if err := t.obstacle(setup); err != nil && !errors.Is(err, errGitNeedsGitHub) {
			return nil, err
		}
		chosen = append(chosen, t)
	}
	if chosen == nil {
		return nil, errors.New("nothing to set up: none of claude, codex and gemini is on PATH, and this folder is not in a git clone; name a client, as in `stillopen setup codex`")
	}
	return chosen, nil
}

// print says what became of each file, then what is left to do, then what failed.
func (c *setupCmd) print(sys System, name string, report install.Report) {
	verbs := map[install.Outcome]string{install.Created: "created", install.Changed: "changed", install.Deleted: "deleted"}
	if c.DryRun {
		verbs = map[install.Outcome]string{install.Created: "would create", install.Changed: "would change", install.Deleted: "would delete"}
	}
	for _, f := range report.Files {
		fmt.Fprintf(sys.Stdout, "%s: %s %s (%s)\n", name, cmp.Or(verbs[f.Outcome], "unchanged"), text.Printable(f.Path), f.Holds)
	}
	for _, note := range report.Notes {
		fmt.Fprintf(sys.Stdout, "%s: %s\n", name, printableLines(note))
	}
	for _, err := range report.Errors {
		fmt.Fprintf(sys.Stderr, "stillopen: %s\n", printableLines(err.Error()))
	}
}

func printableLines(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	return strings.Join(lines, "\n")
}
