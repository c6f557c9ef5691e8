package mcp

import (
	"context"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"stillopen/github"
	"stillopen/mcp/internal/access"
	"stillopen/mcp/internal/report"
	"stillopen/schema"
)

// Call makes one call of the tool with no transport in between. Its error is
// a [*schema.Error].
func (s *Server) Call(ctx context.Context, arguments []byte) (*schema.Result, error) {
	o := s.call(ctx, access.Everyone(), report.IDs{Request: report.RequestID("")}, arguments)
	if o.Failure != nil {
		return nil, o.Failure
	}
	return o.Answer.Result, nil
}

// An outcome is how far a call got, and how it ended.
type outcome struct {
	report.Call
	json string // the result, unless the call failed
}

// call runs the tool within its deadline, and reports the call however it ends.
func (s *Server) call(ctx context.Context, who access.Caller, ids report.IDs, arguments []byte) (o outcome) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(s.reporter.WithLog(ctx, ids), s.cfg.Timeout)
	defer cancel()
	o.Call = report.Call{IDs: ids, Caller: who.Name}
	o.Failure = schema.Attempt(func() error { return s.run(ctx, who, arguments, &o) })
	o.Took = time.Since(began)
	s.reporter.Report(&o.Call)
	return o
}

// run is the tool. Whatever can refuse a call does so before the source is asked.
func (s *Server) run(ctx context.Context, who access.Caller, arguments []byte, o *outcome) error {
	req, err := s.parser.Parse(arguments)
	if err != nil {
		return err
	}
	o.Repo = req.Repo
	if err := s.rates.Spend(who.Name); err != nil {
		return err
	}
	if err := who.MayName(req.Repo, s.served); err != nil {
		return err
	}
	if o.Answer, err = s.cfg.Source.Ask(github.WithCaller(ctx, who.Name), req, who.Token); err != nil {
		return err
	}
	o.json, err = encode(o.Answer)
	return err
}

func encode(a github.Answer) (string, error) {
	var text strings.Builder
	if a.Exchange != nil {
		text.Grow(min(len(a.Exchange.Body), 1<<20)) // a result is about as long as any ordinary answer of GitHub's
	}
	err := json.MarshalWrite(&text, a.Result)
	return text.String(), err
}
