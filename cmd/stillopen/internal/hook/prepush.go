package hook

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
)

// A PushEvent is what git gives its pre-push hook.
type PushEvent struct {
	Remote, URL string
	Refs        io.Reader // a line for each ref that is pushed

	// Getenv is for the pre-commit framework, which reads git's input itself,
	// and passes one ref on in variables.
	Getenv func(string) string
}

// A PushDecision says whether a push may go on, and what the pusher is told.
type PushDecision struct {
	Block    bool
	Notes    []string
	Failures []error // why a branch could not be checked
}

// PrePush stops commits that would be stranded on the branch of a pull request
// that has ended.
func PrePush(ctx context.Context, settings Settings, event PushEvent) (d PushDecision, _ error) {
	pushes, err := event.read()
	if err != nil || len(pushes) == 0 {
		return d, err
	}
	finder, err := settings.Open("")
	if err != nil {
		return d, err
	}
	if err := finder.Complete(ctx, pushes, event.Remote, event.URL); err != nil {
		return d, unlessNothingToCheck(err)
	}
	pushes = slices.DeleteFunc(pushes, func(p facts.Push) bool { return p.LongLived })
	if len(pushes) == 0 {
		return d, nil
	}
	branches, err := finder.Branches(ctx, pushes...)
	for _, b := range branches {
		standing, pull := b.Standing()
		if standing == rules.Unsure {
			b.Err = facts.ErrDoubtful
		}
		switch name := b.Push.Name; {
		case b.Err != nil:
			if !slices.ContainsFunc(d.Failures, func(err error) bool { return err.Error() == b.Err.Error() }) {
				d.Failures = append(d.Failures, b.Err)
			}
			d.Notes = append(d.Notes, name+" was not checked, and is let through")
		case standing == rules.Carries && pull.HasHead(b.Push.Tip):
			d.Notes = append(d.Notes, fmt.Sprintf("%s is just the head of %s. New commits on it would not land", name, pull.Ending()))
		case standing == rules.Carries:
			d.Block = true
			d.Notes = append(d.Notes, fmt.Sprintf("%s is the branch of %s. These commits will not land through it", name, pull.Ending()))
		case standing == rules.Reused:
			d.Notes = append(d.Notes, fmt.Sprintf("the name %s was used by %s. These commits need a pull request of their own", name, pull.Ending()))
		}
	}
	return d, unlessNothingToCheck(err)
}

// HowToGoOn is told to a pusher who was stopped.
const HowToGoOn = `The push was stopped. To go on, do one of these:
  - Move the new commits to a new branch, and open a new pull request.
  - If the branch outlives its pull requests: git config --add stillopen.longLived NAME
  - To push all the same: git push --no-verify
`

// read returns the commits that are pushed to branches. Under the pre-commit
// framework it fills in Remote and URL.
func (e *PushEvent) read() (pushes []facts.Push, _ error) {
	add := func(from, tip, to string) {
		deletion := tip != "" && strings.Trim(tip, "0") == ""
		if name, ok := strings.CutPrefix(to, "refs/heads/"); ok && !deletion {
			pushes = append(pushes, facts.Push{Destination: git.Destination{Name: name}, Tip: tip, From: from})
		}
	}
	given := false
	if e.URL != "" {
		lines := bufio.NewScanner(e.Refs)
		for lines.Scan() {
			// LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID. The first is as it was typed, spaces and all.
			f := strings.Split(strings.TrimSpace(lines.Text()), " ")
			if n := len(f); n >= 4 && strings.Trim(f[n-3], "0123456789abcdef") == "" {
				add("", f[n-3], f[n-2])
				given = true
			} else if n > 1 || f[0] != "" {
				return nil, fmt.Errorf("%s is not a line of git's; the hook needs git's standard input", text.Quote(lines.Text()))
			}
		}
		if err := lines.Err(); err != nil {
			return nil, err
		}
	}
	if to := e.Getenv("PRE_COMMIT_REMOTE_BRANCH"); !given && to != "" {
		e.Remote = e.Getenv("PRE_COMMIT_REMOTE_NAME")
		e.URL = e.Getenv("PRE_COMMIT_REMOTE_URL")
		add(e.Getenv("PRE_COMMIT_LOCAL_BRANCH"), e.Getenv("PRE_COMMIT_TO_REF"), to)
	}
	if e.URL == "" {
		return nil, errors.New(`the hook needs git's two arguments: run it as stillopen hook pre-push "$@"`)
	}
	return pushes, nil
}
