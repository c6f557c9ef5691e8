package cli

import (
	"context"
	"fmt"
	"io"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/schema"
)

func (c *strandedCmd) audit(ctx context.Context, sys System, finder *facts.Finder) error {
	if _, err := finder.Clone(ctx); err != nil {
		return config.Faultf("--all", "it audits a repository from a clone of it: %w", err)
	}
	repo, err := finder.DefaultRepo(ctx)
	if err != nil {
		return usageError{err}
	}
	if !finder.IsCloneOf(ctx, repo) {
		return config.Faultf("--all", "it audits a repository from a clone of it, and this clone has no remote for %s", repo)
	}
	c.fetch(ctx, finder, repo)

	progress := progressLine{io.Discard}
	if isTerminal(sys.Stderr) && sys.Getenv("TERM") != "dumb" {
		progress = progressLine{sys.Stderr}
	}
	finder.Progress = progress.show
	audit, err := finder.Audit(ctx, repo)
	progress.clear()
	if err != nil {
		return err
	}
	return c.reportAudit(sys, repo, audit)
}

func (c *strandedCmd) reportAudit(sys System, repo schema.Repo, audit facts.Audit) error {
	var shown []facts.Fact
	var list []schema.Ref
	stranded := 0
	for _, f := range audit.Pulls {
		where, _ := whereIs(f)
		if where == landing.Stranded {
			stranded++
		}
		if where == landing.Stranded || where == landing.Unknown || f.State == "" {
			shown = append(shown, f)
			list = append(list, f.Ref)
		}
	}
	out := newListing(sys, list)
	for _, f := range shown {
		c.print(out, f)
	}
	if err := out.Flush(); err != nil { // so that the summary comes last on a terminal
		return err
	}

	if audit.Failure != nil {
		out.fail(repo, audit.Failure, false)
	}
	if len(audit.Doubtful) > 0 {
		out.unsure = true
		say(sys.Stderr, fmt.Sprintf("%s could not be checked, such as %s: GitHub's answer was incomplete", count(len(audit.Doubtful), "branch", "branches"), audit.Doubtful[0]))
	}
	say(sys.Stderr, fmt.Sprintf("checked %s and %s of %s: %d stranded, %d unknown",
		count(len(audit.Pulls), "pull request", "pull requests"), count(audit.Branches-len(audit.Doubtful), "branch", "branches"), repo, stranded, len(shown)-stranded))
	if stranded > 0 {
		say(sys.Stderr, "`stillopen stranded NUMBER` prints the rescue for commits that are left behind")
	}
	return out.finish()
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// A progressLine is one line of a terminal, which is written over again and again.
type progressLine struct{ io.Writer }

func (p progressLine) show(what string, done, total int) {
	fmt.Fprintf(p, "\r\x1b[K%d of %d %s", done, total, what)
}

func (p progressLine) clear() { fmt.Fprint(p, "\r\x1b[K") }
