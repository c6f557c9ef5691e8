package hook

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// A PushEvent is what git gives its pre-push hook.
type PushEvent struct {
	Remote, URL string
	Refs        io.Reader // a line for each ref that is pushed

	// Getenv is for the pre-commit framework, which reads git's input itself,
	// and passes one ref on in variables.
	Getenv func(string) string

	Bad error // why the hook's command line could not be read
}

// A PushDecision says whether a push may go on, and what the pusher is told.
type PushDecision struct {
	Stopped  []schema.Ref // the pull requests that it must not go on for
	Failures []error      // why a branch could not be checked
	Notes    []string     // each of one line or several

	unchecked error // the first reason for which a branch was not checked
}

// bypasses are told last to a pusher who was stopped.
const bypasses = `the push was stopped. Only a person should decide on one of these instead:
  - If the branch outlives its pull requests: git config --add stillopen.longLived NAME
  - To push all the same: git push --no-verify`

// PrePush stops commits that would be stranded on the branch of a pull request
// that has ended.
func (h Hook) PrePush(ctx context.Context, event PushEvent) PushDecision {
	began := time.Now()
	d, err := within(ctx, h.Timeout, func(ctx context.Context) (PushDecision, error) { return h.decide(ctx, event) })
	if err != nil {
		d = PushDecision{Failures: []error{err}, Notes: []string{"the push was not checked, and is let through."}, unchecked: err}
	}
	briefly(ctx, h.Timeout-time.Since(began), func() { h.recordPush(d) })
	return d
}

func (h Hook) decide(ctx context.Context, event PushEvent) (d PushDecision, _ error) {
	if event.Bad != nil {
		return d, event.Bad
	}
	pushes, err := event.read()
	if err != nil {
		return d, fault{"input", err}
	}
	if len(pushes) == 0 {
		return d, nil
	}
	finder, err := h.Settings.Open(ctx, "")
	if err != nil {
		return d, err
	}
	branches, err := finder.Pushed(ctx, pushes, event.Remote, event.URL)
	if err != nil {
		return d, unlessNothingToCheck(err)
	}

	var failed, late []string
	for _, b := range branches {
		name := b.Push.Name
		standing, pull := b.Standing()
		if standing == rules.Unsure {
			d.unchecked = cmp.Or(d.unchecked, b.Err)
		}
		switch {
		case b.OutOfTime && len(branches) > 1:
			late = append(late, name)
		case standing == rules.Unsure:
			failed = append(failed, name)
			d.fail(b.Err)
		case standing == rules.Carries && b.Contained:
			d.notef("%s holds only commits of %s. New commits on it would not land.", name, pull.Ending())
		case standing == rules.Carries:
			d.Stopped = append(d.Stopped, pull.Ref)
			d.notef("%s is the branch of %s. These commits will not land through it.\n%s", name, pull.Ending(), b.WayOut())
		case standing == rules.Reused:
			d.notef("the name %s was used by %s. These commits need a pull request of their own.", name, pull.Ending())
		}
	}
	if failed != nil {
		d.notef("%s.", letThrough(failed))
	}
	if late != nil {
		d.notef("time ran out (--timeout), so %s.", letThrough(late))
	}
	if d.Stopped != nil {
		d.notef(bypasses)
	}
	return d, nil
}

func (d *PushDecision) notef(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// fail keeps each failure once, however many branches it befell.
func (d *PushDecision) fail(err error) {
	if !slices.ContainsFunc(d.Failures, func(earlier error) bool { return earlier.Error() == err.Error() }) {
		d.Failures = append(d.Failures, err)
	}
}

func letThrough(names []string) string {
	if len(names) == 1 {
		return names[0] + " was not checked, and is let through"
	}
	return fmt.Sprintf("%s and %d more were not checked, and are let through", names[0], len(names)-1)
}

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
