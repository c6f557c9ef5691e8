package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stillopen/github/githubtest"
)

// A desk is a home folder that is also a clone of acme/board, and a GitHub.
type desk struct {
	*testing.B
	dir, github string
}

// newDesk starts on a branch. If that is fix, its pull request is open.
func newDesk(b *testing.B, branch string, away time.Duration) desk {
	fake := githubtest.New()
	fake.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "OPEN", HeadRefName: "fix"})
	github := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(away)
		fake.ServeHTTP(w, r)
	}))
	b.Cleanup(github.Close)
	d := desk{b, b.TempDir(), github.URL}
	d.run("", "git", "init", "--quiet", "--initial-branch", branch)
	d.run("", "git", "remote", "add", "origin", "https://github.com/acme/board")
	d.run("", "git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--quiet", "--allow-empty", "-m", "Begin")
	return d
}

// run returns the milliseconds from a program's start to its exit. A hook that
// gives up also exits 0, and quickly, so the program must print nothing, and
// leave nothing in the journal.
func (d desk) run(input, program string, args ...string) float64 {
	cmd := exec.CommandContext(d.Context(), program, args...)
	cmd.Dir = d.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + d.dir, "XDG_CACHE_HOME=" + d.dir, "GH_TOKEN=bench-token", "GITHUB_GRAPHQL_URL=" + d.github}
	cmd.Stdin = strings.NewReader(input)
	began := time.Now()
	out, err := cmd.CombinedOutput()
	took := time.Since(began)
	if journal, _ := os.ReadFile(filepath.Join(d.dir, "stillopen", "journal.jsonl")); err != nil || len(out)+len(journal) > 0 {
		d.Fatalf("%s: %v: %s%s", program, err, out, journal)
	}
	return took.Seconds() * 1000
}

func event(name, text string) string {
	return fmt.Sprintf(`{"hook_event_name":%q,"session_id":"s","prompt":%q,"last_assistant_message":%[2]q}`, name, text)
}

// BenchmarkHookStart compares the hook with an empty Go program. GitHub answers at once.
func BenchmarkHookStart(b *testing.B) {
	dir := b.TempDir()
	source, empty := filepath.Join(dir, "empty.go"), filepath.Join(dir, "empty.exe")
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", empty, source).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for _, branch := range []string{"main", "fix"} {
		b.Run("on "+branch, func(b *testing.B) {
			d, s, stop := newDesk(b, branch, 0), samples{}, event("Stop", "All tests pass.")
			for b.Loop() {
				floor, took := d.run(stop, empty), d.run(stop, binary(b), "hook", "agent")
				s.add("empty-ms", floor)
				s.add("hook-ms", took)
				s.add("×empty", took/floor)
			}
			s.report(b)
		})
	}
}

// BenchmarkHookRoundTrips has a branch and two repositories to look up, with GitHub 300 ms away.
func BenchmarkHookRoundTrips(b *testing.B) {
	for _, name := range []string{"Stop", "UserPromptSubmit"} {
		b.Run(name, func(b *testing.B) {
			d, s := newDesk(b, "fix", 300*time.Millisecond), samples{}
			for b.Loop() {
				s.add("round-trips", d.run(event(name, "#16133 and #16140 are open. See acme/empty#1."), binary(b), "hook", "agent")/300)
			}
			s.report(b)
		})
	}
}
