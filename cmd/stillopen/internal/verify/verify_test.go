package verify_test

import (
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
)

// read returns an open pull request that is fine, but for some marks.
func read(t *testing.T, marks string) verify.Read {
	t.Helper()
	r := verify.Read{Unpushed: github.No, Pull: github.Pull{State: github.Open, Head: "one"}}
	s := &r.Standing
	*s = github.Standing{Draft: github.No, Conflicts: github.No, Review: github.ReviewApproved, Approved: github.Yes, Checks: github.Passing}
	for mark := range strings.FieldsSeq(marks) {
		switch part, value, _ := strings.Cut(mark, "="); part {
		case "state":
			r.State = github.State(value)
		case "head":
			r.Head = value
		case "unpushed":
			r.Unpushed = github.YesNo(value)
		case "draft":
			s.Draft = github.YesNo(value)
		case "conflicts":
			s.Conflicts = github.YesNo(value)
		case "review":
			s.Review = github.Review(value)
		case "approved":
			s.Approved = github.YesNo(value)
		case "checks":
			s.Checks = github.Checks(value)
		default:
			t.Fatal(mark)
		}
	}
	return r
}

func TestWhatEachClaimIsWorth(t *testing.T) {
	// Each is the marks of one read, or of two with a comma between them.
	for claim, verdicts := range map[claims.Predicate]map[verify.Verdict][]string{
		claims.Open: {
			verify.Holds:     {"", "draft=yes"},
			verify.Unchecked: {"state="},
			verify.Refuted:   {"state=MERGED", "state=CLOSED"},
		},
		claims.Merged: {
			verify.Holds:     {"state=MERGED", ", state=MERGED"},
			verify.Unchecked: {"", "state=", ", state="},
			verify.Refuted:   {",", "state=CLOSED"},
		},
		claims.Green: {
			verify.Moot:      {"state=MERGED checks=failing"},
			verify.Holds:     {"", "conflicts=yes"},
			verify.Unchecked: {"checks="},
			verify.Doubted:   {"checks=unconfirmed", "checks=superseded", "checks=pending", "checks=none"},
			verify.Refuted:   {"checks=failing"},
		},
		claims.Approved: {
			verify.Holds:     {"", "approved=", "review=required", "review=none approved=no"},
			verify.Unchecked: {"review= approved=no", "review=required approved=", "review=changes-requested approved="},
			verify.Doubted:   {"review=changes-requested"},
			verify.Refuted:   {"review=required approved=no", "review=changes-requested approved=no"},
		},
		claims.NoConflicts: {
			verify.Holds:     {"", "conflicts=yes,"},
			verify.Unchecked: {"conflicts=", "conflicts=yes", "conflicts=yes, conflicts=", "conflicts=yes, conflicts=yes head=two"},
			verify.Refuted:   {"conflicts=yes, conflicts=yes"},
		},
		claims.Ready: {
			verify.Holds:     {"", "review=required approved=no", "checks=pending", "checks=none"},
			verify.Unchecked: {"conflicts=yes", "conflicts=", "draft=", "review=", "checks=", "checks=superseded"},
			verify.Doubted:   {"checks=failing", "checks=unconfirmed"},
			verify.Refuted:   {"draft=yes checks=", "review=changes-requested", "conflicts=yes, conflicts=yes"},
		},
		claims.Pushed: {
			verify.Holds:     {"", "unpushed=yes,"},
			verify.Unchecked: {"unpushed=", "unpushed=yes", "unpushed=yes, unpushed="},
			verify.Refuted:   {"unpushed=yes, unpushed=yes"},
		},
	} {
		for want, cases := range verdicts {
			for _, marks := range cases {
				reads := verify.Reads{}
				for one := range strings.SplitSeq(marks, ",") {
					reads = verify.Reads{Earlier: reads.Read, Read: read(t, one)}
				}
				if got := verify.Judge(claim, reads); got.Verdict != want {
					t.Errorf("%s with %q: %+v, want verdict %d", claim, marks, got, want)
				}
			}
		}
	}
}

func TestASecondReadIsOnlyForWhatMayLag(t *testing.T) {
	for _, tc := range []struct {
		claim claims.Predicate
		marks string
		want  bool
	}{
		{claims.Merged, "", true},
		{claims.Merged, "state=CLOSED", false},
		{claims.NoConflicts, "conflicts=yes", true},
		{claims.NoConflicts, "conflicts=", false},
		{claims.Ready, "conflicts=yes checks=failing", true},
		{claims.Ready, "conflicts=yes draft=yes", false},
		{claims.Pushed, "unpushed=yes", true},
		{claims.Green, "checks=failing conflicts=yes unpushed=yes", false},
	} {
		if verify.MayLag(claims.SetOf(tc.claim), read(t, tc.marks)) != tc.want {
			t.Errorf("%+v", tc)
		}
	}
}

func TestUnpushedCommitsDateWhatIsSaidOfChecksAndConflictsAlone(t *testing.T) {
	r := read(t, "unpushed=yes checks=failing review=changes-requested approved=no")
	for sentence, want := range map[string]bool{
		verify.Judge(claims.Green, verify.Reads{Read: r}).Sentence(r.Pull):    true,
		verify.Judge(claims.Approved, verify.Reads{Read: r}).Sentence(r.Pull): false,
		verify.Conflicts.Sentence(r):                                          true,
		verify.ChangesRequested.Sentence(r):                                   false,
		verify.FailingChecks.Sentence(read(t, "unpushed=")):                   false,
	} {
		if strings.Contains(sentence, "older code") != want {
			t.Error(sentence)
		}
	}
}
