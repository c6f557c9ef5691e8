package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

type scanCmd struct {
	Files        []string `arg:"" optional:"" sep:"none" name:"file" help:"A file of Markdown or plain text, or - for standard input."`
	JSON         bool     `name:"json" help:"Print a line of JSON for each finding, and for each claim that is true."`
	MergedAfter  string   `placeholder:"TIME" help:"Also report what merged after this time, unless the text says so: 2026-07-30T09:00:00Z, 2026-07-30, or so long ago, as 90m, 24h or 7d."`
	VerifyMerged bool     `help:"Also check what the text says has merged. One that is open is read twice, 2 s apart."`
	VerifyReady  bool     `help:"Also check what the text calls green, approved, free of conflicts, ready to merge or pushed."`

	config.Flags
}

func (*scanCmd) Help() string {
	return `Exit status:

	0  nothing is stale
	1  at least one mention is stale
	2  usage
	3  none is stale, but at least one could not be checked
	4  none is stale, but a call failed

Examples:

	echo '#16129 is ready to merge.' | stillopen scan --demo -
	stillopen scan --merged-after 24h --verify-merged --verify-ready STATUS.md`
}

func (c *scanCmd) Run(ctx context.Context, sys System) error {
	rule, err := c.rule(time.Now())
	if err != nil {
		return err
	}
	s, err := invoke(ctx, c.Flags, sys, purpose{standing: c.VerifyReady})
	if err != nil {
		return err
	}
	finder := s.finder()
	if c.VerifyReady && !finder.Source.Detailed() {
		return noStanding("--verify-ready")
	}
	if !c.VerifyReady {
		finder.Source = github.ToolOnly(finder.Source) // as check asks
	}
	return c.scan(ctx, sys, finder, rule)
}

func (c *scanCmd) rule(now time.Time) (rule verify.Scan, err error) {
	rule.Claims = claims.SetOf(claims.Open)
	if c.VerifyMerged {
		rule.Claims |= claims.SetOf(claims.Merged)
	}
	if c.VerifyReady {
		rule.Claims |= ^verify.OfState()
	}
	if c.MergedAfter != "" {
		if rule.MergedAfter, err = parseTime(c.MergedAfter, now); err != nil {
			return rule, config.Faultf("--merged-after", "%w", err)
		}
	}
	return rule, nil
}

func (c *scanCmd) scan(ctx context.Context, sys System, finder *facts.Finder, rule verify.Scan) error {
	texts, err := c.read(ctx, sys, finder, rule)
	if err != nil {
		return err
	}
	var questions []facts.Question
	for _, m := range slices.Concat(texts...) {
		questions = append(questions, facts.Question{Ref: m.Ref, Claims: m.Claims & rule.Claims})
	}
	chosen, leftOut, err := facts.Choose(questions)
	if err != nil {
		return usageError{err}
	}
	known := finder.AllOrNone(ctx, chosen)

	out := newListing(sys, nil)
	if leftOut {
		say(sys.Stderr, fmt.Sprintf("some mentions were not looked up, since the limit is %d pull requests in %d repositories", refs.MaxRefs, refs.MaxRepos))
		out.unsure = true
	}
	named := map[schema.Ref]bool{} // in a line of output
	for i, mentions := range texts {
		for _, m := range mentions {
			f := known.Of(m.Ref)
			for _, remark := range rule.Judge(m, f.Reads) {
				c.print(out, c.Files[i], m.Line, f, remark)
				named[f.Ref] = true
			}
		}
	}
	for _, q := range chosen {
		switch f := known.Of(q.Ref); {
		case f.Failure != nil:
			out.fail(f.Repo, f.Failure, true)
		case f.State == "" && f.Doubt != schema.NotFound && !named[f.Ref]: // it may be news, for all we know
			say(sys.Stderr, fmt.Sprintf("%s could not be checked: %s", f.Ref, f.Doubt))
			out.unsure = true
		}
	}
	return out.finish()
}

// read returns the mentions that rule needs in each file, with their repositories.
func (c *scanCmd) read(ctx context.Context, sys System, finder *facts.Finder, rule verify.Scan) ([][]claims.Mention, error) {
	if len(c.Files) == 0 {
		return nil, usagef("no text: give a file, or - for standard input")
	}
	texts := make([][]claims.Mention, len(c.Files))
	var noDefault error
	for i, name := range c.Files {
		if slices.Contains(c.Files[:i], name) {
			continue
		}
		reading, err := readFile(name, sys.Stdin, finder.Host)
		if err != nil {
			return nil, unreadable(name, err)
		}
		needed := slices.DeleteFunc(reading.Mentions, func(m claims.Mention) bool { return !rule.Needs(m) })
		mentions, err := finder.Locate(ctx, needed)
		if err != nil && noDefault == nil {
			bare := needed[slices.IndexFunc(needed, func(m claims.Mention) bool { return m.Repo.IsZero() })]
			noDefault = fmt.Errorf("passing over %s and any other bare number; %w", bare.Ref, err)
		}
		if _, bad := errors.AsType[*config.Error](err); bad {
			return nil, err
		}
		texts[i] = claims.ByLine(mentions)
	}
	if noDefault != nil {
		say(sys.Stderr, noDefault.Error())
	}
	return texts, nil
}

// A scanLine is a line of scan --json.
type scanLine struct {
	File    string      `json:"file"`
	Line    int         `json:"line"`
	Repo    schema.Repo `json:"repo"`
	Number  int         `json:"number"`
	Verdict string      `json:"verdict"`

	// Only with --verify-merged or --verify-ready.
	Claim string `json:"claim,omitzero"`
	Stale *bool  `json:"stale,omitzero"`
}

func (c *scanCmd) print(out *listing, file string, line int, f facts.Fact, remark verify.Remark) {
	if remark.Verdict == verify.Unchecked && f.Failure != nil { // that is told once for its repository
		return
	}
	stale := remark.Verdict == verify.Refuted
	out.wrong = out.wrong || stale
	out.unsure = out.unsure || remark.Verdict == verify.Unchecked
	row := scanLine{File: file, Line: line, Repo: f.Repo, Number: f.Number, Verdict: phrase.State(f.Pull)}
	if c.VerifyMerged || c.VerifyReady {
		row.Claim = remark.Claim
		row.Stale = &stale
	}
	if c.JSON {
		out.json(row)
	} else if remark.Verdict != verify.Holds {
		fmt.Fprintf(out, "%s:%d: %s\n", text.Printable(file), line, remark.Sentence)
	}
}
