package cli

import (
	"context"
	"errors"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/rules"
)

func (c *checkCmd) checkBranch(ctx context.Context, sys System, finder *facts.Finder) error {
	if len(c.Refs) > 0 {
		return config.Faultf("--branch", "it checks one branch, and takes no pull requests beside it; check them apart")
	}
	push, err := finder.LocalPush(ctx, c.Branch)
	if err != nil {
		return config.Faultf("--branch", "%w", err)
	}
	b, err := finder.Branch(ctx, push)
	if err != nil {
		return usageError{err}
	}
	if b.Err != nil && !errors.Is(b.Err, facts.ErrDoubtful) {
		return b.Err
	}

	out := newListing(sys, nil)
	line := checkLine{Branch: push.From}
	if why := whyNoVerdict(b); why != "" {
		say(sys.Stderr, push.From+why)
		out.unsure = true
	} else {
		_, pull := b.Standing()
		line.add(pull)
		out.wrong = pull.Ended()
		if !c.JSON {
			out.line(pull.Ref, describe(pull, coloured(sys, sys.Stdout)))
		}
	}
	if c.JSON {
		line.CheckedAt = b.CheckedAt
		out.json(line)
	}
	return out.finish()
}

// whyNoVerdict returns the rest of a sentence about the branch, or "" if it has a verdict.
func whyNoVerdict(b facts.Branch) string {
	switch standing, pull := b.Standing(); standing {
	case rules.Unsure:
		return " could not be checked: " + b.Err.Error()
	case rules.LongLived:
		return " has no pull request: it is a long-lived branch"
	case rules.Reused:
		return " has no pull request; its name was used by " + pull.Ending()
	case rules.HasNone:
		return " has no pull request in " + b.Repo.String()
	default:
		return ""
	}
}
