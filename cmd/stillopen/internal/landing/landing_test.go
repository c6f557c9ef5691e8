package landing_test

import (
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github"
)

// The table for a dead base is tested in package facts, with the requests that it takes.

func TestLongLivedNames(t *testing.T) {
	names := landing.Names{Heads: []string{"live"}, Globs: []string{"qa/*", "["}}
	for want, list := range map[bool]string{
		true: "main master trunk develop dev next staging stable production gh-pages release/1/x release/notes live qa/a/b " +
			"v2 v2.x 1.4 1.4.2 2.x release-2 release-v1.4 stable/2026.1 support-1.x maint/v3 branch-3.5",
		false: "fix mains release my/release/1 a/live qa v x 1234 1. .4 x.1 v2-fix 1.x/fix feature/v2 fix/1234 " +
			"renovate/lodash-4.x release-notes release-v stable- branches-1",
	} {
		for name := range strings.FieldsSeq(list) {
			if names.LongLived(name) != want {
				t.Errorf("%s: want %t", name, want)
			}
		}
	}
}

func TestABranchThatMayHaveHiddenPullRequestsIsNotLongLivedForHavingNone(t *testing.T) {
	for _, pulls := range []github.BranchPulls{{BaseOf: 10, Doubtful: true}, {BaseOf: 10, CutOff: true}} {
		if (landing.Branch{BranchPulls: pulls}).LongLived() {
			t.Errorf("%+v", pulls)
		}
	}
}

func TestTheWayOut(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*landing.Late, *github.Pull)
		want   string
	}{
		"a rescue": {
			func(*landing.Late, *github.Pull) {},
			"origin refs/heads/main &&\n  git switch --no-track -c fix-2 FETCH_HEAD &&\n  git cherry-pick --keep-redundant-commits early late\n",
		},
		"it was closed":           {func(_ *landing.Late, p *github.Pull) { p.State = github.Closed }, "Reopen"},
		"the commits are unknown": {func(l *landing.Late, _ *github.Pull) { l.Commits = nil }, "Start a new branch"},
		"the base may be dead":    {func(l *landing.Late, _ *github.Pull) { l.Remote = "" }, "left behind: early late."},
		"a name for a shell":      {func(_ *landing.Late, p *github.Pull) { p.Base = "a;b.x" }, "left behind: early late."},
		"a name like a flag":      {func(_ *landing.Late, p *github.Pull) { p.Base = "-a.x" }, "left behind: early late."},
		"a long name":             {func(_ *landing.Late, p *github.Pull) { p.Base = strings.Repeat("a", 101) }, "left behind: early late."},
	} {
		late := landing.Late{Commits: []string{"early", "late"}, Remote: "origin", NewName: "fix-2"}
		pull := github.Pull{State: github.Merged, Base: "main"}
		tc.change(&late, &pull)
		if got := late.WayOut(pull); !strings.Contains(got, tc.want) || strings.Contains(got, "  git ") != (name == "a rescue") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestLateCommitsOutweighTheBaseAndADoubtOutweighsAnAllClear(t *testing.T) {
	for _, tc := range []struct {
		late        landing.Late
		place, want landing.Where
	}{
		{landing.Late{}, landing.Arrived, landing.Arrived},
		{landing.Late{Commits: []string{"late"}}, landing.Unknown, landing.Stranded},
		{landing.Late{Doubt: "why"}, landing.Arrived, landing.Unknown},
		{landing.Late{Doubt: "why"}, landing.OnItsWay, landing.Unknown},
		{landing.Late{Doubt: "why"}, landing.Stranded, landing.Stranded},
	} {
		if got, _ := tc.late.Outcome(landing.Place{Where: tc.place, Path: make([]github.Pull, 1)}, strings.Clone); got != tc.want {
			t.Errorf("%+v: %s", tc, got)
		}
	}
}
