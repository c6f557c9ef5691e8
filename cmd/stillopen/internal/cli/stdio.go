package cli

import (
	"context"
	"errors"

	"stillopen/cmd/stillopen/internal/config"
	"stillopen/cmd/stillopen/internal/facts"
)

type stdioCmd struct {
	config.Flags
	config.LimitFlags
}

func (*stdioCmd) Help() string {
	return `An MCP client starts this command. Logs go to standard error.

Examples:

	claude mcp add stillopen -- stillopen stdio
	stillopen stdio --replay testdata/github.yaml < requests.jsonl`
}

func (c *stdioCmd) Run(ctx context.Context, sys System) error {
	return runServer(ctx, c.Flags, sys, c.serve)
}

func (c *stdioCmd) serve(ctx context.Context, s *serverRun) error {
	limits, err := s.Limits(c.LimitFlags, config.AuthNone)
	if err != nil {
		return err
	}
	if err := s.openSource(); err != nil {
		return err
	}
	repo, err := s.finder().DefaultRepo(ctx)
	if _, bad := errors.AsType[*config.Error](err); bad {
		return err
	} else if err != nil && !facts.IsNoDefault(err) {
		s.log.Warn().Err(err).Msg("each call must name its repository")
	}
	return s.ended(s.tool(repo, limits).ServeStdio(ctx, s.sys.Stdin, s.sys.Stdout))
}
