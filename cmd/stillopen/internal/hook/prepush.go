package hook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/schema"
)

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
	briefly(ctx, h.Timeout-time.Since(began), func() { d.record(h.Store) })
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
		name := phrase.Branch(b.Push.Name) // gh pr checkout takes it from GitHub
		relation, pull := b.Relation()
		if relation == landing.Unsure {
			d.unchecked = cmp.Or(d.unchecked, b.Err)
		}
		switch {
		case b.OutOfTime && len(branches) > 1:
			late = append(late, name)
		case relation == landing.Unsure:
			failed = append(failed, name)
			d.fail(b.Err)
		case relation == landing.Carries && b.Contained:
			d.notef("%s holds only commits of %s. New commits on it would not land.", name, phrase.Ending(pull))
		case relation == landing.Carries:
			d.Stopped = append(d.Stopped, pull.Ref)
			d.notef("%s is the branch of %s. These commits will not land through it.\n%s", name, phrase.Ending(pull), b.Pull.Late.WayOut(pull))
		case relation == landing.Reused:
			d.notef("the name %s was used by %s. These commits need a pull request of their own.", name, phrase.Ending(pull))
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

// record puts the decision in the journal.
func (d *PushDecision) record(store session.Store) {
	if d.Stopped != nil {
		store.Record(session.Entry{Event: "pre-push", Action: session.Stopped}, d.Stopped)
	}
	if d.unchecked != nil {
		store.Record(session.Entry{Event: "pre-push", Action: session.Failed, Failure: kindOf(d.unchecked)}, nil)
	}
}
