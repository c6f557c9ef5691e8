package cli

import (
	"context"
	"strings"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/schema"
)

type checkCmd struct {
	Refs   []string `arg:"" optional:"" sep:"none" name:"ref" help:"123, #123, OWNER/NAME#123, a pull request's URL, or - for a list on standard input."`
	Branch string   `placeholder:"NAME|HEAD" help:"Check a local branch's pull request, in place of a list."`
	JSON   bool     `name:"json" help:"Print {checkedAt, belief} as JSON."`

	config.Flags
}

func (*checkCmd) Help() string {
	return `Exit status:

	0  all are still open
	1  at least one is merged or closed
	2  usage
	3  none is merged or closed, but at least one could not be checked, or the branch has none
	4  none is merged or closed, but a call failed

Examples:

	stillopen check --demo 16129 16133
	stillopen check https://github.com/OWNER/NAME/pull/123
	gh pr list | stillopen check -
	stillopen check --branch HEAD`
}

func (c *checkCmd) Run(ctx context.Context, sys System) error {
	s, err := openSession(c.Flags, sys)
	if err != nil {
		return err
	}
	finder := s.finder()
	if c.Branch != "" {
		return c.checkBranch(ctx, sys, finder)
	}
	list, err := readList(ctx, c.Refs, sys.Stdin, finder)
	if err != nil {
		return usageError{err}
	}
	if len(list) == 0 {
		return c.checkNothing(ctx, sys, finder)
	}
	return c.report(sys, list, finder.States(ctx, list))
}

// checkNothing makes the call for an empty belief, which gives it its time.
func (c *checkCmd) checkNothing(ctx context.Context, sys System, finder *facts.Finder) error {
	repo, err := finder.DefaultRepo(ctx)
	if err != nil {
		return usageError{err}
	}
	result, failure := finder.Call(ctx, repo)
	switch {
	case failure != nil:
		return failure
	case c.JSON:
		return printJSON(sys.Stdout, checkLine{CheckedAt: result.CheckedAt})
	default:
		return nil
	}
}

// A checkLine is a line of check --json.
type checkLine struct {
	Repo      schema.Repo   `json:"repo,omitzero"` // only among several
	CheckedAt string        `json:"checkedAt"`
	Belief    schema.Belief `json:"belief"`
	Branch    string        `json:"branch,omitzero"`
}

// add puts a pull request in its bucket. The line keeps the earliest time.
func (l *checkLine) add(f rules.Fact) {
	if l.CheckedAt == "" || f.CheckedAt < l.CheckedAt { // the format sorts by time
		l.CheckedAt = f.CheckedAt
	}
	switch b := &l.Belief; f.State {
	case rules.Open:
		b.StillOpen = append(b.StillOpen, f.Number)
	case rules.Merged:
		b.Falsified = append(b.Falsified, schema.Falsified{Number: f.Number, State: "MERGED", MergedAt: &f.MergedAt})
	case rules.Closed:
		b.Falsified = append(b.Falsified, schema.Falsified{Number: f.Number, State: "CLOSED"})
	default:
		b.Unverifiable = append(b.Unverifiable, schema.Unverifiable{Number: f.Number, Reason: schema.Reason(f.State)})
	}
}

// report prints the verdicts and the failures, and returns the exit status.
func (c *checkCmd) report(sys System, list []rules.Question, known rules.Facts) error {
	out := newListing(sys, list)
	for _, q := range list {
		f := known.Of(q.Ref)
		if f.Failure != nil {
			out.fail(f, out.several)
			continue
		}
		out.wrong = out.wrong || f.Ended()
		out.unsure = out.unsure || !f.Settled()
		if !c.JSON {
			out.line(q.Ref, describe(f, coloured(sys, sys.Stdout)))
		}
	}
	for _, group := range facts.ByRepo(list) {
		if !c.JSON || known.Of(group[0].Ref).Failure != nil {
			continue
		}
		var line checkLine
		if out.several {
			line.Repo = group[0].Repo
		}
		for _, q := range group {
			line.add(known.Of(q.Ref))
		}
		out.json(line)
	}
	return out.finish()
}

func describe(f rules.Fact, colour bool) string {
	const red, green, yellow = "31", "32", "33"
	state, paint := string(f.State), yellow
	details := strings.TrimPrefix(f.Verdict(), state)
	switch {
	case f.Ended():
		paint = red
	case f.State == rules.Open:
		paint = green
	default:
		details = " (could not be checked)"
	}
	if colour {
		state = "\x1b[" + paint + "m" + state + "\x1b[0m"
	}
	return state + details
}
