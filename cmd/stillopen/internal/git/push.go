package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// ErrElsewhere is wrapped by the error for a push that does not go to the host.
var ErrElsewhere = errors.New("the destination is not a repository")

// A Destination is where a branch goes.
type Destination struct {
	Repo schema.Repo
	Name string

	// Pull, if not zero, is the pull request of Repo that the branch was checked out from.
	Pull int
}

// Destination returns where git would push a local branch. It reads the
// configuration, because @{push} fails once the remote branch is pruned.
func (c *Clone) Destination(ctx context.Context, branch string) (d Destination, err error) {
	tracked, merge := c.setting("branch."+branch+".remote"), c.setting("branch."+branch+".merge")
	if tracked == "." { // it was started from another local branch
		tracked = ""
	}
	name := cmp.Or(c.setting("branch."+branch+".pushremote"), c.setting("remote.pushdefault"), tracked, c.defaultRemote())
	r := c.remoteOrURL(name)
	addresses := r.push

	d.Name = branch
	if number, ok := pullOf(merge); ok && tracked != "" {
		d.Pull = number
		addresses = []address{c.remoteOrURL(tracked).fetch}
	} else if mapped, ok := mapRef(c.config["remote."+name+".push"], branch); ok {
		d.Name = mapped
	} else if upstream, ok := strings.CutPrefix(merge, "refs/heads/"); ok && name == tracked &&
		slices.Contains([]string{"upstream", "tracking"}, c.setting("push.default")) {
		d.Name = upstream
	}
	d.Repo, err = c.firstRepo(ctx, addresses)
	if err != nil && !strings.Contains(name, ":") { // a URL may hold a password
		err = fmt.Errorf("git would push %s to the remote %s: %w", text.Quote(branch), text.Quote(name), err)
	}
	return d, err
}

// PushedTo returns the repository of a push, given the two arguments of git's
// pre-push hook: the remote as it was typed, and its URL after insteadOf.
func (c *Clone) PushedTo(ctx context.Context, remoteName, url string) (schema.Repo, error) {
	a := address{used: url, written: remoteName}
	if r := c.remote(remoteName); r != nil {
		if i := slices.IndexFunc(r.push, func(a address) bool { return a.used == url }); i >= 0 {
			a = r.push[i]
		}
	}
	return c.firstRepo(ctx, []address{a})
}

func (c *Clone) firstRepo(ctx context.Context, addresses []address) (schema.Repo, error) {
	for _, a := range addresses {
		if repo, err := c.locate(ctx, a); err != nil || !repo.IsZero() {
			return repo, err
		}
	}
	return schema.Repo{}, fmt.Errorf("%w on %s", ErrElsewhere, c.host)
}

func (c *Clone) defaultRemote() string {
	if len(c.remotes) == 1 {
		return c.remotes[0].name
	}
	return "origin"
}

// remoteOrURL allows for gh pr checkout, which writes a URL as a branch's remote.
func (c *Clone) remoteOrURL(name string) *remote {
	a := address{used: name, written: name}
	return cmp.Or(c.remote(name), &remote{fetch: a, push: []address{a}})
}

// pullOf reads refs/pull/N/head.
func pullOf(ref string) (int, bool) {
	digits, isPull := between(ref, "refs/pull/", "/head")
	number, ok := schema.ParseNumber(digits)
	return number, isPull && ok
}

// mapRef returns the branch that the first fitting refspec pushes branch to.
func mapRef(refspecs []string, branch string) (string, bool) {
	for _, refspec := range refspecs {
		from, to, renames := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		if from == "HEAD" { // whichever branch is checked out
			from = branch
		}
		prefix, suffix, wild := strings.Cut(strings.TrimPrefix(from, "refs/heads/"), "*")
		middle, fits := between(branch, prefix, suffix)
		if renames && to != "" && fits && (wild || middle == "") {
			return strings.TrimPrefix(strings.Replace(to, "*", middle, 1), "refs/heads/"), true
		}
	}
	return "", false
}
