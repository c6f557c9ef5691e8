package cli

import (
	"context"
	"strings"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/github"
	"stillopen/schema"
)

type checkCmd struct {
	Refs   []string `arg:"" optional:"" sep:"none" name:"ref" help:"123, #123, OWNER/NAME#123, a pull request's URL, or - for a list on standard input."`
	Branch string   `placeholder:"NAME|HEAD" help:"Check a local branch's pull request, in place of a list."`
	Ready  bool     `help:"Also say what stands in the way of each open one: a draft, conflicts, its review or its checks."`
	JSON   bool     `name:"json" help:"Print {checkedAt, belief} as JSON; with --ready, a line for each pull request."`

	branchFlags
	config.Flags
}

func (*checkCmd) Help() string {
	return `Exit status:

	0  all are still open
	1  at least one is merged or closed; or, with --ready, has something in its way
	2  usage
	3  none is so, but at least one could not be checked, or the branch has none
	4  none is so, but a call failed

Examples:

	stillopen check --demo 16129 16133
	stillopen check https://github.com/OWNER/NAME/pull/123
	gh pr list | stillopen check -
	stillopen check --ready --branch HEAD`
}

func (c *checkCmd) Run(ctx context.Context, sys System) error {
	s, err := invoke(ctx, c.Flags, sys, purpose{standing: c.Ready, branchFlags: c.branchFlags})
	if err != nil {
		return err
	}
	finder := s.finder()
	if c.Ready && !finder.Source.Detailed() {
		return noStanding("--ready")
	}
	if c.Branch != "" {
		return c.checkBranch(ctx, sys, finder)
	}
	if !c.Ready {
		finder.Source = github.ToolOnly(finder.Source) // the tool's own query, so that the two cannot differ
	}
	list, err := readList(ctx, c.Refs, sys.Stdin, finder)
	if err != nil {
		return usageError{err}
	}
	if len(list) == 0 {
		return c.checkNothing(ctx, sys, finder)
	}
	return c.report(sys, list, finder.AllOrNone(ctx, askEach(list, facts.Question{Standing: c.Ready})))
}

// checkNothing makes the call for an empty belief, which gives it its time.
func (c *checkCmd) checkNothing(ctx context.Context, sys System, finder *facts.Finder) error {
	repo, err := finder.DefaultRepo(ctx)
	if err != nil {
		return usageError{err}
	}
	checkedAt, failure := finder.Call(ctx, repo)
	switch {
	case failure != nil:
		return failure
	case c.printsBeliefs():
		return printJSON(sys.Stdout, checkLine{CheckedAt: checkedAt})
	default:
		return nil
	}
}

// printsBeliefs reports whether the output is a [checkLine] for each repository.
func (c *checkCmd) printsBeliefs() bool { return c.JSON && !c.Ready }

// A checkLine is a line of check --json.
type checkLine struct {
	Repo      schema.Repo   `json:"repo,omitzero"` // only among several
	CheckedAt string        `json:"checkedAt"`
	Belief    schema.Belief `json:"belief"`
	Branch    string        `json:"branch,omitzero"`
}

// add puts a pull request in its bucket. The line keeps the earliest time.
func (l *checkLine) add(f facts.Fact) {
	if l.CheckedAt == "" || f.CheckedAt < l.CheckedAt { // the format sorts by time
		l.CheckedAt = f.CheckedAt
	}
	switch b := &l.Belief; f.State {
	case github.Open:
		b.StillOpen = append(b.StillOpen, f.Number)
	case github.Merged:
		b.Falsified = append(b.Falsified, schema.Falsified{Number: f.Number, State: string(f.State), MergedAt: &f.MergedAt})
	case github.Closed:
		b.Falsified = append(b.Falsified, schema.Falsified{Number: f.Number, State: string(f.State)})
	default:
		b.Unverifiable = append(b.Unverifiable, schema.Unverifiable{Number: f.Number, Reason: f.Doubt})
	}
}

// report prints the verdicts and the failures, and returns the exit status.
func (c *checkCmd) report(sys System, list []schema.Ref, known facts.Facts) error {
	out := newListing(sys, list)
	beliefs := map[string]*checkLine{} // by repository
	for _, ref := range list {
		f := known.Of(ref)
		if f.Failure != nil {
			out.fail(f.Repo, f.Failure, out.several)
			continue
		}
		c.print(sys, out, f, "")
		if beliefs[ref.Repo.Key()] == nil {
			beliefs[ref.Repo.Key()] = new(checkLine)
		}
		beliefs[ref.Repo.Key()].add(f)
	}
	for _, repo := range reposOf(list) {
		line := beliefs[repo.Key()]
		if line == nil || !c.printsBeliefs() {
			continue
		}
		if out.several {
			line.Repo = repo
		}
		out.json(line)
	}
	return out.finish()
}

// print takes in one verdict, and gives it its line if it has one to itself.
// branch is the name by which it was found, if any.
func (c *checkCmd) print(sys System, out *listing, f facts.Fact, branch string) {
	out.wrong = out.wrong || f.HasEnded()
	out.unsure = out.unsure || f.State == ""
	verdict := describe(f.Pull, coloured(sys, sys.Stdout))
	if c.Ready && f.State == github.Open {
		verdict += weighStanding(sys, out, f)
	}
	switch {
	case !c.JSON:
		out.line(f.Ref, verdict)
	case c.Ready:
		out.json(readyLineOf(f.Pull, branch))
	}
}

func describe(p github.Pull, colour bool) string {
	const red, green, yellow = "31", "32", "33"
	state, paint := phrase.State(p), yellow
	details := strings.TrimPrefix(phrase.Verdict(p), state)
	switch {
	case p.HasEnded():
		paint = red
	case p.State == github.Open:
		paint = green
	default:
		details = " (could not be checked)"
	}
	if colour {
		state = "\x1b[" + paint + "m" + state + "\x1b[0m"
	}
	return state + details
}
