package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/install"
	"stillopen/cmd/stillopen/internal/text"
)

type setupCmd struct {
	Clients []string `arg:"" optional:"" name:"client" help:"claude, codex, gemini, copilot (or vscode), cursor or git. Default: each that is on PATH, and git in a clone."`
	Project bool     `help:"Write the clone's own files, for a team to commit, and not yours. Name the clients."`
	Remove  bool     `help:"Take out what setup put in."`
	DryRun  bool     `help:"Say what would change, and write nothing."`

	config.Flags
}

func (*setupCmd) Help() string {
	return `Each agent client gets the server, permission to call its one read-only tool, and the agent hook. git gets the pre-push hook, in this clone. All else in your files stays as it is.

The entries keep --host, --graphql-url and --server, until you give others. The other GitHub flags, such as --timeout, are only for this run.

Examples:

	stillopen setup
	stillopen setup codex git --dry-run
	stillopen setup --project claude copilot
	stillopen setup --remove`
}

func (c *setupCmd) Run(ctx context.Context, sys System, command *kong.Context) error {
	if c.DryRun {
		c.Record = "" // a dry run writes nothing
	}
	s, err := invoke(ctx, c.Flags, sys, purpose{})
	if err != nil {
		return err
	}
	if _, err := s.NamedRepo(); err != nil && !c.Remove {
		return err
	}
	setup, err := describeEntries(s, command.Model)
	if err != nil && !c.Remove && !c.Project {
		return err
	}
	setup.Remove = c.Remove
	here := findPlace(ctx, s, setup.Home.Dir)
	chosen, err := c.choose(here)
	if err != nil {
		return usageError{err}
	}
	if c.Project {
		setup.Project = here.Top
	}

	status := exitOK
	flags := setup.Flags // for the status command to suggest; with none given, those that the entries keep
	for _, t := range chosen {
		plan := t.plan(setup)
		if len(flags) == 0 && !c.Project {
			flags = plan.Held
		}
		if !c.DryRun {
			plan.Apply(ctx)
		}
		if !c.print(sys, t.Name, plan) {
			status = exitFailed
		}
	}
	if c.Remove {
		return status
	}
	if c.Project && !c.DryRun {
		fmt.Fprintln(sys.Stdout, "\nCommit these files. Each member needs stillopen on PATH, or the hooks do nothing, and must trust the folder in their client.")
	}
	fmt.Fprintln(sys.Stdout)
	if err := tryCall(ctx, s); err != nil {
		complain(sys.Stderr, err)
		status = exitFailed
	}
	fmt.Fprintf(sys.Stdout, "\n`%s` shows whether the hooks are working, and what they did.\n", commandLine(flags, "status"))
	return status
}

// choose returns what is to be set up, or an error before anything is written.
func (c *setupCmd) choose(here place) ([]target, error) {
	chosen, err := c.named(here.targets())
	if err != nil {
		return nil, err
	}
	hasGit := slices.ContainsFunc(chosen, target.isGit)
	hasClient := slices.ContainsFunc(chosen, func(t target) bool { return !t.isGit() })
	switch {
	case c.Project && len(c.Clients) == 0:
		return nil, errors.New("name the clients that your team uses, as in `stillopen setup --project claude copilot`")
	case c.Project && hasGit:
		return nil, errors.New("git's hooks cannot be committed, so --project is not for git; each member runs `stillopen setup git`")
	case c.Project && here.noTop != nil:
		return nil, fmt.Errorf("setup --project: %w; run it in the project's clone", here.noTop)
	case chosen == nil:
		return nil, errors.New("nothing to set up: no agent client is on PATH, and this folder is not in a git clone; name a client, as in `stillopen setup codex`")
	case hasGit && !here.inClone:
		return nil, fmt.Errorf("setup git: %w; run it in the clone that you push from", git.ErrNoClone)
	case hasClient && !c.Project && here.home == "":
		return nil, errors.New("HOME is not set, so your clients' settings cannot be found")
	default:
		return chosen, nil
	}
}

// named returns the targets that the command line names, or if it names none those that are present.
func (c *setupCmd) named(all []target) (named []target, _ error) {
	for _, name := range c.Clients {
		if !slices.ContainsFunc(all, func(t target) bool { return t.IsCalled(name) }) {
			return nil, fmt.Errorf("setup knows %s, but not %s; docs/tool.md has entries for other clients", listNames(all), text.Quote(name))
		}
	}
	for _, t := range all {
		if len(c.Clients) == 0 && t.present || slices.ContainsFunc(c.Clients, t.IsCalled) {
			named = append(named, t)
		}
	}
	return named, nil
}

func listNames(targets []target) string {
	var names []string
	for _, t := range targets {
		names = append(names, t.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// print says what became of each file, and then what the user should know. It reports whether nothing failed.
func (c *setupCmd) print(sys System, name string, plan install.Plan) (ok bool) {
	ok = true
	notes := plan.Notes
	for _, change := range plan.Changes {
		switch {
		case change.Err != nil:
			fmt.Fprintf(sys.Stderr, "stillopen: %s\n", printableLines(change.Err.Error()))
			ok = false
		case change.Holds != nil:
			fmt.Fprintf(sys.Stdout, "%s: %s %s (%s)\n", name, c.verb(change.Outcome()), text.Printable(change.Path), strings.Join(change.Holds, ", "))
			if !c.DryRun {
				notes = append(notes, change.Advice...)
			}
		}
	}
	for _, note := range notes {
		fmt.Fprintf(sys.Stdout, "%s: %s\n", name, printableLines(note))
	}
	return ok
}

func (c *setupCmd) verb(outcome install.Outcome) string {
	verb := map[install.Outcome]string{install.Created: "create", install.Changed: "change", install.Deleted: "delete"}[outcome]
	switch {
	case outcome == install.Unchanged:
		return "unchanged"
	case c.DryRun:
		return "would " + verb
	default:
		return verb + "d"
	}
}

func printableLines(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	return strings.Join(lines, "\n")
}
