package rules

import (
	"fmt"
	"slices"
	"strings"
)

// A Rescue is what is known of how to bring a branch's late commits to its base.
type Rescue struct {
	// Contained is set if the pull request that the branch carries holds all of
	// the branch. If instead the branch holds all of it, Late counts the branch's
	// own commits that it lacks. Otherwise nothing is known.
	Contained bool
	Late      int

	Remote  string // the name or URL to fetch the base from; "" unless the base is long-lived
	NewName string // which no branch has
}

// LeftBehind returns the commits that were made or pushed too late for the
// merged pull request that the branch carries, oldest first.
func (b Branch) LeftBehind() []string {
	if pull, has := b.Pull(); !has || pull.State != Merged {
		return nil
	}
	var ids []string
	for _, c := range slices.Backward(b.Own.Commits[:b.Late]) {
		if !c.Merge && !c.Shared {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// WayOut says what to do with new commits on a branch that carries an ended
// pull request. Lines that start with spaces and "git" are a command for a shell.
func (b Branch) WayOut() string {
	_, pull := b.Standing()
	var commits []string
	for _, id := range b.LeftBehind() {
		commits = append(commits, fmt.Sprintf("%.12s", id))
	}
	list := strings.Join(commits, " ")
	switch {
	case pull.State == Closed:
		return "Reopen the pull request if it is still wanted, or else open a new one."
	case list == "":
		return "Start a new branch from the updated base, cherry-pick any commits that the pull request lacks, and open a new pull request."
	case b.Remote == "" || !IsPlain(pull.Base):
		return "These commits are left behind: " + list + ". Cherry-pick them onto a new branch from the updated branch that they should land in, and open a new pull request."
	}
	// After a squash, a branch from the old tip conflicts with its own merged work, and
	// so does a rebase. refs/heads/ is there because a tag may have the base's name. Without
	// its flag, cherry-pick would stop at a commit that is empty, or that the base has already.
	return "To move the commits that are left behind to a new branch, commit or stash any changes, and run:\n" +
		"  git fetch " + b.Remote + " refs/heads/" + pull.Base + " &&\n" +
		"  git switch --no-track -c " + b.NewName + " FETCH_HEAD &&\n" +
		"  git cherry-pick --keep-redundant-commits " + list + "\n" +
		"Then open a new pull request."
}

// IsPlain reports whether a name can go to a shell or to an agent as it is.
func IsPlain(name string) bool {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._/-"
	return name != "" && len(name) <= 100 && name[0] != '-' && strings.Trim(name, allowed) == ""
}
