package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

type scanCmd struct {
	Files        []string `arg:"" optional:"" sep:"none" name:"file" help:"A file of Markdown or plain text, or - for standard input."`
	JSON         bool     `name:"json" help:"Print a line of JSON for each finding, and for each claim that is true."`
	MergedAfter  string   `placeholder:"TIME" help:"Also report what merged after this time, unless the text says so: 2026-07-30T09:00:00Z, 2026-07-30, or so long ago, as 90m, 24h or 7d."`
	VerifyMerged bool     `help:"Also check what the text says has merged. One that is open is read twice, 2 s apart."`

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
	stillopen scan --merged-after 24h --verify-merged STATUS.md`
}

func (c *scanCmd) Run(ctx context.Context, sys System) (err error) {
	rule := rules.Scan{VerifyMerged: c.VerifyMerged}
	if c.MergedAfter != "" {
		if rule.MergedAfter, err = parseTime(c.MergedAfter, time.Now()); err != nil {
			return config.Faultf("--merged-after", "%w", err)
		}
	}
	s, err := openSession(c.Flags, sys)
	if err != nil {
		return err
	}
	return c.scan(ctx, sys, s.finder(), rule)
}

func (c *scanCmd) scan(ctx context.Context, sys System, finder *facts.Finder, rule rules.Scan) error {
	texts, err := c.read(ctx, sys, finder, rule)
	if err != nil {
		return err
	}
	chosen, leftOut, err := rules.Choose(slices.Concat(texts...))
	if err != nil {
		return usageError{err}
	}
	known := finder.States(ctx, chosen)

	out := newListing(sys, nil)
	if leftOut {
		say(sys.Stderr, fmt.Sprintf("some mentions were not looked up, since the limit is %d pull requests in %d repositories", refs.MaxRefs, refs.MaxRepos))
		out.unsure = true
	}
	named := map[schema.Ref]bool{} // in a line of output
	for i, mentions := range texts {
		for _, m := range mentions {
			if found := rule.Judge(m, known.Of(m.Ref)); found.Kind != rules.Nothing && found.Failure == nil {
				c.print(out, c.Files[i], m.Line, found)
				named[found.Ref] = true
			}
		}
	}
	for _, q := range chosen {
		switch f := known.Of(q.Ref); {
		case f.Failure != nil:
			out.fail(f, true)
		case !f.Settled() && !f.NotFound() && !named[f.Ref]: // it may be news, for all we know
			say(sys.Stderr, fmt.Sprintf("%s could not be checked: %s", f.Ref, f.State))
			out.unsure = true
		}
	}
	return out.finish()
}

// read returns the mentions that rule needs in each file, with their repositories.
func (c *scanCmd) read(ctx context.Context, sys System, finder *facts.Finder, rule rules.Scan) ([][]rules.Mention, error) {
	if len(c.Files) == 0 {
		return nil, usagef("no text: give a file, or - for standard input")
	}
	texts := make([][]rules.Mention, len(c.Files))
	var noDefault error
	for i, name := range c.Files {
		if slices.Contains(c.Files[:i], name) {
			continue
		}
		reading, err := readFile(name, sys.Stdin, finder.Host)
		if err != nil {
			return nil, unreadable(name, err)
		}
		said := rules.Weigh(reading)
		said.Mentions = slices.DeleteFunc(said.Mentions, func(m rules.Mention) bool { return !rule.Needs(m) })
		mentions, err := finder.Locate(ctx, said)
		if err != nil && noDefault == nil {
			bare := said.Mentions[slices.IndexFunc(said.Mentions, func(m rules.Mention) bool { return m.Repo.IsZero() })]
			noDefault = fmt.Errorf("passing over %s and any other bare number; %w", bare.Ref, err)
		}
		if _, bad := errors.AsType[*config.Error](err); bad {
			return nil, err
		}
		texts[i] = rules.ByLine(mentions)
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
	Verdict rules.State `json:"verdict"`

	// Only with --verify-merged.
	Claim string `json:"claim,omitzero"`
	Stale *bool  `json:"stale,omitzero"`
}

func (c *scanCmd) print(out *listing, file string, line int, found rules.Finding) {
	out.wrong = out.wrong || found.Stale()
	out.unsure = out.unsure || found.Kind == rules.Unchecked
	row := scanLine{File: file, Line: line, Repo: found.Repo, Number: found.Number, Verdict: found.State}
	if c.VerifyMerged {
		row.Claim = found.Said.Claim.String()
		row.Stale = new(found.Stale())
	}
	if c.JSON {
		out.json(row)
	} else if found.Kind != rules.Holds {
		fmt.Fprintf(out, "%s:%d: %s\n", text.Printable(file), line, found)
	}
}
