package facts_test

import (
	"strings"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

type quiet struct{}

func (quiet) NamedRepo() (schema.Repo, error) { return schema.Repo{}, nil }
func (quiet) Note(string)                     {}

// A merge is a pull request of acme/shop that has merged, and a clone that has
// one more commit on its branch.
type merge struct {
	remote, branch, base string
	amended              bool // the branch has another version of the pull request's last commit
}

func (m merge) lookUp(t *testing.T) facts.Branch {
	t.Helper()
	var h gittest.History
	start := h.Add(1, 1)
	head := h.Add(2, 2, start)
	last := head
	if m.amended {
		last = h.Add(2, 3, start)
	}
	c := gittest.New(t)
	c.Configure("remote." + m.remote + ".url=https://github.com/acme/shop")
	c.Write(h, map[string]*gittest.Commit{"refs/remotes/" + m.remote + "/" + m.base: start})
	tip := h.Add(9, 9, last)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/" + m.branch: tip})

	s, finder := newShop(t, "1 other>main")
	s.Put("acme/shop", githubtest.PullRequest{Number: 2, State: "MERGED", HeadRefName: m.branch, BaseRefName: m.base, HeadRefOid: head.ID, CreatedAt: time.Unix(5, 0)})
	finder.Dir = c.Dir
	finder.Command = quiet{}
	push, err := finder.LocalPush(t.Context(), m.branch)
	if err != nil {
		t.Fatal(err)
	}
	b, err := finder.Branch(t.Context(), push, facts.Question{Follow: facts.Always()})
	if relation, _ := b.Relation(); err != nil || relation != landing.Carries {
		t.Fatalf("%+v: %v, %v, %v", m, relation, err, b.Err)
	}
	return b
}

func TestWhatARescueNames(t *testing.T) {
	for m, want := range map[merge]string{
		{"origin", "fix", "main", false}:     "git fetch origin refs/heads/main &&\n  git switch --no-track -c fix-2 ",
		{"my$hub", "fix", "main", false}:     "git fetch https://github.com/acme/shop.git refs",
		{"origin", "release", "main", false}: "-c rescue-2-2 ",
		{"origin", "fix;x", "main", false}:   "-c rescue-2-2 ",
		{"origin", "fix", "main", true}:      "Start a new branch",
		{"origin", "fix", "v2", true}:        "Start a new branch", // the clone's copy of v2 shows which commits are the branch's own
	} {
		pull := m.lookUp(t).Pull
		if got := pull.Late.WayOut(pull.Pull); !strings.Contains(got, want) {
			t.Errorf("%+v: %s", m, got)
		}
	}
}
