package rules_test

import (
	"strings"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/rules"
)

func TestAnOldCommitProvesNothingWithoutACopyOfTheBase(t *testing.T) {
	b := rules.Branch{
		Pulls: []rules.Fact{{State: rules.Merged, Base: "v2", Created: time.Unix(2, 0)}},
		Own:   git.Own{Commits: []git.Commit{{ID: "old", Authored: time.Unix(1, 0)}}},
	}
	for base, want := range map[string]rules.Standing{"v2": rules.Carries, "main": rules.Reused} {
		b.Own.Bases = []string{base}
		if got, _ := b.Standing(); got != want {
			t.Errorf("with a copy of %s: %v", base, got)
		}
	}
}

func TestAnOldCommitOfAnotherBranchProvesNothing(t *testing.T) {
	b := rules.Branch{
		Pulls: []rules.Fact{{State: rules.Merged, Base: "main", Head: "1234567", Created: time.Unix(2, 0)}},
		Own:   git.Own{Bases: []string{"main"}},
	}
	for id, want := range map[string]rules.Standing{"1234567890": rules.Carries, "another": rules.Reused} {
		b.Own.Commits = []git.Commit{{ID: id, Authored: time.Unix(1, 0), Shared: true}}
		if got, _ := b.Standing(); got != want {
			t.Errorf("%s: %v", id, got)
		}
	}
}

func TestLongLivedNames(t *testing.T) {
	names := rules.Names{Heads: []string{"live"}, Globs: []string{"qa/*", "v[0-9]", "["}}
	for want, list := range map[bool]string{
		true:  "main master trunk develop dev next staging stable production gh-pages release/1/x release-2 1.x a/1.x live qa/a/b v2",
		false: "fix mains release my/release/1 a/live qa v22 1.x/fix",
	} {
		for name := range strings.FieldsSeq(list) {
			if names.LongLived(name) != want {
				t.Errorf("%s: want %t", name, want)
			}
		}
	}
}

func TestTheWayOut(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*rules.Branch)
		want   string
	}{
		"a rescue":                {func(*rules.Branch) {}, "origin refs/heads/main &&\n  git switch --no-track -c fix-2 FETCH_HEAD &&\n  git cherry-pick --keep-redundant-commits early late\n"},
		"it was closed":           {func(b *rules.Branch) { b.Pulls[0].State = rules.Closed }, "Reopen"},
		"the commits are unknown": {func(b *rules.Branch) { b.Late = 0 }, "Start a new branch"},
		"the base may be dead":    {func(b *rules.Branch) { b.Remote = "" }, "left behind: early late."},
		"a name for a shell":      {func(b *rules.Branch) { b.Pulls[0].Base = "a;b.x" }, "left behind: early late."},
		"a name like a flag":      {func(b *rules.Branch) { b.Pulls[0].Base = "-a.x" }, "left behind: early late."},
		"a long name":             {func(b *rules.Branch) { b.Pulls[0].Base = strings.Repeat("a", 101) }, "left behind: early late."},
	} {
		b := rules.Branch{
			Pulls:  []rules.Fact{{State: rules.Merged, Base: "main", Head: "1234567"}},
			Own:    git.Own{Commits: []git.Commit{{ID: "late"}, {ID: "merge", Merge: true}, {ID: "early"}, {ID: "elsewhere", Shared: true}, {ID: "1234567"}}},
			Rescue: rules.Rescue{Late: 4, Remote: "origin", NewName: "fix-2"},
		}
		tc.change(&b)
		if got := b.WayOut(); !strings.Contains(got, tc.want) || strings.Contains(got, "  git ") != (name == "a rescue") {
			t.Errorf("%s: %s", name, got)
		}
	}
}
