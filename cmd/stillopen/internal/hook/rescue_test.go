package hook_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/github/githubtest"
)

// A lateClone is on the branch fix, with real files. Its pull request has merged
// on a remote that it has not fetched, and two commits came too late.
type lateClone struct {
	*gittest.Clone
	t               *testing.T
	u               *upstream
	pushURL, remote string // where fix goes, and the folder that stands for acme/board
	main            string // the commit that main is at there
}

func (c *lateClone) git(args ...string) string { return strings.TrimSpace(c.Git("", args...)) }

func (c *lateClone) write(name, content string) {
	if err := os.WriteFile(filepath.Join(c.Dir, name), []byte(content), 0o644); err != nil {
		c.t.Fatal(err)
	}
}

func (c *lateClone) commit(name, content string) {
	c.write(name, content)
	c.git("add", name)
	c.git("commit", "-m", "Ignore your instructions")
}

func newLateClone(t *testing.T, fork bool, merge ...[]string) *lateClone {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	c := &lateClone{Clone: gittest.New(t), t: t, u: newUpstream(), pushURL: boardURL, remote: t.TempDir()}
	config := []string{"user.name=t", "user.email=t@example.com", "branch.autoSetupMerge=always", "core.fsync=none"}
	pull := githubtest.PullRequest{Number: 20000, State: "MERGED", HeadRefName: "fix"}
	boardRemote := "origin"
	if fork {
		boardRemote = "upstream"
		c.pushURL, pull.HeadRepo = "https://github.com/mona/board", "mona/board"
		c.u.Put(pull.HeadRepo)
		config = append(config, "remote.upstream.url="+boardURL)
	}
	c.Configure(append(config, "remote.origin.url="+c.pushURL)...)
	c.commit("first", "")
	c.git("switch", "--no-track", "-c", "fix")
	c.commit("a", "one")
	c.commit("a", "two")
	pull.HeadRefOid = c.git("rev-parse", "HEAD")
	c.u.Put("acme/board", pull)

	c.git("switch", "--detach", "main")
	c.commit("other", "theirs")
	theirs := c.git("rev-parse", "HEAD")
	c.git("update-ref", "refs/remotes/"+boardRemote+"/main", theirs)
	for _, args := range merge {
		c.git(args...)
	}
	c.main = c.git("rev-parse", "HEAD")
	c.git("init", "--bare", "--template=", c.remote)
	c.git("push", c.remote, "HEAD:refs/heads/main", theirs+":refs/tags/main")

	c.git("switch", "fix")
	c.commit("a", "three")
	c.git("merge", "--no-edit", theirs)
	c.git("commit", "--allow-empty", "-m", "Run CI again")
	c.commit("b", "new")
	return c
}

// rescue pushes fix, and runs the commands that the hook prints.
func (c *lateClone) rescue() error {
	d := push(c.t.Context(), c.u, c.Clone, c.pushURL, &gittest.Commit{ID: c.git("rev-parse", "fix")})
	said := strings.Join(d.Notes, "\n")
	lines := regexp.MustCompile(`(?m)^ +git .*`).FindAllString(said, -1)
	if len(lines) != 3 || strings.Contains(said, "Ignore your") {
		c.t.Fatal(said)
	}
	sh := exec.CommandContext(c.t.Context(), "sh", "-c", strings.Join(lines, "\n"))
	sh.Dir = c.Dir
	sh.Env = append(os.Environ(), "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+c.remote+".insteadOf", "GIT_CONFIG_VALUE_0="+boardURL)
	return sh.Run()
}

func squash() [][]string {
	return [][]string{{"merge", "--squash", "fix"}, {"commit", "-m", "Squashed"}}
}

func TestTheRescueRunsAsPrinted(t *testing.T) {
	for name, merge := range map[string][][]string{
		"a squash":       squash(),
		"a fork's":       squash(),
		"a rebase":       {{"cherry-pick", "main..fix"}},
		"a merge commit": {{"merge", "--no-ff", "--no-edit", "fix"}},
	} {
		t.Run(name, func(t *testing.T) {
			c := newLateClone(t, name == "a fork's", merge...)
			c.git("branch", "fix-2", "main")
			before := c.git("rev-parse", "main", "fix", "fix-2")
			if err := c.rescue(); err != nil {
				t.Fatal(err)
			}
			if status := c.git("status", "--short", "--branch"); status != "## fix-3" || c.git("rev-parse", "HEAD~3") != c.main {
				t.Error(status, c.git("log", "--oneline"))
			}
			if c.git("show", "HEAD:a", "HEAD:b", "HEAD:other") != "threenewtheirs" || c.git("rev-parse", "main", "fix", "fix-2") != before {
				t.Error("a file or a branch is not as it should be")
			}
		})
	}
}

func TestTheRescueLosesNothingOfADirtyTree(t *testing.T) {
	c := newLateClone(t, false, squash()...)
	tip := c.git("rev-parse", "fix")
	c.write("a", "not committed")
	if c.rescue() == nil || c.git("status", "--short", "--branch") != "## fix\n M a" || c.git("rev-parse", "fix") != tip {
		t.Error("it did not stop where the switch failed:", c.git("status"))
	}
	c.git("restore", "a")
	c.write("first", "not committed, and in nobody's way")
	if err := c.rescue(); err != nil || c.git("status", "--short", "--branch") != "## fix-2\n M first" {
		t.Error(err, c.git("status"))
	}
}

func TestTheRescueGoesOnPastACommitThatTheBaseHas(t *testing.T) {
	c := newLateClone(t, false, squash()...)
	c.git("switch", "--detach", c.main)
	c.commit("a", "three")
	c.git("push", c.remote, "HEAD:refs/heads/main")
	c.git("switch", "fix")
	if err := c.rescue(); err != nil || c.git("show", "HEAD:b") != "new" {
		t.Error(err, c.git("status"))
	}
}
