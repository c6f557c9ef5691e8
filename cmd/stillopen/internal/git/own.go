package git

import (
	"context"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/program"
)

// A Commit is one of a branch's own.
type Commit struct {
	ID       string
	Authored time.Time
}

// Own is what a branch adds to those that it could have started from.
type Own struct {
	Commits []Commit // newest first

	// Bases names the branches that Commits are known not to be on. It lacks
	// those of which the clone has no copy, and is empty if the clone is too
	// shallow to show where the branch left them.
	Bases []string
}

// Own returns the commits on the first-parent line of tip that are not on that
// of any copy of the named bases, or of a long-lived branch.
//
// Plain ancestry would not do: a merge commit makes a branch's commits the
// ancestors of its base, and they are still its own. git 2.36 has
// --exclude-first-parent-only for this, and Ubuntu 22.04 has git 2.34.
func (b *Branches) Own(ctx context.Context, tip string, bases []string) (own Own, err error) {
	w := walk{next: tip, place: map[string]int{}, onBase: map[string]bool{}}
	starts := []string{tip}
	for _, branch := range b.all {
		if slices.Contains(bases, branch.Name) || b.LongLived(branch.Name) {
			own.Bases = append(own.Bases, branch.Name)
			w.onBase[branch.Tip] = true
			starts = append(starts, branch.Tip)
		}
	}

	listing, stop := context.WithCancel(ctx)
	defer stop()
	cmd := program.New(listing, b.dir, "git", "rev-list", "--first-parent", "--format=%H %ct %at %P", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(starts, "\n") + "\n")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return Own{}, cmd.Explain(err)
	}
	early, err := w.read(out)
	if early || err != nil {
		stop()
		_ = cmd.Wait() // it was stopped
	} else {
		err = cmd.Explain(cmd.Wait())
	}
	if err != nil {
		return Own{}, err
	}
	own.Commits = w.line
	if !w.met || w.baseEnded && b.isShallow(ctx) {
		own.Bases = nil
	}
	return own, nil
}

// isShallow reports whether a fetch may have cut the history short.
func (c *Clone) isShallow(ctx context.Context) bool {
	answer, _ := c.git(ctx, "rev-parse", "--is-shallow-repository") // if git fails, it may have
	return answer != "false\n"
}
