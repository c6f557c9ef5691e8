package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

type strandedCmd struct {
	Refs  []string `arg:"" optional:"" sep:"none" name:"ref" help:"Pull requests, as check takes them. Default: the current branch's."`
	All   bool     `help:"Audit the clone's repository: the pull request of every branch, and the 100 newest that have ended. Print only the stranded and the unknown."`
	Fetch bool     `help:"First fetch the remote's branches, and then the heads of pull requests that the clone lacks. Each fetch may take 5 minutes, or --timeout."`
	JSON  bool     `name:"json" help:"Print {repo, number, where, base, through, leftBehind} as a line of JSON for each."`

	branchFlags
	config.Flags
}

func (*strandedCmd) Help() string {
	return `It says where each pull request's work is: arrived, on-its-way, stranded, closed or unknown. In a clone it also finds commits that came too late for the merge, and prints the commands that rescue them. Only --fetch changes the clone.

Exit status:

	0  nothing is stranded
	1  some work is stranded
	2  usage
	3  none is stranded, but at least one is unknown
	4  none is stranded, but a call failed

Examples:

	stillopen stranded
	stillopen stranded 123
	stillopen stranded --all --fetch`
}

func (c *strandedCmd) Run(ctx context.Context, sys System) error {
	s, err := invoke(ctx, c.Flags, sys, purpose{ofClone: true, branchFlags: c.branchFlags})
	if err != nil {
		return err
	}
	switch finder := s.finder(); {
	case !finder.Source.Detailed():
		return usageError{facts.ErrNoBranches}
	case c.All && len(c.Refs) > 0:
		return config.Faultf("--all", "it audits a whole repository, and takes no pull requests beside it")
	case c.All:
		return c.audit(ctx, sys, finder)
	case len(c.Refs) > 0:
		return c.listed(ctx, sys, finder)
	default:
		return c.currentBranch(ctx, sys, finder)
	}
}

func (c *strandedCmd) fetch(ctx context.Context, finder *facts.Finder, repos ...schema.Repo) {
	const longest = 5 * time.Minute
	if c.Fetch {
		finder.Fetch(ctx, repos, *cmp.Or(c.Timeout, new(longest)))
	}
}

func (c *strandedCmd) listed(ctx context.Context, sys System, finder *facts.Finder) error {
	list, err := readList(ctx, c.Refs, sys.Stdin, finder)
	if err != nil {
		return usageError{err}
	}
	c.fetch(ctx, finder, reposOf(list)...)
	known := finder.Pulls(ctx, askEach(list, facts.Question{Follow: facts.Always()}))

	for _, ref := range list {
		if !finder.IsCloneOf(ctx, ref.Repo) && known.Of(ref).Late.Commits == nil { // a clone of a fork may have found some
			say(sys.Stderr, "late commits were not looked for: that needs a clone of "+ref.Repo.String())
			break
		}
	}
	out := newListing(sys, list)
	for _, ref := range list {
		c.print(out, known.Of(ref))
	}
	return out.finish()
}

func (c *strandedCmd) currentBranch(ctx context.Context, sys System, finder *facts.Finder) error {
	if repo, err := finder.DefaultRepo(ctx); err == nil { // or else the lookup says why there is none
		c.fetch(ctx, finder, repo)
	}
	push, err := finder.LocalPush(ctx, "HEAD")
	if err != nil {
		return usagef("with no pull request given, it takes the current branch: %w", err)
	}
	b, err := finder.Branch(ctx, push, facts.Question{Follow: facts.Always()})
	if err != nil {
		return usageError{err}
	}
	if b.Pull.State == "" {
		return noPullOfItsOwn(ctx, sys, finder, b)
	}
	out := newListing(sys, nil)
	c.print(out, b.Pull)
	return out.finish()
}

// noPullOfItsOwn is the table for a current branch that has no open pull request, and carries none.
func noPullOfItsOwn(ctx context.Context, sys System, finder *facts.Finder, b facts.Branch) error {
	if b.Failed() {
		return b.Err
	}
	why := whyNoPull(b)
	status := error(exitUnverifiable)
	switch unlanded, err := finder.HasUnlanded(ctx, b); {
	case b.Err != nil, b.CutOff && !b.LongLived():
		why = b.Push.From + " could not be checked: " + facts.ErrDoubtful.Error()
	case err != nil:
		why += ". Its commits could not be looked for in the clone: " + err.Error()
	case unlanded && len(b.Own.Bases) == 0:
		why += ". The clone is too shallow, or lacks its base, to tell whether that one holds its commits; fetch the base's whole history"
	case unlanded:
		why += ". Its own commits have no pull request, and will not land until you open one"
	case len(b.Pulls) > 0 && !b.LongLived():
		why += fmt.Sprintf(". This copy strands nothing, and `stillopen stranded %d` also looks at the remote's", b.Pulls[0].Number)
		status = nil
	default:
		why += ", so it strands nothing"
		status = nil
	}
	say(sys.Stderr, why)
	return status
}

// A strandedLine is a line of stranded --json.
type strandedLine struct {
	Repo       schema.Repo   `json:"repo"`
	Number     int           `json:"number"`
	Where      landing.Where `json:"where"`
	Base       string        `json:"base"`
	Through    int           `json:"through,omitzero"`
	LeftBehind []string      `json:"leftBehind,omitzero"`
}

// whereIs returns where a pull request's work is, and why. With no verdict on the pull request, that is a reason.
func whereIs(f facts.Fact) (landing.Where, string) {
	if f.State == "" {
		return landing.Where(phrase.State(f.Pull)), "could not be checked"
	}
	return f.Late.Outcome(f.Place, text.Printable)
}

// print gives a pull request its line, and its rescue if it has one.
func (c *strandedCmd) print(out *listing, f facts.Fact) {
	if f.Failure != nil {
		out.fail(f.Repo, f.Failure, out.several && f.State == "")
	}
	if f.Failure != nil && f.State == "" {
		return
	}
	where, why := whereIs(f)
	out.wrong = out.wrong || where == landing.Stranded
	out.unsure = out.unsure || where == landing.Unknown || f.State == ""
	if c.JSON {
		out.json(strandedLine{Repo: f.Repo, Number: f.Number, Where: where, Base: f.Base, Through: f.Place.Through(), LeftBehind: f.Late.Commits})
		return
	}
	out.line(f.Ref, fmt.Sprintf("%-10s  %s", where, text.Printable(why)))
	if len(f.Late.Commits) > 0 && !c.All {
		fmt.Fprintln(out, f.Late.WayOut(f.Pull))
	}
}
