package cassettes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"stillopen/github/githubtest"
)

func TestAReplayIsTheLiveAnswer(t *testing.T) {
	path, req := scratch(t), request(3, 16129, 16133, 5)
	recorded := must(must(Record(path, "test", live(githubtest.New()))).Ask(t.Context(), req, ""))
	if diff := cmp.Diff(recorded.Result, must(must(Replay(path)).Ask(t.Context(), req, "")).Result); diff != "" {
		t.Error(diff)
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("mode %v", mode)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 && runtime.GOOS != "windows" {
		t.Errorf("left behind: %v", files)
	}
	if strings.Contains(content(path), testToken) {
		t.Error("the token is in the cassette")
	}
}

func TestOnlyHarmlessHeadersAreWritten(t *testing.T) {
	path, header := scratch(t), http.Header{}
	for _, name := range []string{"Set-Cookie", "X-OAuth-Scopes", "X-GitHub-SSO"} {
		header.Set(name, "secret")
	}
	for _, name := range []string{"Content-Type", "Date", "Retry-After", "X-GitHub-Request-Id", "X-RateLimit-Used"} {
		header.Set(name, "harmless")
	}
	expect(t, must(Record(path, "test", answering(401, "", header))), request(1), "unauthorized")
	if text := content(path); strings.Contains(text, "secret") || strings.Count(text, "harmless") != 5 {
		t.Error(text)
	}
}

func TestACallWithNoAnswerAddsNothing(t *testing.T) {
	path := scratch(t)
	expect(t, must(Record(path, "test", canned{})), request(1), "github-unavailable")
	if _, err := os.Stat(path); err == nil {
		t.Error("a cassette was written")
	}
}

func TestConcurrentRecordersLoseNothing(t *testing.T) {
	path, fake := scratch(t), githubtest.New()
	recorders := []*Recorder{must(Record(path, "test", live(fake))), must(Record(path, "test", live(fake)))}
	var calls sync.WaitGroup
	for n := 1; n <= 30; n++ {
		calls.Go(func() {
			want := fmt.Sprintf("1 rows, %d not-found", n)
			expect(t, recorders[n%2], request(1, n), want)
			expect(t, must(Replay(path)), request(1, n), want) // it is on disk already, in a whole file
		})
	}
	calls.Wait()
	if entries := must(Replay(path)).entries; len(entries) != 30 || entries[29].ID != 29 {
		t.Errorf("%d recordings, or their ids do not count up", len(entries))
	}
}

func TestEarlierContentIsKeptHoweverItIsLaidOut(t *testing.T) {
	const (
		head = "version: 2\nstillopen: 1\n"
		old  = `{call: {repo: acme/board, state: open, limit: 9}, recorded_at: 2026-01-01T00:00:00Z, response: {code: 401}}`
	)
	for name, tc := range map[string]struct {
		text    string
		entries int
	}{
		"frozen, with CRLF and a BOM": {"\uFEFF# KEEP\r\n" + strings.ReplaceAll(content("testdata/format-1.yaml"), "\n", "\r\n"), 5},
		"indented, with no last LF":   {head + "interactions:\n    - " + old + " # KEEP", 1},
		"the list first":              {"---\ninteractions:\n- " + old + "\n" + head + "note: KEEP\n...\n", 1},
		"all on one line":             {"{version: 2, stillopen: 1, interactions: [" + old + "], note: KEEP}", 1},
		"a comment at the end":        {head + "interactions:\n- " + old + "\n\n# KEEP\n", 1},
		"an empty list":               {head + "origin: KEEP\ninteractions: []\n", 0},
		"a null list":                 {head + "origin: KEEP\ninteractions: null\n", 0},
		"a bare key":                  {head + "origin: KEEP\ninteractions:\n", 0},
		"no list":                     {head + "origin: KEEP\n", 0},
	} {
		t.Run(name, func(t *testing.T) {
			path := scratch(t)
			write(t, path, tc.text)
			r := must(Record(path, "test", live(githubtest.New())))
			expect(t, r, request(1, 16129), "1 rows, 16129 MERGED")
			expect(t, r, request(1, 16134), "1 rows, 16134 MERGED")
			if got := len(must(Replay(path)).entries); got != tc.entries+2 || !strings.Contains(content(path), "KEEP") {
				t.Errorf("%d recordings in:\n%s", got, content(path))
			}
			if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
				t.Errorf("mode %v", mode)
			}
		})
	}
}

func TestRecordingIntoAnEmptyFileThroughALink(t *testing.T) {
	target, link := scratch(t), scratch(t)
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if _, err := Record(link, "test", canned{}); err == nil {
		t.Error("a link to nothing was taken")
	}
	write(t, target, "")
	expect(t, must(Record(link, "test", live(githubtest.New()))), request(1), "1 rows")
	expect(t, must(Replay(target)), request(1), "1 rows")
}

