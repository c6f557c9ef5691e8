package rules_test

import (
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
