package git

import (
	"context"
	"errors"
	"fmt"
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
	all   []Branch
	Heads []string // the names that the remotes' HEADs point to
}

// A Branch is a local branch, or the clone's copy of a remote's.
type Branch struct {
	Name string // without the remote's
	Tip  string

	local, current bool
}

// Branches lists the branches.
func (c *Clone) Branches(ctx context.Context) (*Branches, error) {
	list, err := c.git(ctx, "for-each-ref", "--format=%(HEAD)\t%(objectname)\t%(refname)\t%(symref)", "refs/heads", "refs/remotes")
	b := &Branches{Clone: c}
	for line := range strings.Lines(list) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(fields) != 4 {
			return nil, fmt.Errorf("git for-each-ref printed %s", text.Quote(line))
		}
		mark, tip, ref, target := fields[0], fields[1], fields[2], fields[3]
		name, local := c.branchName(ref)
		if !local && name == "HEAD" && target != "" {
			name, _ = c.branchName(target)
			b.Heads = append(b.Heads, name)
			continue
		}
		b.all = append(b.all, Branch{Name: name, Tip: tip, local: local, current: mark == "*"})
	}
	return b, err
}

func (c *Clone) branchName(ref string) (name string, local bool) {
	if name, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return name, true
	}
	ref = strings.TrimPrefix(ref, "refs/remotes/")
	for _, r := range slices.Backward(c.remotes) { // a remote's name may hold a slash, and extend another's
		if name, ok := strings.CutPrefix(ref, r.name+"/"); ok {
			return name, false
		}
	}
	_, name, _ = strings.Cut(ref, "/")
	return name, false
}

// Local returns the local branch of that name, or for HEAD the current one.
func (b *Branches) Local(name string) (Branch, error) {
	i := slices.IndexFunc(b.all, func(branch Branch) bool {
		return branch.local && (branch.Name == name || name == "HEAD" && branch.current)
	})
	switch {
	case i >= 0:
		return b.all[i], nil
	case name == "HEAD":
		return Branch{}, ErrNoBranch
	default:
		return Branch{}, fmt.Errorf("there is no local branch %s; `git branch` lists them", text.Quote(name))
	}
}

// FreeName returns a name such as fix-2, which no branch has here or on a remote.
func (b *Branches) FreeName(stem string) string {
	for n := 2; ; n++ {
		name := fmt.Sprint(stem, "-", n)
		// A branch is a file: some systems ignore its case, and fix-2/x takes fix-2 too.
		takes := func(other Branch) bool {
			return strings.HasPrefix(strings.ToLower(other.Name)+"/", strings.ToLower(name)+"/")
		}
		if !slices.ContainsFunc(b.all, takes) {
			return name
		}
	}
}
