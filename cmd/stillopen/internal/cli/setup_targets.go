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
	name, alias string
	present     bool // the client is on PATH, or this is a clone
	plan        func(install.Setup) install.Plan
}

func (t target) isGit() bool { return t.name == "git" }

func (t target) isCalled(name string) bool { return name != "" && (name == t.name || name == t.alias) }

// A place is where setup or status is run.
type place struct {
	home    string
	inClone bool

	top   string // of the worktree, where a project's files go
	noTop error  // why there is no such folder

	hooks, hooksPath string // as [git.Clone.Hooks] gives them
	noHooks          error  // why they are not known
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
	here.hooks, here.hooksPath, here.noHooks = clone.Hooks(ctx)
	here.top, here.noTop = clone.Top(ctx)
	if here.noTop == nil && sameFile(here.top, home) {
		here.noTop = errors.New("this clone is your home folder, so its files are your own settings")
	}
	return here
}

func (here place) targets() (all []target) {
	for _, client := range clients.All() {
		all = append(all, target{
			name:    client.Name,
			alias:   client.Alias,
			present: slices.ContainsFunc(client.Programs, func(name string) bool { return onPath(name) != "" }),
			plan:    func(setup install.Setup) install.Plan { return setup.Client(client) },
		})
	}
	return append(all, target{name: "git", present: here.inClone, plan: here.planGit})
}

func (here place) planGit(setup install.Setup) install.Plan {
	switch {
	case slices.Contains(setup.Flags, "--server") && !setup.Remove:
		return install.Plan{Notes: []string{"skipped, because a stillopen server knows nothing of branches, so pushes cannot be checked through one"}}
	case here.noHooks != nil:
		return install.Failed(here.noHooks)
	default:
		return setup.Git(here.hooks, here.hooksPath)
	}
}

// onPath returns where a program is, or "".
func onPath(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return ""
}
