package facts_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/github/githubtest"
)

// A desk is a clone of acme/shop. Pull request 12, from fix, has been squashed
// into main, and the local fix has one late commit.
type desk struct {
	*gittest.Clone
	*shop
	history                gittest.History
	root, main, head, late *gittest.Commit
	refs                   map[string]*gittest.Commit
	pull                   githubtest.PullRequest
	config                 []string
	then                   func() // runs once the commits have their ids
}

// add makes a commit that adds a file.
func (d *desk) add(file string, parents ...*gittest.Commit) *gittest.Commit {
	c := d.history.Add(int64(100+len(d.history)), int64(100+len(d.history)), parents...)
	c.Files = map[string]string{file: file + "\n"}
	for _, parent := range parents {
		maps.Copy(c.Files, parent.Files)
	}
	return c
}

// pick makes a copy of the late commit.
func (d *desk) pick(onto *gittest.Commit) *gittest.Commit {
	c := d.add("late", onto)
	c.Authored = d.late.Authored
	return c
}

func (d *desk) cutAt(commits ...**gittest.Commit) {
	d.then = func() {
		var ids string
		for _, c := range commits {
			ids += (*c).ID + "\n"
		}
		_ = os.WriteFile(filepath.Join(d.Dir, ".git", "shallow"), []byte(ids), 0o644) // if it fails, so does the test
	}
}

func (d *desk) other(state, name, base string, head *gittest.Commit) {
	d.then = func() {
		d.Put("acme/shop", githubtest.PullRequest{Number: 13, State: state, HeadRefName: name, BaseRefName: base, HeadRefOid: head.ID})
	}
}

const (
	localFix  = "refs/heads/fix"
	remoteFix = "refs/remotes/origin/fix"
	trunk     = "refs/remotes/origin/main"
	again     = "refs/remotes/origin/again"
)

