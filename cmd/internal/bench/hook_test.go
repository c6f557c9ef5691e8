package bench

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stillopen/github/githubtest"
)

// An event is the fields of a hook's event, as JSON, without its session.
type event string

func prompt(text string) event {
	return event(fmt.Sprintf(`"hook_event_name":"UserPromptSubmit","prompt":%q`, text))
}

func stop(text string) event {
	return event(fmt.Sprintf(`"hook_event_name":"Stop","last_assistant_message":%q`, text))
}

// afterTool is the event of a shell command that has printed 4 KB.
func afterTool(command string) event {
	result := strings.Repeat("ok  \texample.com/shop/internal/cart\t0.012s\n", 100)
	call := fmt.Sprintf(`{"tool_name":"Bash","tool_input":{"command":%q},"tool_response":%q}`, command, result)
	return event(`"hook_event_name":"PostToolBatch","tool_calls":[` + call + `]`)
}

func (e event) in(session string) string { return fmt.Sprintf(`{"session_id":%q,%s}`, session, e) }

// hook runs the agent's hook. One that gives up also exits 0, and quickly, so
// its journal must hold no failure.
func (d *desk) hook(session string, e event) run {
	r := d.run(e.in(session), binary(d.b), "hook", "agent")
	journal, _ := os.ReadFile(filepath.Join(d.home, "stillopen", "journal.jsonl")) // there is none until something happens
	if r.status != 0 || strings.Contains(string(journal), `"failure"`) {
		d.b.Fatalf("the hook failed: %s%s", r.output, journal)
	}
	return r
}

// switchToFeature puts the clone on a branch whose pull request is #1.
func (d *desk) switchToFeature() {
	d.git("", "switch", "--quiet", "--create", "fix")
	head := d.commit("refs/remotes/origin/fix")
	d.github.Put(repo, githubtest.PullRequest{Number: 1, State: "OPEN", HeadRefName: "fix", HeadRefOid: head, Checks: "SUCCESS"})
}

// watchingSession begins a session that watches the branch's pull request and
// three more, of which one is in another repository.
func (d *desk) watchingSession() string {
	d.github.Put(repo, githubtest.PullRequest{Number: 2, State: "OPEN"}, githubtest.PullRequest{Number: 3, State: "OPEN"})
	session := rand.Text()
	if r := d.hook(session, stop("I opened "+repo+"#2, "+repo+"#3 and acme/board#16133.")); r.requests == 0 {
		d.b.Fatal("the hook looked nothing up")
	}
	return session
}

// idleHook has the hook take turns with an empty Go program, at the events that
// come most often. It must neither ask nor say anything.
func idleHook(b *testing.B, t *table) {
	const runsInRound, mostTimes = 67, 5
	empty := buildEmpty(b)
	for _, c := range []struct {
		name    string
		event   event
		feature bool
	}{
		{"A prompt on main", prompt("Make the tests pass."), false},
		{"A stop on main", stop("All tests pass."), false},
		{"After a tool on a branch, no look due", afterTool("go test ./..."), true},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := newDesk(b)
			if c.feature {
				d.switchToFeature()
			}
			var took, cpu comparison
			for b.Loop() {
				session := "idle"
				if c.feature {
					session = d.watchingSession() // so the next look is a minute away
				}
				for range runsInRound {
					floor := d.run(c.event.in(session), empty)
					r := d.hook(session, c.event)
					if r.output != "" || r.requests > 0 {
						b.Fatalf("the hook was not idle: %+v", r)
					}
					took.add(r.ms, floor.ms)
					cpu.add(r.cpuMS, floor.cpuMS)
				}
			}
			samples{"CPU-ms": cpu.ours, "CPU-×empty": cpu.ratios}.report(b)
			t.section("An idle hook, from start to exit", "Empty program", "%.1f ms").addRatio(c.name, took, mostTimes)
		})
	}
}

// buildEmpty returns the path of a Go program that does nothing.
func buildEmpty(b *testing.B) string {
	dir := b.TempDir()
	source, program := filepath.Join(dir, "empty.go"), filepath.Join(dir, "empty.exe")
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, source).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return program
}

// briefing times the hook on a feature branch, with GitHub far away. One of the
// watched pull requests has just merged, and the hook must say so.
func briefing(b *testing.B, t *table) {
	const runsInRound, roundTrip, mostTrips = 5, 300 * time.Millisecond, 1.2
	for _, c := range []struct {
		name  string
		event event
	}{
		{"A briefing at a prompt", prompt("Go on.")},
		{"A briefing after a tool", afterTool("git push")},
		{"A send-back at a stop", stop(repo + "#2 and acme/board#16133 are open.")},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := newDesk(b)
			d.switchToFeature()
			var took comparison
			more := samples{}
			for b.Loop() {
				for range runsInRound {
					d.delay.Store(0)
					session := d.watchingSession()
					d.github.Put(repo, githubtest.PullRequest{Number: 2, State: "MERGED"})
					d.delay.Store(int64(roundTrip))
					r := d.hook(session, c.event)
					if !strings.Contains(r.output, repo+"#2") {
						b.Fatalf("the hook did not tell of the merge: %+v", r)
					}
					took.add(r.ms, milliseconds(roundTrip))
					more.add("CPU-ms", r.cpuMS)
					more.add("requests", r.requests)
				}
			}
			more.report(b)
			t.section("A hook with news, on a branch", "One round trip", "%.0f ms").addRatio(c.name, took, mostTrips)
		})
	}
}
