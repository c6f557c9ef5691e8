package cli

import (
	"context"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/phrase"
)

func (c *checkCmd) checkBranch(ctx context.Context, sys System, finder *facts.Finder) error {
	if len(c.Refs) > 0 {
		return config.Faultf("--branch", "it checks one branch, and takes no pull requests beside it; check them apart")
	}
	push, err := finder.LocalPush(ctx, c.Branch)
	if err != nil {
		return config.Faultf("--branch", "%w", err)
	}
	b, err := finder.Branch(ctx, push, facts.Question{Standing: c.Ready})
	if err != nil {
		return usageError{err}
	}
	if b.Failed() {
		return b.Err
	}

	out := newListing(sys, nil)
	line := checkLine{CheckedAt: b.CheckedAt, Branch: push.From}
	if b.Pull.State == "" {
		say(sys.Stderr, whyNoPull(b))
		out.unsure = true
	} else {
		c.print(sys, out, b.Pull, push.From)
		line.add(b.Pull)
	}
	if c.printsBeliefs() {
		out.json(line)
	}
	return out.finish()
}

// whyNoPull says why a branch has no pull request of its own.
func whyNoPull(b facts.Branch) string {
	switch relation, pull := b.Relation(); relation {
	case landing.Unsure:
		return b.Push.From + " could not be checked: " + b.Err.Error()
	case landing.LongLived:
		return b.Push.From + " has no pull request: it is a long-lived branch"
	case landing.Reused:
		return b.Push.From + " has no pull request; its name was used by " + phrase.Ending(pull)
	default:
		return b.Push.From + " has no pull request in " + b.Repo.String()
	}
}
