package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/install"
	"stillopen/cmd/stillopen/internal/settings"
	"stillopen/cmd/stillopen/internal/text"
)

type setupCmd struct {
	Clients []string `arg:"" optional:"" name:"client" help:"claude, codex, gemini or git. Default: each that is on PATH, and git in a clone."`
	Remove  bool     `help:"Take out what setup put in."`
	DryRun  bool     `help:"Say what would change, and write nothing."`

	settings.Flags
}

func (*setupCmd) Help() string {
	return `Each agent client gets the server, permission to call its one read-only tool, and the agent hook. git gets the pre-push hook, in this clone. All else in your files stays as it is.

The entries keep --host and --graphql-url. The other GitHub flags, such as --timeout, are only for this run.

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
	setup, err := c.describe(s, command.Model)
	if err != nil {
		return err
	}
	targets, err := c.targets(ctx, s, setup)
	if err != nil {
		return err
	}

	status := exitOK
	for _, t := range targets {
		report := t.run()
		c.print(sys, t.name, report)
		if report.Errors != nil {
			status = exitFailed
		}
	}
	if !c.Remove {
		if err := tryCall(ctx, s); err != nil {
			complain(sys.Stderr, err)
			status = exitFailed
		}
	}
	return status
}

// A target is a client, or git, that is about to be set up.
type target struct {
	name string
	run  func() install.Report
}

// targets returns what is to be set up, or a usage error before anything is written.
func (c *setupCmd) targets(ctx context.Context, s *session, setup install.Setup) ([]target, error) {
	all := []target{
		{"claude", func() install.Report { return setup.Claude(ctx, onPath("claude")) }},
		{"codex", setup.Codex},
		{"gemini", setup.Gemini},
		{"git", nil},
	}
	for _, name := range c.Clients {
		if !slices.ContainsFunc(all, func(t target) bool { return t.name == name }) {
			return nil, usagef("setup knows claude, codex, gemini and git, but not %s; docs/clients.md has entries for other clients", text.Quote(name))
		}
	}

	var chosen []target
	for _, t := range all {
		named := slices.Contains(c.Clients, t.name)
		switch {
		case !named && (len(c.Clients) > 0 || onPath(t.name) == ""):
			continue
		case t.name != "git" && setup.Home == "":
			return nil, usagef("HOME is not set, so %s's settings cannot be found", t.name)
		case t.name == "git":
			own, configured, err := findHooks(ctx, s)
			if errors.Is(err, git.ErrNoClone) && named {
				return nil, usagef("setup git: %w; run it in the clone that you push from", err)
			} else if errors.Is(err, git.ErrNoClone) {
				continue
			}
			t.run = func() install.Report {
				if err != nil {
					return install.Report{Errors: []error{err}}
				}
				return setup.Git(own, configured)
			}
		}
		chosen = append(chosen, t)
	}
	if chosen == nil {
		return nil, usagef("nothing to set up: none of claude, codex and gemini is on PATH, and this folder is not in a git clone; name a client, as in `stillopen setup codex`")
	}
	return chosen, nil
}

// onPath returns where a program is, or "".
func onPath(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return ""
}

func findHooks(ctx context.Context, s *session) (own, configured string, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	clone, err := git.Open(ctx, "", s.Host)
	if err != nil {
		return "", "", err
	}
	return clone.Hooks(ctx)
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

// tryCall makes one call, so that a missing token shows now and not in the middle of an agent's work.
func tryCall(ctx context.Context, s *session) error {
	finder := s.finder()
	repo, err := finder.DefaultRepo(ctx)
	if facts.IsNoDefault(err) {
		fmt.Fprintf(s.sys.Stdout, "\nThere is no repository on %s here, so no call was made. To try one, run setup again in a clone.\n", s.Host)
		return nil
	} else if err != nil {
		return err
	}
	fmt.Fprintf(s.sys.Stdout, "\nHost:        %s\nRepository:  %s\nToken from:  %s\n", s.Host, repo, text.Printable(s.source.Origin))
	if _, failure := finder.Call(ctx, repo); failure != nil {
		return failure
	}
	fmt.Fprintln(s.sys.Stdout, "A call succeeded.")
	return nil
}
