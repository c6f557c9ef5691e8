package install

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stillopen/cmd/stillopen/internal/clients"
)

const (
	claudeSettings = ".claude/settings.json"
	codexConfig    = ".codex/config.toml"
	codexHooks     = ".codex/hooks.json"
	geminiSettings = ".gemini/settings.json"
	copilotHooks   = ".copilot/hooks/stillopen.json"
	copilotServers = ".copilot/mcp-config.json"
	cursorHooks    = ".cursor/hooks.json"
	cursorServers  = ".cursor/mcp.json"
	claudeState    = ".claude.json"
	prePush        = "hooks/pre-push"
)

// A tb is a testing.T or a rapid.T.
type tb interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A tree holds the text of each file under a folder, by its relative path.
type tree map[string]string

// newSetup returns a Setup for a home of its own, which holds the files given.
func newSetup(t *testing.T, files tree) Setup {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the entries are for sh")
	}
	s := Setup{
		Binary: "/opt/bin/stillopen", Variables: []string{"GH_TOKEN", "GITHUB_TOKEN"}, Timeout: 30 * time.Second,
		Home:     clients.Home{Dir: t.TempDir(), Getenv: func(string) string { return "" }},
		LookPath: programAt("true"),
	}
	files.write(t, s.Home.Dir)
	return s
}

func (s Setup) removing() Setup {
	s.Remove = true
	return s
}

func (s Setup) path(name string) string { return filepath.Join(s.Home.Dir, name) }

// programAt returns a LookPath that finds one program, whichever is asked for.
func programAt(name string) func(string) string {
	path, _ := exec.LookPath(name)
	return func(string) string { return path }
}

// plan is for the client that a file belongs to.
func (s Setup) plan(name string) Plan {
	for _, client := range clients.All() {
		if strings.HasPrefix(name, "."+client.Name) {
			return s.Client(client)
		}
	}
	return s.git("")
}

// git plans for a clone whose top is the home.
func (s Setup) git(hooksPath string) Plan {
	return s.Git(Clone{Top: s.Home.Dir, Hooks: s.path("hooks"), HooksPath: hooksPath})
}

func (s Setup) apply(name string) Plan {
	plan := s.plan(name)
	plan.Apply(context.Background())
	return plan
}

func (p Plan) errors() (errs []error) {
	for _, c := range p.Changes {
		if c.Err != nil {
			errs = append(errs, c.Err)
		}
	}
	return errs
}

func (p Plan) outcomes() (outcomes []Outcome) {
	for _, c := range p.Changes {
		outcomes = append(outcomes, c.Outcome())
	}
	return outcomes
}

// agentLine returns the line that the clients of Claude Code's dialect get.
func (s Setup) agentLine() string { return (&planner{Setup: s}).agentLine(s.Flags) }

// must is apply for a run that has to succeed. It returns the files afterwards.
func (s Setup) must(t tb, name string) tree {
	t.Helper()
	check(t, s.apply(name).errors()...)
	return readTree(t, s.Home.Dir)
}

func (files tree) write(t tb, dir string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
}

// readTree passes over symbolic links.
func readTree(t tb, dir string) tree {
	t.Helper()
	files := tree{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return err
	}))
	return files
}

func check(t tb, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatalf("%v", err)
		}
	}
}

func equal[T any](t tb, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// mentions fails unless there is just one message, and it holds each part.
func mentions[T any](t tb, messages []T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if len(messages) != 1 || !strings.Contains(fmt.Sprint(messages[0]), part) {
			t.Fatalf("want one message with %q, got %v", part, messages)
		}
	}
}
