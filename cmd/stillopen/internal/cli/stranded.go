package cli

import (
	"context"
	"errors"
	"fmt"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

type strandedCmd struct {
	Refs []string `arg:"" optional:"" sep:"none" name:"ref" help:"Pull requests, as check takes them. Default: the current branch's."`
	JSON bool     `name:"json" help:"Print {repo, number, where, base, through, leftBehind} as a line of JSON for each."`

	config.Flags
}

func (*strandedCmd) Help() string {
	return `It says where each pull request's work is: arrived, on-its-way, stranded, closed or unknown. For the current branch it also finds commits that came too late for the merge, and prints the commands that rescue them.

Exit status:

	0  nothing is stranded
	1  some work is stranded
	2  usage
	3  none is stranded, but at least one could not be checked
	4  none is stranded, but a call failed

Examples:

	stillopen stranded
	stillopen stranded 123
	gh pr list --state merged | stillopen stranded -`
}

func (c *strandedCmd) Run(ctx context.Context, sys System) error {
	s, err := openSessionIn(ctx, "", c.Flags, sys, callTimeout)
	if err != nil {
		return err
	}
	finder := s.finder()
	if !finder.KnowsBranches() {
		return usageError{facts.ErrNoBranches}
	}
	if len(c.Refs) == 0 {
		return c.currentBranch(ctx, sys, finder)
	}
	questions, err := readList(ctx, c.Refs, sys.Stdin, finder)
	if err != nil {
		return usageError{err}
	}
	for i := range questions {
		questions[i].Follow = rules.Always()
	}
	known := finder.Pulls(ctx, questions)
	out := newListing(sys, questions)
	for _, q := range questions {
		c.print(out, known.Of(q.Ref), nil)
	}
	return out.finish()
}

func (c *strandedCmd) currentBranch(ctx context.Context, sys System, finder *facts.Finder) error {
	push, err := finder.LocalPush(ctx, "HEAD")
	if err != nil {
		return usagef("with no pull request given, it takes the current branch: %w", err)
	}
	b, err := finder.Current(ctx, push, rules.Always())
	if err != nil {
		return usageError{err}
	}
	pull, has := b.Pull()
	switch {
	case has:
	case b.Err != nil && !errors.Is(b.Err, facts.ErrDoubtful):
		return b.Err
	case b.Err != nil, b.CutOff && !b.LongLived:
		say(sys.Stderr, push.From+" could not be checked: GitHub's answer was incomplete, and could hide its pull request")
		return exitUnverifiable
	default:
		say(sys.Stderr, push.From+whyNoVerdict(b)+", so it strands nothing")
		return nil
	}

	out := newListing(sys, nil)
	left := b.LeftBehind()
	c.print(out, pull, left)
	if left != nil && !c.JSON {
		fmt.Fprintln(out, b.WayOut())
	}
	if pull.State == rules.Merged && !b.Contained && b.Late == 0 {
		say(sys.Stderr, "the clone lacks the pull request's last commit, or the branch was rewritten, so it is not known whether commits are left behind")
		out.unsure = out.unsure || !pull.Carried // a scenario that gives no commit has none to lack
	}
	return out.finish()
}

// A strandedLine is a line of stranded --json.
type strandedLine struct {
	Repo       schema.Repo `json:"repo"`
	Number     int         `json:"number"`
	Where      rules.Where `json:"where"`
	Base       string      `json:"base"`
	Through    int         `json:"through,omitzero"`
	LeftBehind []string    `json:"leftBehind,omitzero"`
}

// print gives a pull request its line. left is the commits that its branch has left behind.
func (c *strandedCmd) print(out *listing, f rules.Fact, left []string) {
	if f.Failure != nil {
		out.fail(f, out.several && f.State == "")
	}
	if f.State == "" {
		return
	}
	place := f.Place()
	line := strandedLine{Repo: f.Repo, Number: f.Number, Where: place.Where, Base: f.Base, Through: place.Dead.Number, LeftBehind: left}
	why := place.Why(text.Printable)
	if left != nil {
		line.Where = rules.Stranded
		why += ", but the branch has later commits, which did not arrive through it"
	}
	out.wrong = out.wrong || line.Where == rules.Stranded
	out.unsure = out.unsure || line.Where == rules.Unknown || !f.Settled()
	if c.JSON {
		out.json(line)
	} else {
		out.line(f.Ref, fmt.Sprintf("%-10s  %s", line.Where, why))
	}
}
