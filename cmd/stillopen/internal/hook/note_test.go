package hook_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/hook"
	"stillopen/github/githubtest"
)

// breakCache puts a file where the cache folder should be.
func (a *agent) breakCache() {
	if err := errors.Join(os.RemoveAll(a.Cache), os.WriteFile(a.Cache, nil, 0o600)); err != nil {
		a.Error(err)
	}
}

func TestWithoutANoteOnlyClaimsAreChecked(t *testing.T) {
	a := newAgent(t)
	a.end(16133, "MERGED", time.Minute)
	a.Put("acme/board", githubtest.PullRequest{Number: 9, State: "MERGED", HeadRefName: "fix", HeadRefOid: a.commit()})
	a.commit()
	a.expect("", stop("The work is in #16133.").with("session_id", ""))
	a.breakCache()
	a.expect("", stop("The work is in #16133."))
	a.expect("", prompt("Go on."))
	a.expect("", stop("#16133 is open.").with("stop_hook_active", true))
	a.expectRequests(0)
	a.expectOnly("block: .*#16133 is called open", stop("#16133 is open."))
	a.expect("user: .*#16133 is called open", event{"hook_event_name": "AfterAgent", "prompt_response": "#16133 is open."})
	a.expect("brief: .*current branch", start("resume"))
}

// What could not be noted would be said again at every turn.
func TestANoteThatIsLostMeanwhileCountsAsNone(t *testing.T) {
	const message = "The work is in #16133.\n\n#16129 is open."
	for want, e := range map[string]event{
		"block: [^#]*#16129 is called open[^#]*$": stop(message),
		"user: [^#]*#16129 is called open[^#]*$":  {"hook_event_name": "AfterAgent", "prompt_response": message},
		"":                                        stop(message).with("stop_hook_active", true),
	} {
		a := newAgent(t)
		a.end(16133, "MERGED", time.Minute)
		a.before = a.breakCache
		a.expect(want, e)
	}
}

func TestNotesOfEveryReleaseStillOpen(t *testing.T) {
	for _, format := range []string{"notes-e6e30b7", "notes-json"} {
		a := newAgent(t)
		a.Now = time.Date(2026, 12, 26, 12, 0, 0, 0, time.UTC) // a day after the note was begun
		sessions := filepath.Join(a.Cache, "sessions")
		if err := errors.Join(os.RemoveAll(sessions), os.CopyFS(sessions, os.DirFS("testdata/"+format))); err != nil {
			t.Fatal(err)
		}
		a.age(0)
		a.end(16129, "MERGED", -time.Hour)
		a.end(16133, "MERGED", -time.Hour)
		a.expectOnly("block: .*#16133 merged at", stop("The work is in #16129 and #16133."))
	}
}

// age makes all the notes so many days old, and returns their paths.
func (a *agent) age(days int) []string {
	notes, _ := filepath.Glob(filepath.Join(a.Cache, "sessions", "*"))
	for _, path := range notes {
		if err := os.Chtimes(path, time.Time{}, a.Now.AddDate(0, 0, -days)); err != nil {
			a.Fatal(err)
		}
	}
	return notes
}

func TestABeginningInTheFutureCountsAsNow(t *testing.T) {
	a := newAgent(t)
	a.Now = a.Now.Add(-day)
	a.expect("", stop("Done."))
	a.end(16133, "MERGED", time.Minute)
	a.Now = a.Now.Add(time.Hour)
	a.expect("block", stop("See #16133."))
}

func TestANoteHoldsNoTextAndGoesAfter30Days(t *testing.T) {
	a := newAgent(t)
	a.expect("block", stop("My secret plan: #16129 is open.").with("session_id", "../../secret"))
	for _, days := range []int{29, 31} {
		notes := a.age(days)
		a.expect("", start("startup").with("session_id", strings.Repeat("x", days)))
		for _, path := range notes {
			if content, err := os.ReadFile(path); errors.Is(err, os.ErrNotExist) != (days > 30) || strings.Contains(path+string(content), "secret") {
				t.Errorf("after %d days: %s, %v", days, content, err)
			}
		}
		if len(notes) < 2 {
			t.Error(notes)
		}
	}
}

func TestTheJournalSaysWhatTheHookDid(t *testing.T) {
	a := newAgent(t)
	a.end(16140, "MERGED", -day)
	a.expect("", stop("See #16133."))
	a.expect("brief", prompt("See #16134."))
	a.expect("block", stop("My secret plan: #16129 is open."))
	a.expect("user", stop("See #16140."))
	a.expect("user", stop("PR 9 is open."))
	a.expect("user", event{"hook_event_name": 7})
	a.token = githubtest.Revoked
	a.Now = a.Now.Add(time.Hour)
	a.expect("", stop("#1, #2, #3, #4, #5, #6, #7, #8, #9, #10, #11"))
	want := "UserPromptSubmit briefed the agent [acme/board#16134] ; Stop sent the agent back [acme/board#16129] ; Stop told the user [acme/board#16140] ; " +
		"Stop could not check [acme/board#9] not-found; agent could not check [] input; Stop could not check [#1 #2 #3 #4 #5 #6 #7 #8 #9 #10] unauthorized"
	if got := journal(a.Cache); got != strings.NewReplacer("[#", "[acme/board#", " #", " acme/board#").Replace(want) {
		t.Error(got)
	}
	if _, lastRun := hook.ReadJournal(a.Cache); !lastRun.Equal(a.Now) {
		t.Error(lastRun)
	}
}

func TestTheJournalStaysSmall(t *testing.T) {
	a := newAgent(t)
	path, line := filepath.Join(a.Cache, "journal.jsonl"), `{"event":"Stop","action":"told the user"}`+"\n"
	if err := os.WriteFile(path, []byte(strings.Repeat(line, 30_000)), 0o600); err != nil {
		t.Fatal(err)
	}
	a.expect("block", stop("#16129 is open."))
	if content, _ := os.ReadFile(path); len(content) > 1<<19 || !strings.HasPrefix(string(content), line+line) || !strings.Contains(string(content), "#16129") {
		t.Errorf("%d bytes: %.100s", len(content), content)
	}
}
