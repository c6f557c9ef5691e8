// Package gittest makes real clones for tests, quickly.
package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/program"
)

// A Clone is a repository in a scratch folder.
type Clone struct {
	Dir string
	tb  testing.TB
}

// New returns an empty Clone, with HEAD on main. It keeps the machine's git
// settings out of the test, and skips the test if there is no git.
func New(tb testing.TB) *Clone {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		tb.Skip(err)
	}
	for _, variable := range os.Environ() { // GIT_DIR, for one, is set when a hook runs the tests
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			tb.Setenv(name, "") // so that it is put back
			_ = os.Unsetenv(name)
		}
	}
	tb.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	c := &Clone{tb.TempDir(), tb}
	c.Git("", "init", "--quiet", "--template=", "--initial-branch=main")
	return c
}

// Git runs git with the given input, and returns what it printed.
func (c *Clone) Git(stdin string, args ...string) string {
	c.tb.Helper()
	cmd := program.New(c.tb.Context(), c.Dir, "git", args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.Text()
	if err != nil {
		c.tb.Fatal(err)
	}
	return out
}

// Configure replaces the settings with lines such as "remote.origin.url=URL".
func (c *Clone) Configure(lines ...string) {
	c.tb.Helper()
	var config strings.Builder
	for _, line := range lines {
		key, value, _ := strings.Cut(line, "=")
		last := strings.LastIndex(key, ".")
		section, subsection, nested := strings.Cut(key[:last], ".")
		if nested {
			section += fmt.Sprintf(" %q", subsection)
		}
		fmt.Fprintf(&config, "[%s]\n%s = %q\n", section, key[last+1:], value)
	}
	if err := os.WriteFile(filepath.Join(c.Dir, ".git", "config"), []byte(config.String()), 0o644); err != nil {
		c.tb.Fatal(err)
	}
}

// A History is commits that are yet to be written.
type History []*Commit

// A Commit has its times in seconds since 1970. Its ID is set when it is written.
type Commit struct {
	ID                  string
	Authored, Committed int64
	Parents             []*Commit

	// Files, unless it is nil, has the content of every file. A name that ends in * is of an executable.
	Files map[string]string

	mark int
}

// Add adds a commit.
func (h *History) Add(authored, committed int64, parents ...*Commit) *Commit {
	c := &Commit{Authored: authored, Committed: committed, Parents: parents, mark: len(*h) + 1}
	*h = append(*h, c)
	return c
}

// Write writes h, and points refs at its commits.
func (c *Clone) Write(h History, refs map[string]*Commit) {
	c.tb.Helper()
	var stream strings.Builder
	for _, commit := range h {
		fmt.Fprintf(&stream, "reset refs/scratch\ncommit refs/scratch\nmark :%d\n", commit.mark)
		fmt.Fprintf(&stream, "author t <t@example.com> %d +0000\ncommitter t <t@example.com> %d +0000\n", commit.Authored, commit.Committed)
		fmt.Fprintf(&stream, "data <<.\n%d\n.\n", commit.mark)
		for i, parent := range commit.Parents {
			fmt.Fprintf(&stream, "%s :%d\n", []string{"from", "merge"}[min(i, 1)], parent.mark)
		}
		if commit.Files != nil {
			stream.WriteString("deleteall\n")
		}
		for name, content := range commit.Files {
			mode := "644"
			if strings.HasSuffix(name, "*") {
				mode = "755"
			}
			fmt.Fprintf(&stream, "M %s inline %q\ndata %d\n%s\n", mode, strings.TrimSuffix(name, "*"), len(content), content)
		}
		fmt.Fprintf(&stream, "\nget-mark :%d\n", commit.mark)
	}
	for ref, commit := range refs {
		fmt.Fprintf(&stream, "reset %s\nfrom :%d\n\n", ref, commit.mark)
	}
	for i, id := range strings.Fields(c.Git(stream.String(), "-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force")) {
		h[i].ID = id
	}
}
