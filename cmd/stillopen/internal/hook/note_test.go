package hook_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"stillopen/github/githubtest"
)

// breakCache puts a file where the cache folder should be.
func (a *worker) breakCache() {
	if err := errors.Join(os.RemoveAll(a.Store.Dir), os.WriteFile(a.Store.Dir, nil, 0o600)); err != nil {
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
	a.expect("", tool("ls"))
	a.expectRequests(0)
	a.expect("user: .*#16133 is called open", stop("#16133 is open.").with("stop_hook_active", true))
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
		"user: .*#16129":                          stop(message).with("stop_hook_active", true),
	} {
		a := newAgent(t)
		a.end(16133, "MERGED", time.Minute)
		a.before = a.breakCache
		a.expect(want, e)
	}
}

func TestANoteThatCannotBeReadIsStartedAfresh(t *testing.T) {
	for _, content := range []string{"", "{", "\x00\xff", `{"pulls":[null]}`, `{"pulls":[{"ref":{"Number":7},"watched":true}]}`} {
		a := newAgent(t)
		for _, path := range a.age(0) {
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		a.expect("", stop("See #16133."))
		a.end(16133, "MERGED", time.Minute)
		a.expectOnly("brief: .*#16133 merged", prompt("Go on."))
	}
}

func TestHooksThatRunAtOnceLoseNothingAndTellAThingOnce(t *testing.T) {
	a := newAgent(t)
	numbers := []int{16133, 16140, 16141}
	atOnce := func(eventFor func(number int) event) string {
		var all sync.WaitGroup
		var arrived sync.WaitGroup // so that each has read the note before any writes to it
		arrived.Add(len(numbers))
		a.before = func() {
			arrived.Done()
			arrived.Wait()
		}
		replies := make([]string, len(numbers))
		for i, number := range numbers {
			all.Go(func() { replies[i] = a.send(eventFor(number)) })
		}
		all.Wait()
		return strings.Join(replies, "")
	}
	atOnce(func(number int) event { return stop(fmt.Sprintf("I opened #%d.", number)) })
	for _, number := range numbers {
		a.end(number, "MERGED", -time.Hour)
	}
	told := atOnce(func(int) event { return prompt("Go on.") })
	for _, number := range numbers {
		if strings.Count(told, fmt.Sprint("#", number)) != 1 {
			t.Errorf("#%d in %s", number, told)
		}
	}
}

func TestASubagentUsesUpNothingOfItsParents(t *testing.T) {
	a := newAgent(t)
	a.expect("", stop("See #16133."))
	a.end(16133, "MERGED", time.Minute)
	a.requests.Store(0)
	for _, e := range []event{start("startup"), prompt("Look at #16133."), tool("git push")} {
		a.expect("", e.with("agent_id", "helper"))
	}
	a.expectRequests(0)
	a.expect("block", stop("#16133 is open.").with("hook_event_name", "SubagentStop"))
	a.expect("brief: .*#16133 merged", prompt("Go on."))
}

// age makes all the notes so many days old, and returns their paths.
func (a *worker) age(days int) []string {
	notes, _ := filepath.Glob(filepath.Join(a.Store.Dir, "sessions", "*"))
	for _, path := range notes {
		if err := os.Chtimes(path, time.Time{}, a.Store.Now.AddDate(0, 0, -days)); err != nil {
			a.Fatal(err)
		}
	}
	return notes
}

func TestABeginningInTheFutureCountsAsNow(t *testing.T) {
	a := newAgent(t)
	a.Store.Now = a.Store.Now.Add(-day)
	a.expect("", stop("Done."))
	a.end(16133, "MERGED", time.Minute)
	a.Store.Now = a.Store.Now.Add(time.Hour)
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
	a.Store.Now = a.Store.Now.Add(time.Hour)
	a.expect("", stop("#1, #2, #3, #4, #5, #6, #7, #8, #9, #10, #11"))
	want := "UserPromptSubmit briefed the agent [acme/board#16134] ; Stop sent the agent back [acme/board#16129] ; Stop told the user [acme/board#16140] ; " +
		"Stop could not check [acme/board#9] not-found; agent could not check [] input; Stop could not check [#1 #2 #3 #4 #5 #6 #7 #8 #9 #10] unauthorized"
	if got := journal(a.Store.Dir); got != strings.NewReplacer("[#", "[acme/board#", " #", " acme/board#").Replace(want) {
		t.Error(got)
	}
	if _, lastRun := a.Store.Journal(); !lastRun.Equal(a.Store.Now) {
		t.Error(lastRun)
	}
}

func TestTheJournalStaysSmall(t *testing.T) {
	a := newAgent(t)
	path, line := filepath.Join(a.Store.Dir, "journal.jsonl"), `{"event":"Stop","action":"told the user"}`+"\n"
	if err := os.WriteFile(path, []byte(strings.Repeat(line, 30_000)), 0o600); err != nil {
		t.Fatal(err)
	}
	a.expect("block", stop("#16129 is open."))
	if content, _ := os.ReadFile(path); len(content) > 1<<19 || !strings.HasPrefix(string(content), line+line) || !strings.Contains(string(content), "#16129") {
		t.Errorf("%d bytes: %.100s", len(content), content)
	}
}
