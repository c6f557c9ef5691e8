package landing

import (
	"fmt"
	"strings"

	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/github"
)

// Late is what a merged pull request's branch holds that came too late for it.
// The zero Late means that nothing does.
type Late struct {
	Commits []string // that are left behind, each after its parents
	Doubt   string   // why it is not known whether any are, and what would settle it

	// Restarted means that the branch has been moved past the merge, so the
	// commits may as well be new work under an old name.
	Restarted bool

	// For the rescue.
	Remote  string // the name or URL to fetch the base from; "" unless the base is long-lived
	NewName string // which no branch has
}

// Outcome returns where the work of a pull request and of its branch is, taken
// together, and why.
func (l Late) Outcome(place Place, show func(name string) string) (Where, string) {
	why := place.Why(show)
	switch {
	case len(l.Commits) > 0:
		return Stranded, why + ", but its branch has later commits, which did not arrive through it"
	case l.Doubt != "" && place.Where != Stranded && place.Where != Unknown:
		return Unknown, why + ", but its branch may have later commits: " + l.Doubt
	default:
		return place.Where, why
	}
}

// WayOut says what to do with new commits on the branch of an ended pull
// request. Lines that start with spaces and "git" are commands for a shell.
func (l Late) WayOut(p github.Pull) string {
	var commits []string
	for _, id := range l.Commits {
		commits = append(commits, fmt.Sprintf("%.12s", id))
	}
	list := strings.Join(commits, " ")
	switch {
	case p.State == github.Closed:
		return "Reopen the pull request if it is still wanted, or else open a new one."
	case list == "":
		return "Start a new branch from the updated base, cherry-pick any commits that it lacks, and open a new pull request."
	case l.Remote == "" || !phrase.IsPlain(p.Base):
		return "These commits are left behind: " + list + ". " +
			"Cherry-pick them onto a new branch from the updated branch that they should land in, and open a new pull request."
	}
	// After a squash, a branch from the old tip conflicts with its own merged work, and
	// so does a rebase. refs/heads/ is there because a tag may have the base's name. Without
	// its flag, cherry-pick would stop at a commit that is empty, or that the base has already.
	return "To move the commits that are left behind to a new branch, commit or stash any changes, and run:\n" +
		"  git fetch " + l.Remote + " refs/heads/" + p.Base + " &&\n" +
		"  git switch --no-track -c " + l.NewName + " FETCH_HEAD &&\n" +
		"  git cherry-pick --keep-redundant-commits " + list + "\n" +
		"If a pick stops at a conflict, resolve it and run `git cherry-pick --continue`. Then open a new pull request."
}
