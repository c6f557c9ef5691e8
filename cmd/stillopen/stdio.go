package main

import "context"

type stdioCmd struct {
	toolFlags
	limitFlags
}

func (*stdioCmd) Help() string {
	return `An MCP client starts this command. Logs go to standard error.

Examples:

	claude mcp add stillopen -- stillopen stdio
	stillopen stdio --replay testdata/github.yaml < requests.jsonl`
}

func (c *stdioCmd) Run(ctx context.Context, sys system) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	s, err := c.setup(sys, "info")
	if err != nil {
		return err
	}
	repo, err := s.localRepo(ctx)
	if err != nil {
		return err
	}
	cfg, err := c.config(repo, sharedRate, false)
	if err != nil {
		return err
	}
	server, err := s.server(cfg, false)
	if err != nil {
		return err
	}
	return server.ServeStdio(ctx, sys.stdin, sys.stdout)
}