func TestWhatIsNotACassetteIsRefusedAndLeftAlone(t *testing.T) {
	frozen := content("testdata/format-1.yaml")
	for name, tc := range map[string]struct{ text, says string }{
		"notes":             {"name: my notes\n", "not a stillopen cassette"},
		"only a comment":    {"# notes\n", "not a stillopen cassette"},
		"a list":            {"- 1\n", "not a stillopen cassette"},
		"binary":            {"\x00\xff", "not a stillopen cassette"},
		"another's go-vcr":  {"version: 2\ninteractions: []\n", "not a stillopen cassette"},
		"two documents":     {frozen + "---\nname: my notes\n", "not a stillopen cassette"},
		"a later format":    {strings.Replace(frozen, "stillopen: 1", "stillopen: 2", 1), "upgrade"},
		"cut between lines": {frozen[:strings.LastIndex(frozen, "    code:")], "incomplete"},
		"a wrong type":      {strings.Replace(frozen, "limit: 2", "limit: two", 1), "damaged"},
		"a bad merge":       {"<<<<<<< HEAD\n" + frozen + "=======\n" + frozen + ">>>>>>> other\n", "line 1: this is one of git's conflict markers"},
		"half mended":       {"version: 2\r\n=======\r\n" + frozen, "line 2: this is one of git's conflict markers"},
		"over 32 MiB":       {frozen + strings.Repeat("\n", maxSize), "32 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			path := scratch(t)
			write(t, path, tc.text)
			_, recordErr := Record(path, "test", canned{})
			_, replayErr := Replay(path)
			for _, err := range []error{recordErr, replayErr} {
				if got := fmt.Sprint(err); !strings.Contains(got, tc.says) || !strings.Contains(got, path) {
					t.Errorf("got %s, want the path and %q", got, tc.says)
				}
			}
			if content(path) != tc.text {
				t.Error("the file was changed")
			}
		})
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "no", "folder")} {
		if _, err := Record(path, "test", canned{}); err == nil {
			t.Errorf("%s was taken", path)
		}
	}
}

func TestACallThatCannotBeRecordedFails(t *testing.T) {
	path := scratch(t)
	r := must(Record(path, "test", live(githubtest.New())))
	expect(t, r, request(1), "1 rows")
	before := content(path)

	before += strings.Repeat("\n", maxSize-len(before)-100)
	r.file.last.text = []byte(before) // as if the recorder had nearly filled it
	write(t, path, before)
	if expect(t, r, request(2), "internal"); content(path) != before {
		t.Error("the cassette passed its limit")
	}
	write(t, path, "name: my notes\n")
	if expect(t, r, request(2), "internal"); content(path) != "name: my notes\n" {
		t.Error("a file that replaced the cassette was overwritten")
	}
}

func TestARecorderBeginsAgainIfItsCassetteIsRemoved(t *testing.T) {
	path := scratch(t)
	r := must(Record(path, "test", live(githubtest.New())))
	expect(t, r, request(1), "1 rows")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	expect(t, r, request(2), "2 rows")
	if got := len(must(Replay(path)).entries); got != 1 {
		t.Errorf("%d recordings", got)
	}
}

func TestALockThatIsHeldTooLong(t *testing.T) {
	path := scratch(t)
	synctest.Test(t, func(t *testing.T) {
		r := must(Record(path, "test", answering(401, "", nil)))
		held := make(chan struct{})
		defer close(held)
		go r.file.whileLocked(func([]byte) error { <-held; return nil }) //nolint:errcheck // without the lock, the checks below fail
		synctest.Wait()
		if _, err := Record(path, "test", canned{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("at start: %v", err)
		}
		if _, err := r.Ask(t.Context(), request(1), ""); !strings.HasPrefix(fmt.Sprint(err), "internal: the call could not be recorded. Another recorder") {
			t.Errorf("in a call: %v", err)
		}
	})
}

// A mount is the real cause, but a test cannot make one. Here the name is too
// long for the temporary file's, which is made from it.
func TestACassetteThatCannotBeReplacedIsRefusedAtStart(t *testing.T) {
	path, frozen := filepath.Join(t.TempDir(), strings.Repeat("a", 255)), content("testdata/format-1.yaml")
	write(t, path, frozen)
	if _, err := Record(path, "test", canned{}); !strings.Contains(fmt.Sprint(err), "cannot be replaced") {
		t.Errorf("got %v", err)
	}
	if content(path) != frozen {
		t.Error("the file was changed")
	}
}

// Any body must come back byte for byte: as written, after git has turned LF
// into CRLF, and after a later recorder has written the file again.
func FuzzBodySurvives(f *testing.F) {
	for _, seed := range []string{"", `{"a":"it's 👩‍💻"}`, "<html>\r\n</html>\r\n", "\n a\n\n", "\tx\n", "\xff\x00", "\u2028\u0085\uFEFF", "null", "a\n---\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		text := must(must(newDraft(nil, "test")).with(newEntry(request(1), answering(200, body, nil).x))).text
		for range 2 {
			text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
			entries, _, err := parse(text)
			if err != nil || entries[0].Response.Body != body {
				t.Fatalf("%q came back as %+v, %v from:\n%s", body, entries, err, text)
			}
			text = must(newDraft(text, "test")).text
		}
	})
}
