package cli

import (
	"context"
	"fmt"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/hook"
)

type prePushCmd struct {
	Remote string `arg:"" optional:"" help:"The remote, as git gives it."`
	URL    string `arg:"" optional:"" help:"Its URL, as git gives it."`

	branchFlags
	config.Flags
}

func (*prePushCmd) Help() string {
	return `It exits 1 if a pushed branch carries a pull request that has merged or closed. Whatever else happens, it exits 0.

"stillopen setup git" installs it. In a hook of your own, write:

	stillopen hook pre-push "$@"`
}

func (c *prePushCmd) Run(ctx context.Context, sys System) error {
	if c.Server != "" { // it knows no branches, and to say so at every push would only annoy
		return nil
	}
	outliveReader()
	settings := hookSettings{Flags: c.Flags, purpose: purpose{branchFlags: c.branchFlags}, sys: sys}
	decision := settings.hook().PrePush(ctx, hook.PushEvent{Remote: c.Remote, URL: c.URL, Refs: sys.Stdin, Getenv: sys.Getenv})
	printDecision(sys, decision)
	if decision.Stopped != nil {
		return exitWrong
	}
	return nil
}

func printDecision(sys System, decision hook.PushDecision) {
	for _, failure := range decision.Failures {
		complain(sys.Stderr, failure)
	}
	for _, note := range decision.Notes {
		fmt.Fprintln(sys.Stderr, "stillopen:", printableLines(note))
	}
}