func TestWhatABranchHasLeftBehind(t *testing.T) {
	for name, tc := range map[string]struct {
		arrange func(d *desk)
		want    string // how many commits, or the doubt
	}{
		"a late commit":         {func(*desk) {}, "1"},
		"no copy":               {func(d *desk) { delete(d.refs, localFix) }, "0"},
		"a copy at the head":    {func(d *desk) { d.refs[localFix] = d.head }, "0"},
		"a copy that is behind": {func(d *desk) { d.head = d.add("more", d.late) }, "0"},
		"on the remote alone":   {func(d *desk) { d.refs[remoteFix], d.refs[localFix] = d.late, d.head }, "1"},
		"one on each copy":      {func(d *desk) { d.refs[remoteFix] = d.add("other", d.head) }, "2"},
		"the same on each copy": {func(d *desk) { d.refs[remoteFix], d.refs[localFix] = d.late, d.add("more", d.late) }, "2"},
		"two versions of one":   {func(d *desk) { d.refs[remoteFix] = d.pick(d.head) }, "1"},
		"two in the same second": {func(d *desk) {
			d.refs[remoteFix] = d.add("other", d.head)
			d.refs[remoteFix].Authored = d.late.Authored
		}, "2"},
		"through a merge": {func(d *desk) { d.refs[localFix] = d.add("late", d.late, d.add("side", d.head)) }, "2"},
		"main merged in":  {func(d *desk) { d.refs[localFix] = d.add("late", d.late, d.main) }, "1"},
		"under another local name": {func(d *desk) {
			d.refs["refs/heads/mine"], d.refs[localFix] = d.late, d.head
			d.config = append(d.config, "push.default=upstream", "branch.mine.remote=origin", "branch.mine.merge=refs/heads/fix")
		}, "1"},
		"checked out by number": {func(d *desk) {
			d.pull.HeadRefName = "theirs"
			d.config = append(d.config, "branch.fix.remote=origin", "branch.fix.merge=refs/pull/12/head")
		}, "1"},

		"picked onto main":              {func(d *desk) { d.refs[trunk] = d.pick(d.main) }, "0"},
		"picked onto a release":         {func(d *desk) { d.refs["refs/remotes/origin/release/1"] = d.pick(d.root) }, "0"},
		"picked onto the local main":    {func(d *desk) { d.refs["refs/heads/main"] = d.pick(d.main) }, "1"},
		"picked onto a stranger's main": {func(d *desk) { d.refs["refs/remotes/zed/main"] = d.pick(d.main) }, "1"},

		"on a backup":              {func(d *desk) { d.refs[again] = d.late }, "1"},
		"on an open one's branch":  {func(d *desk) { d.refs[again] = d.late; d.other("OPEN", "again", "main", d.late) }, "0"},
		"rescued to an open one's": {func(d *desk) { d.refs[again] = d.pick(d.main); d.other("OPEN", "again", "main", d.late) }, "0"},
		"on a fork's branch of its name": {func(d *desk) {
			d.refs["refs/remotes/zed/fix"] = d.late
			d.Put("zed/other")
			d.Put("acme/shop", githubtest.PullRequest{Number: 13, State: "OPEN", HeadRepo: "zed/other", HeadRefName: "fix"})
		}, "0"},
		"on a closed one's":            {func(d *desk) { d.refs[again] = d.late; d.other("CLOSED", "again", "main", d.late) }, "1"},
		"in one that went to main":     {func(d *desk) { d.refs[again] = d.late; d.other("MERGED", "again", "main", d.late) }, "0"},
		"in one that went elsewhere":   {func(d *desk) { d.refs[again] = d.late; d.other("MERGED", "again", "wip", d.late) }, "1"},
		"pushed too late to that one":  {func(d *desk) { d.refs[again] = d.late; d.other("MERGED", "again", "main", d.head) }, "1"},
		"a holder cannot be looked up": {func(d *desk) { d.refs[again], d.refuse = d.late, `:"again"` }, "GitHub's answer"},
		"the branch has a newer one":   {func(d *desk) { d.other("OPEN", "fix", "main", d.late) }, "0"},
		"it may have a newer one":      {func(d *desk) { d.refuse = `:"fix"` }, "GitHub's answer"},
		"the branch is long-lived":     {func(d *desk) { d.config = append(d.config, "stillopen.longLived=fix") }, "0"},

		"a renamed fork's":        {func(d *desk) { d.pull.HeadRepo = "zed/shop" }, "1"},
		"a stranger's, not ours":  {func(d *desk) { d.pull.HeadRepo, d.pull.HeadRefOid = "zed/shop", strings.Repeat("f", 40) }, "0"},
		"the head is not fetched": {func(d *desk) { d.pull.HeadRefOid = strings.Repeat("f", 40) }, "the clone lacks"},
		"but main has it all":     {func(d *desk) { d.pull.HeadRefOid, d.refs[trunk] = strings.Repeat("f", 40), d.pick(d.main) }, "0"},
		"a fresh start":           {func(d *desk) { d.refs[localFix] = d.add("new", d.main) }, "0"},
		"amended": {func(d *desk) {
			d.refs[localFix] = d.add("better", d.root)
			d.refs[localFix].Authored = d.head.Authored
		}, "it was rewritten"},
		"amended in a deleted fork": {func(d *desk) {
			d.pull.HeadRepo = "gone/shop"
			d.refs[localFix] = d.add("better", d.root)
			d.refs[localFix].Authored = d.head.Authored
		}, "it was rewritten"},
		"reworded": {func(d *desk) {
			d.refs[localFix] = d.add("work", d.root)
			d.refs[localFix].Authored = d.head.Authored
		}, "0"},

		"cut off above the head": {func(d *desk) { d.cutAt(&d.late) }, "the clone is too shallow"},
		"cut off at the head":    {func(d *desk) { d.cutAt(&d.head) }, "1"},
		"cut off, with a merge": {func(d *desk) {
			d.refs[localFix] = d.add("late", d.late, d.main)
			d.main = d.add("later", d.main)
			d.refs[trunk] = d.main
			d.cutAt(&d.main)
		}, "the clone is too shallow"},
		"no copy of the base": {func(d *desk) { delete(d.refs, trunk) }, "1"},
		"no copy, and it is merged in": {func(d *desk) {
			d.refs = map[string]*gittest.Commit{localFix: d.add("work", d.head, d.main)}
		}, "the clone has no copy of the base"},
		"a broken clone": {func(d *desk) { d.config = append(d.config, "core.repositoryformatversion=99") }, "the clone could not be read"},
	} {
		t.Run(name, func(t *testing.T) {
			late := follow(t, newDesk(t, tc.arrange), 12).Late
			if got := late.Doubt + fmt.Sprint(len(late.Commits)); !strings.HasPrefix(got, tc.want) {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestTheWorkOfAChildLeavesOutWhatItsBaseHeldBeforeTheMerge(t *testing.T) {
	finder := newDesk(t, func(d *desk) {
		parent := d.add("parent", d.root)
		d.head = d.add("child", parent)
		d.refs = map[string]*gittest.Commit{trunk: d.add("child", d.root), "refs/remotes/origin/a": d.add("child", parent, d.head)}
		d.pull.BaseRefName = "a"
		d.other("CLOSED", "a", "main", parent)
	})
	if where := follow(t, finder, 12).Place.Where; where != landing.Arrived {
		t.Error(where)
	}
}

func TestTheRemotesCopyBelongsToANewerPullRequest(t *testing.T) {
	finder := newDesk(t, func(d *desk) {
		d.main = d.add("work", d.root, d.head)
		newer := d.add("new", d.main)
		d.refs = map[string]*gittest.Commit{trunk: d.main, localFix: d.head, remoteFix: newer}
		d.other("MERGED", "fix", "main", newer)
	})
	if fact := branchFix(t, finder).Pull; fact.Number != 12 || fact.Late.Commits != nil {
		t.Error(fact.Number, fact.Late)
	}
}

func TestNewWorkUnderAnOldNameMayComeThroughAMerge(t *testing.T) {
	finder := newDesk(t, func(d *desk) { d.refs[localFix] = d.add("side", d.main, d.add("side", d.main)) })
	if unlanded, err := finder.HasUnlanded(t.Context(), branchFix(t, finder)); !unlanded || err != nil {
		t.Error(unlanded, err)
	}
}

func branchFix(t *testing.T, finder *facts.Finder) facts.Branch {
	t.Helper()
	push, err := finder.LocalPush(t.Context(), "fix")
	if err != nil {
		t.Fatal(err)
	}
	b, err := finder.Branch(t.Context(), push, facts.Question{Follow: facts.Always()})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func newDesk(t *testing.T, arrange func(*desk)) *facts.Finder {
	t.Helper()
	shop, finder := newShop(t, "1 other>main")
	d := &desk{Clone: gittest.New(t), shop: shop, then: func() {}}
	finder.Dir = d.Dir
	finder.Command = quiet{}
	d.root = d.add("first")
	d.head = d.add("work", d.root)
	d.main = d.add("work", d.root)
	d.late = d.add("late", d.head)
	d.refs = map[string]*gittest.Commit{trunk: d.main, localFix: d.late}
	d.pull = githubtest.PullRequest{Number: 12, State: "MERGED", HeadRefName: "fix", CreatedAt: time.Unix(50, 0)}
	d.config = []string{"remote.origin.url=" + shopURL, "remote.zed.url=https://github.com/zed/other"}
	arrange(d)

	d.Write(d.history, d.refs)
	d.Configure(d.config...)
	if d.pull.HeadRefOid == "" {
		d.pull.HeadRefOid = d.head.ID
	}
	d.Put("acme/shop", d.pull)
	d.then()
	return finder
}
