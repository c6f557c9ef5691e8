package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"stillopen/github/githubtest"
)

const (
	branches     = 500
	lateBranches = 5 // of those, which got a commit after their merge
)

// audit times stranded --all, which must find every late commit. Its baseline
// is the least that an audit would cost if it took the branches one by one.
func audit(b *testing.B, t *table) {
	const requestLimit, secondsLimit = 40, 5
	d := newDesk(b)
	d.mergeBranches()
	var requests, took comparison
	more := samples{}
	for b.Loop() {
		r := d.run("", binary(b), "stranded", "--all")
		want := fmt.Sprintf("%d branches of %s: %d stranded, 0 unknown", branches, repo, lateBranches)
		if r.status != 1 || !strings.Contains(r.output, want) {
			b.Fatalf("want %q: %+v", want, r)
		}
		var oneByOne float64
		for n := 1; n <= branches; n++ {
			oneByOne += d.run("", "git", "rev-parse", topic(n)).ms
		}
		requests.add(r.requests, branches)
		took.add(r.ms/1000, oneByOne/1000)
		more.add("CPU-ms", r.cpuMS)
	}
	more.report(b)
	name := fmt.Sprint(branches, " branches")
	t.section("The requests of stranded --all", "One a branch", "%.0f").addAmount(name, requests, requestLimit)
	t.section("Its time", "One git a branch", "%.2f s").addAmount(name, took, secondsLimit)
}

// topic returns the clone's copy of the branch of pull request n.
func topic(n int) string { return fmt.Sprint("refs/remotes/origin/topic-", n) }

// mergeBranches gives the clone and GitHub a history in which each branch adds a
// file, is squashed into main, and is deleted neither here nor on the remote.
func (d *desk) mergeBranches() {
	const trunk = "refs/remotes/origin/main"
	var stream strings.Builder
	when := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	commit := func(ref, parent, file string) {
		when = when.Add(time.Hour)
		fmt.Fprintf(&stream, "commit %s\ncommitter t <t@example.com> %d +0000\ndata <<.\nAdd %s\n.\n", ref, when.Unix(), file)
		if parent != "" {
			fmt.Fprintf(&stream, "from %s\n", parent)
		}
		fmt.Fprintf(&stream, "M 644 inline %s\ndata <<.\n%[1]s\n.\n\n", file)
	}
	fmt.Fprintf(&stream, "reset %s\nfrom refs/heads/main\n\n", trunk)
	for n := 1; n <= branches; n++ {
		commit(topic(n), trunk, fmt.Sprint("work-", n))
		commit(trunk, "", fmt.Sprint("work-", n))
		fmt.Fprintf(&stream, "reset refs/heads/topic-%d\nfrom %s\n\n", n, topic(n))
	}
	d.git(stream.String(), "fast-import", "--quiet")

	for n := 1; n <= branches; n++ {
		d.github.Put(repo, githubtest.PullRequest{Number: n, State: "MERGED", HeadRefOid: d.git("", "rev-parse", topic(n))})
	}

	// The late commits are on the oldest branches, far behind the newest pull requests.
	stream.Reset()
	for n := 1; n <= lateBranches; n++ {
		commit(topic(n), topic(n)+"^0", fmt.Sprint("late-", n))
	}
	d.git(stream.String(), "fast-import", "--quiet")
}
