package bench

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stillopen/github/githubtest"
)

const repo = "acme/shop"

// A desk is a clone of repo, a home folder and a fake GitHub.
type desk struct {
	b     *testing.B
	clone string
	home  string

	github   *githubtest.GitHub
	url      string
	delay    atomic.Int64 // of each of GitHub's answers, as a time.Duration
	requests atomic.Int64
}

// newDesk returns a desk whose clone is on main, and has one commit.
func newDesk(b *testing.B) *desk {
	if _, err := exec.LookPath("git"); err != nil {
		b.Skip(err)
	}
	d := &desk{b: b, clone: b.TempDir(), home: b.TempDir(), github: githubtest.New()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.requests.Add(1)
		time.Sleep(time.Duration(d.delay.Load()))
		d.github.ServeHTTP(w, r)
	}))
	b.Cleanup(server.Close)
	d.url = server.URL

	d.git("", "init", "--quiet", "--initial-branch", "main")
	d.git("", "remote", "add", "origin", "https://github.com/"+repo)
	d.commit("refs/remotes/origin/main")
	return d
}

// commit makes a commit, points a ref at it as a push would, and returns its id.
func (d *desk) commit(ref string) string {
	d.git("", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--quiet", "--allow-empty", "-m", ref)
	d.git("", "update-ref", ref, "HEAD")
	return d.git("", "rev-parse", "HEAD")
}

func (d *desk) git(input string, args ...string) string {
	r := d.run(input, "git", args...)
	if r.status != 0 {
		d.b.Fatalf("git %s: %s", args, r.output)
	}
	return strings.TrimSpace(r.output)
}

// A run is what a program did from its start to its exit.
type run struct {
	output    string // standard error too
	status    int
	ms, cpuMS float64
	requests  float64 // to GitHub
}

// run runs a program in the clone, with none of this machine's settings.
func (d *desk) run(input, program string, args ...string) run {
	cmd := exec.CommandContext(d.b.Context(), program, args...)
	cmd.Dir = d.clone
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + d.home, "XDG_CACHE_HOME=" + d.home, "GH_TOKEN=bench-token", "GITHUB_GRAPHQL_URL=" + d.url}
	cmd.Stdin = strings.NewReader(input)
	d.requests.Store(0)
	began := time.Now()
	output, err := cmd.CombinedOutput()
	took := time.Since(began)
	ended := cmd.ProcessState
	if ended == nil {
		d.b.Fatal(err)
	}
	return run{
		output:   string(output),
		status:   ended.ExitCode(),
		ms:       milliseconds(took),
		cpuMS:    milliseconds(ended.UserTime() + ended.SystemTime()),
		requests: float64(d.requests.Load()),
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
