package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

// byNumber has 1 open, 2 closed, 3 not found and 4 unreadable. Any other merged
// at that many seconds into 1970. The repository "down" fails.
type byNumber struct{ asked atomic.Int32 }

func (s *byNumber) Ask(_ context.Context, req schema.Request, _ string) (github.Answer, error) {
	s.asked.Add(int32(len(req.BelievedOpen)))
	if req.Repo.Name == "down" {
		return github.Answer{}, &schema.Error{Code: schema.GitHubUnavailable}
	}
	var b schema.Belief
	for _, n := range req.BelievedOpen {
		switch at := time.Unix(int64(n), 0).UTC().Format(time.RFC3339); n {
		case 1:
			b.StillOpen = append(b.StillOpen, n)
		case 2:
			b.Falsified = append(b.Falsified, schema.Falsified{Number: n, State: "CLOSED"})
		case 3:
			b.Unverifiable = append(b.Unverifiable, schema.Unverifiable{Number: n, Reason: schema.NotFound})
		case 4:
			b.Unverifiable = append(b.Unverifiable, schema.Unverifiable{Number: n, Reason: schema.Unresolved})
		default:
			b.Falsified = append(b.Falsified, schema.Falsified{Number: n, State: "MERGED", MergedAt: &at})
		}
	}
	return github.Answer{Result: &schema.Result{Belief: &b}}, nil
}

// A command has a/b as its default repository, unless finding that fails.
type command struct{ noDefault error }

func (c command) NamedRepo() (schema.Repo, error) {
	return schema.Repo{Owner: "a", Name: "b"}, c.noDefault
}
func (command) Note(string) {}

// scanned scans texts as the files 0, 1 and so on. It returns all that is
// printed, in short, and then the exit status.
func scanned(t *testing.T, source github.Asker, home command, rule verify.Scan, texts ...string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	rule.Claims |= claims.SetOf(claims.Open)
	var c scanCmd
	for i, text := range texts {
		c.Files = append(c.Files, strconv.Itoa(i))
		if err := os.WriteFile(c.Files[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	err := c.scan(t.Context(), System{Stdout: &out, Stderr: &out}, &facts.Finder{Source: github.ToolOnly(source), Host: "github.com", Timeout: time.Minute, Command: home}, rule)
	short := regexp.MustCompile(`stillopen: | at 1970[^,\n]*|, which the text does not say|github-unavailable: \n|, since the limit.*`).ReplaceAllString(out.String(), "")
	return strings.ReplaceAll(short, "\n", "; ") + fmt.Sprint(cmp.Or[error](err, exitOK))
}

func TestScan(t *testing.T) {
	for _, tc := range []struct {
		text  string
		asked int32
		want  string
	}{
		{"#1 and #2 are open.", 2, "0:1: a/b#2 is called open, but closed; exit status 1"},
		{"See #1, #2, PR 3, #9, #10 and #11.", 6, "0:1: a/b#11 merged; exit status 1"},
		{"See #4.", 1, "a/b#4 could not be checked: unresolved; exit status 3"},
		{"#3 is open.\n\nPR 3 is open.\n\n#4 is open.", 2,
			"0:3: a/b#3 is called open, and could not be checked: not-found; 0:5: a/b#4 is called open, and could not be checked: unresolved; exit status 3"},
		{"See #11. A/B#11 is open. So is #11.\n\nSee #11.", 1, "0:1: a/b#11 is called open, but merged; 0:3: a/b#11 merged; exit status 1"},

		{"#11 is open.\n\nA/B#11 has merged.", 0, "exit status 0"},
		{"A/B#11 is open.\n\n#11 has merged.", 0, "exit status 0"},
		{"#11 was closed.\n\nSee #11.\n\nI reopened #11.", 1, "0:5: a/b#11 is called open, but merged; exit status 1"},
		{"a/b#11 is open.\n\na/c#11 has merged.", 1, "0:1: a/b#11 is called open, but merged; exit status 1"},

		{"#5 is open.\n\nSee a/c#5.", 1, "exit status 0"},
		{"#5 is open.\n\nSee a/b#5 and a/c#5.", 2, "exit status 0"},
		{"a/down#1 is open. See b/down#1. #5 is open.", 3, "a/down was not checked; b/down was not checked; 0:1: a/b#5 is called open, but merged; exit status 1"},
	} {
		source := new(byNumber)
		if got := scanned(t, source, command{}, verify.Scan{MergedAfter: time.Unix(10, 0)}, tc.text); got != tc.want || source.asked.Load() != tc.asked {
			t.Errorf("%q: %d asked, and %s", tc.text, source.asked.Load(), got)
		}
	}
}

func TestAnEndingCountsInItsOwnTextAlone(t *testing.T) {
	got := scanned(t, new(byNumber), command{}, verify.Scan{}, "#5 is open.", "#5 has merged.", "#5 is open.")
	if got != "0:1: a/b#5 is called open, but merged; 2:1: a/b#5 is called open, but merged; exit status 1" {
		t.Error(got)
	}
}

func TestScanSeeksTheDefaultOnlyWhenItIsNeeded(t *testing.T) {
	for text, want := range map[string]string{
		"#5 has merged. a/b#6 is open.": "0:1: a/b#6 is called open, but merged; exit status 1",
		"See #5. a/b#6 is open.":        "passing over #5 and any other bare number; git broke; 0:1: a/b#6 is called open, but merged; exit status 1",
		"See #5. #6 is open.":           "passing over #5 and any other bare number; git broke; exit status 0",
	} {
		if got := scanned(t, new(byNumber), command{errors.New("git broke")}, verify.Scan{MergedAfter: time.Unix(10, 0)}, text); got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestClaimsComeFirstWhenThereAreTooMany(t *testing.T) {
	const refused = "too much is claimed: the limit is 1000 pull requests in 50 repositories; scan a part at a time"
	lines := func(format string, count int) string {
		var b strings.Builder
		for n := range count {
			fmt.Fprintf(&b, format+"\n", 100+n)
		}
		return b.String()
	}
	for _, tc := range []struct {
		text  string
		asked int32
		want  string
	}{
		{lines("See #%d.", 1000) + "#5 is open.", 1000, "some mentions were not looked up; 0:1001: a/b#5 is called open, but merged; exit status 1"},
		{lines("See #%d.", 1000) + "#100 is open.", 1000, "0:1001: a/b#100 is called open, but merged; exit status 1"},
		{lines("See a/r%d#1.", 50) + "#5 is open.", 50, "some mentions were not looked up; 0:51: a/b#5 is called open, but merged; exit status 1"},
		{lines("#%d is open.", 1001), 0, refused},
		{lines("a/r%d#1 is open.", 51), 0, refused},
	} {
		source := new(byNumber)
		if got := scanned(t, source, command{}, verify.Scan{MergedAfter: time.Unix(9999, 0)}, tc.text); got != tc.want || source.asked.Load() != tc.asked {
			t.Errorf("%.30q: %d asked, and %.200s", tc.text, source.asked.Load(), got)
		}
	}
}
