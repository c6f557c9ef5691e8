//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"stillopen/cassettes"
	"stillopen/cmd/internal/launch"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

// A process is the real command, serving.
type process struct {
	*exec.Cmd
	stderr     io.Closer
	log        *bufio.Scanner
	URL        string
	MetricsURL string `json:"metrics_url"`
}

func startServe(t *testing.T, github http.Handler, args ...string) *process {
	t.Helper()
	upstream := httptest.NewServer(github)
	t.Cleanup(upstream.Close)
	args = append([]string{"serve", "--listen", "127.0.0.1:0", "--repo", "acme/board", "--graphql-url", upstream.URL}, args...)
	p := &process{Cmd: exec.CommandContext(t.Context(), "stillopen", args...)}
	p.Env = []string{"GH_TOKEN=ghp_serverSecret", "GORACE=atexit_sleep_ms=0"}
	stderr, err := p.StderrPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() }) // the test's context has ended it
	p.stderr, p.log = stderr, bufio.NewScanner(stderr)
	must(t, json.Unmarshal(p.await(t, `"serving"`), p))
	return p
}

// await returns the next log line that has text in it.
func (p *process) await(t *testing.T, text string) []byte {
	t.Helper()
	for p.log.Scan() {
		if strings.Contains(p.log.Text(), text) {
			return p.log.Bytes()
		}
	}
	t.Fatalf("the log ended without %s", text)
	return nil
}

// call returns the reply, or why there was none.
func (p *process) call(t *testing.T, key string, req schema.Request) string {
	t.Helper()
	var reply bytes.Buffer
	c, err := launch.NewCall(req, "2026-07-28")
	if err == nil {
		c.Header.Set("Authorization", "Bearer "+key)
		err = c.Send(t.Context(), http.DefaultClient, p.URL, &reply)
	}
	if err != nil {
		return err.Error()
	}
	return reply.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const answered = `"structuredContent"`

func TestSIGHUPRotatesAndRevokesKeys(t *testing.T) {
	const oldKey, newKey = "old-key-0123456789", "new-key-0123456789"
	keys := filepath.Join(t.TempDir(), "keys")
	must(t, os.WriteFile(keys, []byte("alpha "+oldKey), 0o600))
	p := startServe(t, githubtest.New(), "--auth", "key", "--key-file", keys)
	if got := p.call(t, oldKey, schema.Request{Repo: schema.Repo{Owner: "acme", Name: "empty"}}); !strings.Contains(got, "repository-not-allowed") {
		t.Errorf("a repository that is not listed: %s", got)
	}
	for _, step := range []struct{ file, logs, newKeyGets string }{
		{"alpha " + newKey, "keys reloaded", answered},
		{"broken\n", "the old keys stay", answered},
		{"", "every key is revoked", "HTTP 401"},
	} {
		must(t, os.WriteFile(keys, []byte(step.file), 0o600))
		must(t, p.Process.Signal(syscall.SIGHUP))
		p.await(t, step.logs)
		old, fresh := p.call(t, oldKey, schema.Request{}), p.call(t, newKey, schema.Request{})
		if !strings.HasPrefix(old, "HTTP 401") || !strings.Contains(fresh, step.newKeyGets) {
			t.Errorf("after %q: %s and %s", step.file, old, fresh)
		}
	}
}

func TestSIGTERMLetsACallFinish(t *testing.T) {
	fake, arrived, release := githubtest.New(), make(chan struct{}), make(chan struct{})
	p := startServe(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-release
		fake.ServeHTTP(w, r)
	}))
	reply := make(chan string)
	go func() { reply <- p.call(t, "", schema.Request{}) }()
	<-arrived
	must(t, p.Process.Signal(syscall.SIGTERM))
	p.await(t, "draining")
	close(release)
	if got := <-reply; !strings.Contains(got, answered) {
		t.Error(got)
	}
	must(t, p.Wait())
}

func TestAClosedLogCostsOnlyItsLines(t *testing.T) {
	p := startServe(t, githubtest.New(), "--metrics-listen", "127.0.0.1:0")
	must(t, p.stderr.Close())
	for range 3 {
		if got := p.call(t, "", schema.Request{}); !strings.Contains(got, answered) {
			t.Fatal(got)
		}
	}
	// A line is written after its call has returned, so the count can lag.
	for metrics, end := "", time.Now().Add(10*time.Second); !strings.Contains(metrics, "\nstillopen_log_lines_dropped_total 3\n"); {
		if time.Now().After(end) {
			t.Fatal(metrics)
		}
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, p.MetricsURL, nil)
		must(t, err)
		resp, err := http.DefaultClient.Do(req)
		must(t, err)
		body, err := io.ReadAll(resp.Body)
		must(t, errors.Join(err, resp.Body.Close()))
		metrics = string(body)
	}
	http.DefaultClient.CloseIdleConnections() // or the drain would wait for them
	must(t, p.Process.Signal(syscall.SIGTERM))
	must(t, p.Wait())
}

func TestSIGKILLLosesNoAnsweredCall(t *testing.T) {
	path := filepath.Join(t.TempDir(), "calls.yaml")
	p := startServe(t, githubtest.New(), "--record", path)
	request := func(n int) schema.Request {
		return schema.Request{Repo: schema.Repo{Owner: "acme", Name: "board"}, State: schema.Open, Limit: 1, BelievedOpen: []int{n}}
	}
	done := make(chan int, 80)
	var callers sync.WaitGroup
	for caller := range 8 {
		callers.Go(func() {
			for n := 10*caller + 1; n <= 10*caller+10 && strings.Contains(p.call(t, "", request(n)), answered); n++ {
				done <- n
			}
		})
	}
	go func() { callers.Wait(); close(done) }()
	var numbers []int
	for n := range done {
		if numbers = append(numbers, n); len(numbers) == 20 {
			must(t, p.Process.Kill())
		}
	}
	player, err := cassettes.Replay(path)
	must(t, err)
	for _, n := range numbers {
		_, err := player.Ask(t.Context(), request(n), "")
		must(t, err)
	}
	if len(numbers) < 20 {
		t.Errorf("%d calls were answered", len(numbers))
	}
}
