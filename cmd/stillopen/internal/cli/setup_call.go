package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/text"
)

// tryCall makes one call if there is a default repository, so that a missing token
// shows now and not in the middle of an agent's work. It returns the call's failure.
func tryCall(ctx context.Context, s *invocation) error {
	finder := s.finder()
	repo, err := finder.DefaultRepo(ctx)
	fmt.Fprintf(s.sys.Stdout, "Host:        %s\nRepository:  %s\n%s\n", s.Host, cmp.Or(repo.String(), "none"), describeToken(ctx, s))
	switch {
	case facts.IsNoDefault(err):
		fmt.Fprintf(s.sys.Stdout, "There is no repository on %s here, so no call was made. To try one, go to a clone, or give --repo or --host.\n", s.Host)
		return nil
	case err != nil:
		fmt.Fprintf(s.sys.Stdout, "No call was made, since the clone's repository is not known: %s. To try one, give --repo.\n",
			text.Printable(cmp.Or(errors.Unwrap(err), err).Error()))
		return nil
	}
	if _, failure := finder.Call(ctx, repo); failure != nil {
		return failure
	}
	fmt.Fprintln(s.sys.Stdout, "A call succeeded.")
	return nil
}

func describeToken(ctx context.Context, s *invocation) string {
	if s.source.Replaying || s.source.MadeUp {
		return "Token:       none is needed, since the answers are not GitHub's"
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if origin := s.TokenOrigin(ctx); origin != "" {
		return "Token from:  " + text.Printable(origin)
	}
	return "Token:       none was found"
}
