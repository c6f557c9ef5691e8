package facts_test

import (
	"strings"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github/githubtest"
)

func TestWhetherABranchCarriesItsEndedPullRequest(t *testing.T) {
	// The pull request went from fix into wip, and was created after all these commits were authored.
	var h gittest.History
	main := h.Add(1, 1)
	wip := h.Add(2, 2, main)
	first := h.Add(3, 3, wip)
	head := h.Add(4, 4, first)
	amended := h.Add(4, 5, wip)
	sibling := h.Add(6, 6, first)
	unrelated := h.Add(7, 7, wip)
	const withBase, withBackup, withoutHead = "base", "backup", "no head"

	for _, tc := range []struct {
		tip   *gittest.Commit
		clone string
		want  landing.Relation
	}{
		{head, withBackup, landing.Carries},
		{amended, "", landing.Carries},
		{amended, withBase + withBackup, landing.Carries},
		{sibling, withBase, landing.Carries},
		{unrelated, withBase, landing.Reused},
		{unrelated, "", landing.Reused}, // it shares a commit with the head, but that is the base's
		{unrelated, withBase + withoutHead, landing.Carries},
		{unrelated, withoutHead, landing.Reused},
		{unrelated, withBase + withoutHead + withBackup, landing.Reused},
	} {
		c := gittest.New(t)
		c.Configure("remote.origin.url=" + shopURL)
		refs := map[string]*gittest.Commit{trunk: main, localFix: tc.tip}
		if strings.Contains(tc.clone, withBase) {
			refs["refs/remotes/origin/wip"] = wip
		}
		if strings.Contains(tc.clone, withBackup) {
			refs[again] = tc.tip
		}
		c.Write(h, refs)
		pull := githubtest.PullRequest{Number: 12, State: "MERGED", HeadRefName: "fix", BaseRefName: "wip", HeadRefOid: head.ID, CreatedAt: time.Unix(9, 0)}
		if strings.Contains(tc.clone, withoutHead) {
			pull.HeadRefOid = strings.Repeat("f", 40)
		}
		shop, finder := newShop(t, "1 other>main")
		shop.Put("acme/shop", pull)
		finder.Dir = c.Dir
		finder.Command = quiet{}

		push, err := finder.LocalPush(t.Context(), "fix")
		if err != nil {
			t.Fatal(err)
		}
		b, err := finder.Branch(t.Context(), push, facts.Question{})
		if got, _ := b.Relation(); got != tc.want || err != nil {
			t.Errorf("a tip made at %d, with %q: %d, %v", tc.tip.Committed, tc.clone, got, err)
		}
	}
}
