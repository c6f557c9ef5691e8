package git

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
)

// ErrNoBranch means that HEAD is on no branch that has a commit.
var ErrNoBranch = errors.New("HEAD is detached, or its branch has no commit yet; switch to a branch, or name what to check")

// Branches are a clone's local and remote branches at one moment. They are safe
// for concurrent use.
type Branches struct {
	*Clone
	All   []Branch
	Heads []string // the names that the remotes' HEADs point to
}

// A Branch is a local branch, or the clone's copy of a remote's.
type Branch struct {
	Remote  string // "" for a local one
	Name    string // without the remote's
	Tip     string
	Current bool
}

// Branches lists the branches.
func (c *Clone) Branches(ctx context.Context) (*Branches, error) {
	const format = "--format=%(HEAD)\t%(objectname)\t%(refname)\t%(symref)"
	list, err := c.git(ctx, "for-each-ref", format, "refs/heads", "refs/remotes")
	if err != nil {
		return nil, err
	}
	b := &Branches{Clone: c}
	for line := range strings.Lines(list) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(fields) != 4 {
			return nil, fmt.Errorf("git for-each-ref printed %s", text.Quote(line))
		}
		mark, tip, ref, target := fields[0], fields[1], fields[2], fields[3]
		remote, name := c.splitRef(ref)
		if remote != "" && name == "HEAD" && target != "" {
			_, name = c.splitRef(target)
			b.Heads = append(b.Heads, name)
			continue
		}
		b.All = append(b.All, Branch{Remote: remote, Name: name, Tip: tip, Current: mark == "*"})
	}
	return b, nil
}

func (c *Clone) splitRef(ref string) (remote, name string) {
	if name, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return "", name
	}
	ref = strings.TrimPrefix(ref, "refs/remotes/")
	for _, r := range slices.Backward(c.remotes) { // a remote's name may hold a slash, and extend another's
		if name, ok := strings.CutPrefix(ref, r.name+"/"); ok {
			return r.name, name
		}
	}
	remote, name, _ = strings.Cut(ref, "/")
	return remote, name
}

// Tips returns the last commits of the branches that fit.
func (b *Branches) Tips(fits func(Branch) bool) []string {
	var tips []string
	for _, branch := range b.All {
		if fits(branch) {
			tips = append(tips, branch.Tip)
		}
	}
	return tips
}

// Local returns the local branch of that name, or for HEAD the current one.
func (b *Branches) Local(name string) (Branch, error) {
	i := slices.IndexFunc(b.All, func(branch Branch) bool {
		return branch.Remote == "" && (branch.Name == name || name == "HEAD" && branch.Current)
	})
	switch {
	case i >= 0:
		return b.All[i], nil
	case name == "HEAD":
		return Branch{}, ErrNoBranch
	default:
		return Branch{}, fmt.Errorf("there is no local branch %s; `git branch` lists them", text.Quote(name))
	}
}

// FreeName returns a name such as fix-2, which no branch has here or on a remote.
//
// A branch is a file. Some systems ignore its case, and fix-2 cannot be both a file and a folder.
func (b *Branches) FreeName(stem string) string {
	isAtOrIn := func(name, folder string) bool {
		return strings.HasPrefix(strings.ToLower(name)+"/", strings.ToLower(folder)+"/")
	}
	if slices.ContainsFunc(b.All, func(other Branch) bool { return isAtOrIn(path.Dir(stem), other.Name) }) {
		stem = strings.ReplaceAll(stem, "/", "-")
	}
	for n := 2; ; n++ {
		name := fmt.Sprint(stem, "-", n)
		if !slices.ContainsFunc(b.All, func(other Branch) bool { return isAtOrIn(other.Name, name) }) {
			return name
		}
	}
}
