package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
)

// Agent answers an event.
func Agent(ctx context.Context, settings Settings, sessions Sessions, event Event) (Reply, error) {
	if !event.concerns() {
		return Reply{}, nil
	}
	var n *note
	if event.Name != subagentStop { // what a subagent is told, its parent does not learn
		n = sessions.open(event.Session)
	}
	if event.SentBack {
		return Reply{}, nil
	}
	finder, err := settings.Open(event.Dir)
	switch {
	case err != nil && (event.Name == sessionStart || mayClaim(event.message())):
		return Reply{}, err
	case err != nil:
		return Reply{}, nil
	case event.Name == sessionStart:
		return start(ctx, finder)
	default:
		return afterTurn(ctx, finder, n, event.message())
	}
}

// afterTurn sends an agent back if its message is out of date.
func afterTurn(ctx context.Context, finder *facts.Finder, n *note, message string) (Reply, error) {
	var remembered *rules.Note
	if n != nil {
		remembered = &n.Note
	}

	// Read.
	reading, err := claims.Read(message, finder.Host)
	if err != nil {
		return Reply{}, err
	}
	said := rules.Weigh(reading)
	mentions, noDefault := finder.Locate(ctx, said)
	mentions = slices.DeleteFunc(rules.ByPull(mentions), func(m rules.Mention) bool { return !remembered.Needs(m) })

	// Ask.
	chosen, _, err := rules.Choose(mentions)
	if err != nil {
		return Reply{}, err
	}
	known := finder.States(ctx, chosen)

	// Judge.
	findings, told := remembered.AfterTurn(mentions, known)
	if n != nil && !n.add(told) {
		findings, _ = (*rules.Note)(nil).AfterTurn(mentions, known)
	}

	// Say.
	var stale, trouble []string
	for _, f := range findings {
		switch {
		case f.Stale():
			stale = append(stale, "- "+f.String()+".\n")
		case f.Failure != nil:
			trouble = append(trouble, f.Failure.Error())
		default:
			trouble = append(trouble, f.String()+".")
		}
	}
	switch {
	case stale != nil:
		// A headless client shows only the last message, so a correction alone would replace the report.
		return Reply{Decision: "block", Reason: "stillopen checked your last message against GitHub, and it is out of date:\n" + strings.Join(stale, "") +
			"Write your whole message again with these facts corrected. The user may see only the new one."}, nil
	case trouble != nil:
		return Reply{}, errors.New(strings.Join(slices.Compact(trouble), " "))
	case slices.ContainsFunc(said.Mentions, func(m rules.Mention) bool { return m.Repo.IsZero() && m.Claim != rules.NoClaim }):
		return Reply{}, unlessNothingToCheck(noDefault)
	default:
		return Reply{}, nil
	}
}

// mayClaim reports whether a message could call a pull request open, on whatever host.
func mayClaim(message string) bool {
	reading, _ := claims.Read(message, "github.com") // one that is too long has no mentions
	return strings.Contains(message, "/pull/") || slices.ContainsFunc(reading.Mentions, func(m claims.Mention) bool { return m.State == claims.Open })
}

// CouldNotCheck tells the user why, and lets the agent go on.
func CouldNotCheck(err error) Reply {
	return Reply{SystemMessage: "stillopen could not check: " + text.Printable(err.Error())}
}

// start tells a session that its branch is stranded.
func start(ctx context.Context, finder *facts.Finder) (Reply, error) {
	push, err := finder.LocalPush(ctx, "HEAD")
	if err != nil || push.LongLived {
		return Reply{}, unlessNothingToCheck(err)
	}
	b, err := finder.Branch(ctx, push)
	if err != nil {
		return Reply{}, unlessNothingToCheck(err)
	}
	switch standing, pull := b.Standing(); standing {
	case rules.Carries:
		return Reply{Start: &briefing{sessionStart, fmt.Sprintf("stillopen: the current branch, %s, is that of pull request %s. "+
			"Commits pushed to it will not land. Start new work on a new branch from the updated base, with a new pull request.",
			text.Quote(push.From), pull.Ending())}}, nil
	default:
		return Reply{}, b.Err
	}
}
