package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/install"
	"stillopen/cmd/stillopen/internal/text"
)

// A target is a client, or git, that can be set up.
type target struct {
	name    string
	run     func(install.Setup) install.Report
	noClone bool
	server  bool // the entries are to ask a stillopen server
}

var errGitNeedsGitHub = errors.New("skipped, because a stillopen server knows nothing of branches, so pushes cannot be checked through one")

func targets(ctx context.Context, s *session) []target {
	clone, err := s.finder().Clone(ctx)
	gitHook := func(setup install.Setup) install.Report {
		if err != nil {
			return install.Report{Errors: []error{err}}
		}
		ctx, cancel := context.WithTimeout(ctx, s.Timeout)
		defer cancel()
		own, configured, err := clone.Hooks(ctx)
		if err != nil {
			return install.Report{Errors: []error{err}}
		}
		return setup.Git(own, configured)
	}
	return []target{
		{name: "claude", run: func(setup install.Setup) install.Report { return setup.Claude(ctx, onPath("claude")) }},
		{name: "codex", run: install.Setup.Codex},
		{name: "gemini", run: install.Setup.Gemini},
		{name: "git", run: gitHook, noClone: errors.Is(err, git.ErrNoClone) || onPath("git") == "", server: s.Flags.Server != ""},
	}
}

// obstacle returns why t cannot be set up here, or nil.
func (t target) obstacle(setup install.Setup) error {
	switch {
	case t.noClone:
		return fmt.Errorf("setup git: %w; run it in the clone that you push from", git.ErrNoClone)
	case t.server && !setup.Remove:
		return errGitNeedsGitHub
	case t.name != "git" && setup.Home == "":
		return fmt.Errorf("HOME is not set, so %s's settings cannot be found", t.name)
	default:
		return nil
	}
}

// onPath returns where a program is, or "".
func onPath(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return ""
}

// tryCall makes one call, so that a missing token shows now and not in the middle of an agent's work.
func tryCall(ctx context.Context, s *session) error {
	finder := s.finder()
	repo, err := finder.DefaultRepo(ctx)
	fmt.Fprintf(s.sys.Stdout, "Host:        %s\nRepository:  %s\nToken from:  %s\n", s.Host, cmp.Or(repo.String(), "none"), text.Printable(s.source.Origin))
	if facts.IsNoDefault(err) {
		fmt.Fprintf(s.sys.Stdout, "There is no repository on %s here, so no call was made. To try one, go to a clone, or give --repo or --host.\n", s.Host)
		return nil
	} else if err != nil {
		return err
	}
	if _, failure := finder.Call(ctx, repo); failure != nil {
		return failure
	}
	fmt.Fprintln(s.sys.Stdout, "A call succeeded.")
	return nil
}
