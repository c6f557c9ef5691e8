package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/git/gittest"
)

func TestAMissingCommitIsNoFailureButABrokenCloneIs(t *testing.T) {
	var h gittest.History
	one := h.Add(1, 1)
	c := gittest.New(t)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": one})
	clone, err := git.Open(t.Context(), c.Dir, "github.com")
	if err != nil {
		t.Fatal(err)
	}
	unfetched := strings.Repeat("f", 40)
	for id, want := range map[string]string{one.ID: one.ID, one.ID[:7]: one.ID, one.ID[:6]: "", unfetched: "", "main": "", "--all": ""} {
		if got, err := clone.Find(t.Context(), id); got != want || err != nil {
			t.Errorf("%s: %q, %v", id, got, err)
		}
	}
	c.Configure("core.repositoryformatversion=1", "extensions.partialClone=origin", "remote.origin.promisor=true", "remote.origin.url="+t.TempDir())
	if got, err := clone.Find(t.Context(), unfetched); got != "" || err != nil {
		t.Errorf("in a partial clone: %q, %v", got, err)
	}
	if err := os.Remove(filepath.Join(c.Dir, ".git", "HEAD")); err != nil {
		t.Fatal(err)
	}
	if _, err := clone.Find(t.Context(), one.ID); err == nil {
		t.Error("a failure of git passed for a missing commit")
	}
	if _, err := clone.Holds(t.Context(), one.ID, one.ID); err == nil {
		t.Error("a failure of git passed for an answer")
	}
}
