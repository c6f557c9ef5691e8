package facts_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/github"
	"stillopen/schema"
)

// allOpen finds every number open, at a time that falls as the numbers rise. It
// panics at 666.
type allOpen struct{}

func (allOpen) Ask(_ context.Context, req schema.Request, _ string) (github.Answer, error) {
	if len(req.BelievedOpen) > schema.MaxBelieved || req.Limit != 1 || slices.Contains(req.BelievedOpen, 666) {
		panic(req)
	}
	return github.Answer{Result: &schema.Result{CheckedAt: fmt.Sprint(9999 - req.BelievedOpen[0]), Belief: &schema.Belief{StillOpen: req.BelievedOpen}}}, nil
}

func TestARepositoryHasAllItsVerdictsOrNone(t *testing.T) {
	good, bad := schema.Repo{Owner: "acme", Name: "good"}, schema.Repo{Owner: "acme", Name: "bad"}
	var list []facts.Question
	for n := 1; n <= 250; n++ {
		list = append(list, facts.Question{Ref: schema.Ref{Repo: bad, Number: 500 + n}}, facts.Question{Ref: schema.Ref{Repo: good, Number: n}})
	}
	known := (&facts.Finder{Source: github.ToolOnly(allOpen{}), Timeout: time.Minute}).AllOrNone(t.Context(), list)
	for _, ref := range list {
		f := known.Of(ref.Ref)
		if ref.Repo == bad && (f.Failure == nil || f.Failure.Code != schema.Internal || f.State != "") {
			t.Fatalf("after one failed call of three: %+v", f)
		}
		if ref.Repo == good && (f.Failure != nil || f.State != github.Open) {
			t.Fatalf("beside a failed repository: %+v", f)
		}
	}
}
