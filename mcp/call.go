package mcp

import (
	"context"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/github"
	"stillopen/mcp/access"
	"stillopen/mcp/internal/report"
	"stillopen/schema"
)

// call runs the tool within its deadline, and reports the call however it ends.
func (s *Server) call(ctx context.Context, who access.Caller, ids report.IDs, arguments []byte) (result *sdk.CallToolResult, _ *schema.Error) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(s.reporter.WithLog(ctx, ids), s.cfg.Timeout)
	defer cancel()

	seen := report.Call{IDs: ids, Caller: who.Name}
	seen.Failure = schema.Attempt(func() (err error) {
		result, err = s.run(ctx, who, arguments, &seen)
		return err
	})
	seen.Took = time.Since(began)
	s.reporter.Report(&seen)
	return result, seen.Failure
}

// run is the tool. Whatever can refuse a call does so before the source is asked.
// It notes in seen how far it got, for the log.
func (s *Server) run(ctx context.Context, who access.Caller, arguments []byte, seen *report.Call) (*sdk.CallToolResult, error) {
	req, err := s.parser.Parse(arguments)
	if err != nil {
		return nil, err
	}
	seen.Repo = req.Repo
	if err := s.rates.Spend(who.Name); err != nil {
		return nil, err
	}
	if err := who.MayName(req.Repo, s.served); err != nil {
		return nil, err
	}
	seen.Answer, err = s.cfg.Source.Ask(github.WithCaller(ctx, who.Name), req, who.Token)
	if err != nil {
		return nil, err
	}
	return success(seen.Answer.Result)
}
