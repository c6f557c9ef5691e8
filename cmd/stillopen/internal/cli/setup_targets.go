package cli

import (
	"context"
	"errors"
	"os/exec"
	"slices"

	"stillopen/cmd/stillopen/internal/clients"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/install"
)

// A target is a client, or git, that can be set up.
type target struct {
	clients.Client      // git has only a name
	present        bool // the client is on PATH, or this is a clone
	plan           func(install.Setup) install.Plan
}

func (t target) isGit() bool { return t.Name == "git" }

// A place is where setup or status is run.
type place struct {
	home    string
	inClone bool

	install.Clone
	noTop   error // why it has no top, where a project's files go
	noHooks error // why its folders of hooks are not known
}

func findPlace(ctx context.Context, s *invocation, home string) place {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	here := place{home: home}
	clone, err := git.Open(ctx, "", s.Host)
	here.inClone = !errors.Is(err, git.ErrNoClone) && onPath("git") != ""
	if err != nil {
		here.noTop, here.noHooks = err, err
		return here
	}
	here.Hooks, here.HooksPath, here.noHooks = clone.Hooks(ctx)
	here.Top, here.noTop = clone.Top(ctx)
	if here.noTop == nil && sameFile(here.Top, home) {
		here.noTop = errors.New("this clone is your home folder, so its files are your own settings")
	}
	return here
}

func (here place) targets() (all []target) {
	for _, client := range clients.All() {
		all = append(all, target{
			Client:  client,
			present: slices.ContainsFunc(client.Programs, func(name string) bool { return onPath(name) != "" }),
			plan:    func(setup install.Setup) install.Plan { return setup.Client(client) },
		})
	}
	return append(all, target{Client: clients.Client{Name: "git"}, present: here.inClone, plan: here.planGit})
}

func (here place) planGit(setup install.Setup) install.Plan {
	switch {
	case slices.Contains(setup.Flags, "--server") && !setup.Remove:
		return install.Plan{Notes: []string{"skipped, because a stillopen server knows nothing of branches, so pushes cannot be checked through one"}}
	case here.noHooks != nil:
		return install.Failed(here.noHooks)
	default:
		return setup.Git(here.Clone)
	}
}

// onPath returns where a program is, or "".
func onPath(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return ""
}
