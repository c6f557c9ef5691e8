package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"stillopen/mcp"
	"stillopen/schema"
)

type checkCmd struct {
	Pulls []string `arg:"" optional:"" sep:"none" name:"number" help:"123, #123, a pull request's URL, or - for standard input."`
	JSON  bool     `name:"json" help:"Print {checkedAt, belief} as JSON."`

	toolFlags
}

func (*checkCmd) Help() string {
	return `Exit status:

	0  all are still open
	1  at least one is merged or closed
	2  usage
	3  none is merged or closed, but at least one could not be checked
	4  the check failed

Examples:

	stillopen check --demo 16129 16133
	stillopen check https://github.com/OWNER/NAME/pull/123
	gh pr list --json number | stillopen check -`
}

func (c *checkCmd) Run(ctx context.Context, sys system) error {
	s, err := c.setup(sys, "warn")
	if err != nil {
		return err
	}
	req, err := c.request(ctx, s)
	if err != nil {
		return err
	}
	server, err := s.server(mcp.Config{}, false)
	if err != nil {
		return err
	}
	arguments, err := json.Marshal(req)
	if err != nil {
		return err
	}
	result, err := server.Call(ctx, arguments)
	if err != nil {
		return err
	}

	if c.JSON {
		err = printJSON(sys.stdout, result)
	} else {
		err = printLines(sys.stdout, req.BelievedOpen, result.Belief, coloured(sys, sys.stdout))
	}
	switch {
	case err != nil:
		return err
	case len(result.Belief.Falsified) > 0:
		return errFalsified
	case len(result.Belief.Unverifiable) > 0:
		return errUnverifiable
	}
	return nil
}

func (c *checkCmd) request(ctx context.Context, s *setup) (schema.Request, error) {
	b, err := readBelief(c.Pulls, s.sys.stdin, s.site.host)
	if err != nil {
		return schema.Request{}, usageError{err}
	}
	req := schema.Request{Repo: b.repo, Limit: 1, BelievedOpen: b.numbers}
	if req.Repo.IsZero() {
		req.Repo, err = s.localRepo(ctx)
	} else if c.Repo != "" {
		_, err = s.namedRepo() // the URLs win, but a bad flag is still a fault
	}
	if err == nil && req.Repo.IsZero() {
		err = usagef("no repository: give --repo OWNER/NAME or pull request URLs, or run in a clone whose origin is on %s", s.site.host)
	}
	return req, err
}

func printJSON(w io.Writer, result *schema.Result) error {
	out, err := json.Marshal(struct {
		CheckedAt string         `json:"checkedAt"`
		Belief    *schema.Belief `json:"belief"`
	}{result.CheckedAt, result.Belief})
	if err == nil {
		_, err = fmt.Fprintf(w, "%s\n", out)
	}
	return err
}

// printLines prints a line for each number, in the order given.
func printLines(w io.Writer, numbers []int, belief *schema.Belief, colour bool) error {
	const red, green, yellow = "31", "32", "33"
	paint := func(code, word string) string {
		if colour {
			return "\x1b[" + code + "m" + word + "\x1b[0m"
		}
		return word
	}
	verdicts := map[int]string{}
	for _, n := range belief.StillOpen {
		verdicts[n] = paint(green, "open")
	}
	for _, f := range belief.Falsified {
		verdicts[f.Number] = paint(red, strings.ToLower(f.State))
		if f.MergedAt != nil {
			verdicts[f.Number] += " at " + *f.MergedAt
		}
	}
	for _, u := range belief.Unverifiable {
		verdicts[u.Number] = paint(yellow, string(u.Reason)) + " (could not be checked)"
	}

	width := 0
	for _, n := range numbers {
		width = max(width, len(strconv.Itoa(n)))
	}
	for _, n := range numbers {
		if _, err := fmt.Fprintf(w, "%-*d  %s\n", width, n, verdicts[n]); err != nil {
			return err
		}
	}
	return nil
}
