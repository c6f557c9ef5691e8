package git_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/git/gittest"
)

func branchesOf(t *testing.T, c *gittest.Clone, config ...string) *git.Branches {
	t.Helper()
	branches, err := open(t, c, config...).Branches(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return branches
}

func ownOf(t *testing.T, c *gittest.Clone, tip *gittest.Commit) (ids, bases []string) {
	t.Helper()
	own, err := branchesOf(t, c).Own(t.Context(), tip.ID, func(name string) bool { return name == "main" })
	if err != nil {
		t.Fatal(err)
	}
	for _, commit := range own.Commits {
		ids = append(ids, commit.ID)
	}
	return ids, own.Bases
}

func firstParents(c *gittest.Commit) []string {
	if len(c.Parents) == 0 {
		return []string{c.ID}
	}
	return append([]string{c.ID}, firstParents(c.Parents[0])...)
}

func TestOwnCommitsInAnyHistoryWithAnyClocks(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1") // a constant; -rapid.seed tries another
	}
	c := gittest.New(t)
	rapid.Check(t, func(r *rapid.T) {
		var h gittest.History
		pick := func() *gittest.Commit { return h[len(h)-1-rapid.IntRange(0, len(h)-1).Draw(r, "back")] }
		h.Add(1, 1)
		for range rapid.IntRange(1, 30).Draw(r, "commits") {
			h.Add(1, rapid.Int64Range(1, 9).Draw(r, "clock"), []*gittest.Commit{pick(), pick()}[:rapid.IntRange(1, 2).Draw(r, "parents")]...)
		}
		tip, local, remote := pick(), pick(), pick()
		c.Write(h, map[string]*gittest.Commit{"refs/heads/main": local, "refs/remotes/origin/main": remote})

		onBase := slices.Concat(firstParents(local), firstParents(remote))
		want := slices.DeleteFunc(firstParents(tip), func(id string) bool { return slices.Contains(onBase, id) })
		if got, bases := ownOf(t, c, tip); !slices.Equal(got, want) || len(bases) == 0 {
			r.Fatalf("bases %v\n%s", bases, cmp.Diff(want, got))
		}
	})
}

// A script can make any number of commits in one second, and git then lists
// the branch's line long before the base's reaches it.
func TestOwnCommitsUnderALongBaseOfOneSecond(t *testing.T) {
	var h gittest.History
	start := h.Add(1, 1, h.Add(1, 1))
	tip, main := h.Add(1, 1, start), start
	for range 2000 {
		main = h.Add(1, 1, main)
	}
	c := gittest.New(t)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": main})
	if got, _ := ownOf(t, c, tip); !slices.Equal(got, []string{tip.ID}) {
		t.Errorf("got %v", got)
	}
}

func TestAShallowCloneKnowsNoBase(t *testing.T) {
	var h gittest.History
	start := h.Add(2, 2, h.Add(1, 1))
	tip, main := h.Add(3, 3, start), h.Add(4, 4, start)
	c := gittest.New(t)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": main})
	if err := os.WriteFile(filepath.Join(c.Dir, ".git", "shallow"), []byte(main.ID+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, bases := ownOf(t, c, tip); len(got) != 3 || bases != nil {
		t.Errorf("got %v on %v", got, bases)
	}
	// An old copy that the branch does meet says nothing of the commits after it.
	c.Write(h, map[string]*gittest.Commit{"refs/remotes/fork/main": h[0]})
	if got, bases := ownOf(t, c, tip); len(got) != 2 || bases != nil {
		t.Errorf("with an old copy, got %v on %v", got, bases)
	}
}

func TestHeadsAndFreeNames(t *testing.T) {
	var h gittest.History
	c := gittest.New(t)
	root := h.Add(1, 1)
	c.Write(h, map[string]*gittest.Commit{"refs/remotes/a/b/trunk": root, "refs/heads/Fix-2": root, "refs/remotes/a/fix-3/x": root, "refs/heads/fix-40": root})
	c.Git("", "symbolic-ref", "refs/remotes/a/b/HEAD", "refs/remotes/a/b/trunk")
	branches := branchesOf(t, c, "remote.a.url="+fork, "remote.a/b.url="+board)
	if !slices.Equal(branches.Heads, []string{"trunk"}) || branches.FreeName("fix") != "fix-4" {
		t.Error(branches.Heads, branches.FreeName("fix"))
	}
	branches.All = append(branches.All, git.Branch{Name: "amy"})
	if name := branches.FreeName("amy/new/fix"); name != "amy-new-fix-2" {
		t.Error("the branch amy is in the way of the folder:", name)
	}
}
