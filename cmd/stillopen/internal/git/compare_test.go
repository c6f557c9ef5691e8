package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/git/gittest"
)

func TestNothingInCommonIsNoFailureButABrokenCloneIs(t *testing.T) {
	var h gittest.History
	one, other := h.Add(1, 1), h.Add(2, 2)
	c := gittest.New(t)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": one})
	clone, err := git.Open(t.Context(), c.Dir, "github.com")
	if err != nil {
		t.Fatal(err)
	}
	unfetched := strings.Repeat("f", 40)
	for id, want := range map[string]string{one.ID: one.ID, other.ID: "", unfetched: "", "abc": ""} {
		if got, err := clone.MergeBase(t.Context(), id, one.ID); got != want || err != nil {
			t.Errorf("%s: %q, %v", id, got, err)
		}
	}
	c.Configure("core.repositoryformatversion=1", "extensions.partialClone=origin", "remote.origin.promisor=true", "remote.origin.url="+t.TempDir())
	if got, err := clone.MergeBase(t.Context(), unfetched, one.ID); got != "" || err != nil {
		t.Errorf("in a partial clone: %q, %v", got, err)
	}
	if err := os.Remove(filepath.Join(c.Dir, ".git", "HEAD")); err != nil {
		t.Fatal(err)
	}
	if _, err := clone.MergeBase(t.Context(), one.ID, one.ID); err == nil {
		t.Error("a failure of git passed for an answer")
	}
}
