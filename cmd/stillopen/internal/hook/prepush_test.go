package hook_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"stillopen/cmd/stillopen/internal/git/gittest"
	"stillopen/cmd/stillopen/internal/hook"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/github/githubtest"
)

func push(ctx context.Context, u *upstream, c *gittest.Clone, url string, tip *gittest.Commit) hook.PushDecision {
	line := "refs/heads/fix " + tip.ID + " refs/heads/fix " + strings.Repeat("0", 40) + "\n"
	return hook.Hook{Settings: settings{u, c.Dir, "token"}, Timeout: time.Minute}.PrePush(ctx, hook.PushEvent{Remote: "origin", URL: url, Refs: strings.NewReader(line), Getenv: func(string) string { return "" }})
}

// A story is a generated history of main, and of a branch named fix.
type story struct {
	*rapid.T
	gittest.History
	now       int64
	main, fix *gittest.Commit
	work      []*gittest.Commit // what fix holds, oldest first
	pulls     []pull
}

type pull struct {
	githubtest.PullRequest
	head *gittest.Commit
}

func (s *story) choose(options ...string) string { return rapid.SampledFrom(options).Draw(s.T, "step") }

func (s *story) tick() int64 {
	s.now += rapid.Int64Range(1, 100_000).Draw(s.T, "seconds")
	return s.now
}

func (s *story) commit(parents ...*gittest.Commit) *gittest.Commit {
	return s.Add(s.tick(), s.now, parents...)
}

func (s *story) commitToFix() {
	s.fix = s.commit(s.fix)
	s.work = append(s.work, s.fix)
}

// replay copies the branch's work, as a rebase does, and returns the last copy.
func (s *story) replay(onto *gittest.Commit) *gittest.Commit {
	for _, c := range s.work {
		onto = s.Add(c.Authored, s.tick(), onto)
	}
	return onto
}

func (s *story) open(state, headRepo string) {
	s.pulls = append(s.pulls, pull{githubtest.PullRequest{
		Number: 20000 + len(s.pulls), State: state, HeadRepo: headRepo, HeadRefName: "fix", CreatedAt: time.Unix(s.tick(), 0),
	}, s.fix})
}

func (s *story) startAfresh() {
	s.fix, s.work = s.main, nil
	s.commitToFix()
}

// end gives fix a pull request that ends, and returns how.
func (s *story) end(headRepo string) string {
	how := s.choose("merge", "squash", "rebase", "fast-forward", "close")
	if how == "close" {
		s.open("CLOSED", headRepo)
	} else {
		s.open("MERGED", headRepo)
	}
	switch how {
	case "merge":
		s.main = s.commit(s.main, s.fix)
	case "squash":
		s.main = s.commit(s.main)
	case "rebase":
		s.main = s.replay(s.main)
	case "fast-forward":
		s.main = s.fix
	}
	if s.choose("main rests", "main moves") == "main moves" {
		s.main = s.commit(s.main)
	}
	return how
}

// tell generates a story, and returns what the hook must do with a push of fix:
// "pass", "block", or "either" for what the docs say that it misses.
func (s *story) tell(headRepo string) (want string) {
	s.now = 1e9
	s.main = s.commit()
	older := s.commit(s.main)
	var ending string
	for range rapid.IntRange(1, 3).Draw(s.T, "uses of the name") {
		s.startAfresh()
		if s.choose("one commit", "two") == "two" {
			s.commitToFix()
		}
		ending = s.end(headRepo)
	}

	want = "block"
	switch next := s.choose("go on", "amend", "rebase", "merge main", "afresh", "afresh, and merge older work"); next {
	case "amend":
		s.fix = s.Add(s.fix.Authored, s.tick(), s.fix.Parents...)
	case "rebase":
		if ending == "merge" { // git drops the commits that main has
			s.work, want = nil, "either"
		}
		s.fix = s.replay(s.main)
	case "merge main":
		s.fix = s.commit(s.fix, s.main)
	case "afresh", "afresh, and merge older work":
		s.startAfresh()
		if want = "pass"; next != "afresh" {
			s.fix = s.commit(s.fix, older)
		}
	}
	s.commitToFix()
	if want == "block" && ending == "fast-forward" {
		want = "either"
	}
	if s.choose("no new pull request", "no new pull request", "a new one") == "a new one" {
		s.open("OPEN", headRepo)
		want = "pass"
	}
	for range rapid.IntRange(0, 2).Draw(s.T, "strangers") {
		s.open(s.choose("OPEN", "MERGED", "CLOSED"), "zed/board")
	}
	return want
}

// damage spoils one part of an answer. It forges no whole and consistent
// answer, which no client could detect.
func damage(r *rapid.T) func([]byte) []byte {
	at, kind := rapid.Uint16().Draw(r, "where"), rapid.IntRange(0, 7).Draw(r, "damage")
	return func(body []byte) []byte {
		var answer map[string]any
		if json.Unmarshal(body, &answer) != nil || kind == 0 {
			return body[:int(at)%len(body)]
		}
		var spots []func()
		var visit func(v any, path []any)
		visit = func(v any, path []any) {
			spoil := func(path []any, set func(any)) {
				spots = append(spots, func() {
					set([]any{nil, nil, nil, "?", 0.5, map[string]any{}, []any{nil}}[kind-1])
					if kind == 2 {
						answer["errors"] = []any{map[string]any{"type": "FORBIDDEN", "path": path[1:]}}
					}
				})
			}
			switch v := v.(type) {
			case map[string]any:
				for _, key := range slices.Sorted(maps.Keys(v)) {
					path := append(slices.Clip(path), key)
					if _, text := v[key].(string); !text || kind != 4 { // one string for another could be a forgery
						spoil(path, func(with any) {
							if v[key] = with; kind == 3 {
								delete(v, key)
							}
						})
					}
					visit(v[key], path)
				}
			case []any:
				for i := range v {
					path := append(slices.Clip(path), i)
					spoil(path, func(with any) { v[i] = with })
					visit(v[i], path)
				}
			}
		}
		visit(answer, nil)
		spots[int(at)%len(spots)]()
		body, _ = json.Marshal(answer) // it came from JSON
		return body
	}
}

func TestAnOpenOrFreshBranchIsNeverBlocked(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1") // a constant; -rapid.seed tries another
	}
	c, seen := gittest.New(t), map[string]int{}
	rapid.Check(t, func(r *rapid.T) {
		s := &story{T: r}
		headRepo, url := "", boardURL
		if s.choose("in the repository", "in a fork") == "in a fork" {
			headRepo, url = "mona/board", "https://github.com/mona/board"
		}
		want := s.tell(headRepo)
		seen[want]++
		c.Configure("remote.origin.url="+url, "remote.upstream.url="+boardURL)
		c.Write(s.History, map[string]*gittest.Commit{"refs/remotes/upstream/main": s.main, "refs/remotes/origin/main": s.History[0]})
		u := newUpstream()
		u.Put("mona/board")
		u.Put("zed/board")
		for _, p := range s.pulls {
			p.HeadRefOid = p.head.ID
			u.Put("acme/board", p.PullRequest)
		}

		d := push(r.Context(), u, c, url, s.fix)
		if d.Failures != nil || u.requests.Load() != 1 || want != "either" && (d.Stopped != nil) != (want == "block") {
			r.Fatalf("want %s in one request; got %+v in %d", want, d, u.requests.Load())
		}
		for i := 0; i < 3 && want == "pass"; i++ {
			u.damage = damage(r)
			if d := push(r.Context(), u, c, url, s.fix); d.Stopped != nil {
				r.Fatalf("a damaged answer blocked: %+v", d)
			}
		}
	})
	if seen["pass"] < 10 || seen["block"] < 10 {
		t.Errorf("the stories are lopsided: %v", seen)
	}
}

// BenchmarkPrePush judges a stranded branch in a clone of 100,000 commits that
// has no commit graph, against a GitHub that answers at once. The local main is
// 50,000 commits behind.
func BenchmarkPrePush(b *testing.B) {
	var h gittest.History
	h.Add(1e9, 1e9)
	for i := int64(1); i < 100_000; i++ {
		h.Add(1e9+i, 1e9+i, h[i-1])
	}
	c, u := gittest.New(b), newUpstream()
	refs := map[string]*gittest.Commit{"refs/remotes/origin/main": h[99_999], "refs/heads/main": h[50_000]}
	cases := []struct {
		name   string
		behind int
		tip    *gittest.Commit
	}{{name: "10 behind", behind: 10}, {name: "1,000 behind", behind: 1000}, {name: "10,000 behind", behind: 10_000}}
	for i := range cases {
		cases[i].tip = h.Add(11e8, 11e8, h[99_999-cases[i].behind])
	}
	c.Configure("remote.origin.url=" + boardURL)
	c.Write(h, refs)
	u.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "MERGED", HeadRefName: "fix"})
	for _, tc := range cases {
		b.Run(tc.name, func(b *testing.B) {
			for b.Loop() {
				if d := push(b.Context(), u, c, boardURL, tc.tip); d.Stopped == nil {
					b.Fatalf("%+v", d)
				}
			}
		})
	}
}

func TestOfManyBranchesTheNewestGoFirstAndTheRestShareALine(t *testing.T) {
	var h gittest.History
	main := h.Add(1, 1)
	old, head := h.Add(2, 2, main), h.Add(3, 3, main)
	tip := h.Add(4, 4, head)
	c, u := gittest.New(t), newUpstream()
	c.Configure("remote.origin.url=" + boardURL)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": main})
	u.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "MERGED", HeadRefName: "zzz", HeadRefOid: head.ID})
	var lines strings.Builder
	for n := range 300 {
		fmt.Fprintf(&lines, "a %s refs/heads/b%d 0\n", old.ID, n)
	}
	fmt.Fprintf(&lines, "a %s refs/heads/zzz 0\n", tip.ID)

	u.delay = func(request string) time.Duration { // only the first 20 are answered in time
		if strings.Contains(request, "zzz") {
			return 0
		}
		return time.Hour
	}
	run := hook.Hook{Settings: settings{u, c.Dir, "token"}, Timeout: 5 * time.Second, Store: session.Store{Dir: t.TempDir()}}
	var d hook.PushDecision
	synctest.Test(t, func(t *testing.T) {
		d = run.PrePush(t.Context(), hook.PushEvent{Remote: "origin", URL: boardURL, Refs: strings.NewReader(lines.String()), Getenv: func(string) string { return "" }})
	})
	if len(d.Stopped) != 1 || d.Failures != nil || len(d.Notes) != 3 || !strings.Contains(d.Notes[1], "so b19 and 280 more were not checked") {
		t.Errorf("%+v", d)
	}
	if got := journal(run.Store.Dir); got != "pre-push stopped a push [acme/board#20000] ; pre-push could not check [] github-unavailable" {
		t.Error(got)
	}
}

func TestAPushThatThePullRequestContainsStrandsNothing(t *testing.T) {
	var h gittest.History
	main := h.Add(1, 1)
	first := h.Add(2, 2, main)
	head := h.Add(3, 3, first)
	c, u := gittest.New(t), newUpstream()
	c.Configure("remote.origin.url=" + boardURL)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": main})
	u.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "MERGED", HeadRefName: "fix", HeadRefOid: head.ID})
	for _, tip := range []*gittest.Commit{first, head} {
		if d := push(t.Context(), u, c, boardURL, tip); d.Stopped != nil || !strings.Contains(d.Notes[0], "holds only commits of acme/board#20000") {
			t.Errorf("%+v", d)
		}
	}
}

func TestARescueHasOnlyWhatIsPushed(t *testing.T) {
	var h gittest.History
	main := h.Add(1, 1)
	head := h.Add(2, 2, main)
	dropped, tip := h.Add(3, 3, head), h.Add(4, 4, head)
	c, u := gittest.New(t), newUpstream()
	c.Configure("remote.origin.url=" + boardURL)
	c.Write(h, map[string]*gittest.Commit{"refs/heads/main": main, "refs/remotes/origin/fix": dropped})
	u.Put("acme/board", githubtest.PullRequest{Number: 20000, State: "MERGED", HeadRefName: "fix", HeadRefOid: head.ID})
	if d := push(t.Context(), u, c, boardURL, tip); !strings.Contains(d.Notes[0], "--keep-redundant-commits "+tip.ID[:12]+"\n") {
		t.Errorf("%+v", d)
	}
}

func TestABranchThatStrangersCrowdOutIsNotPassedInSilence(t *testing.T) {
	var h gittest.History
	tip := h.Add(1, 1)
	c, u := gittest.New(t), newUpstream()
	c.Configure("remote.origin.url=" + boardURL)
	c.Write(h, nil)
	for n := range 101 {
		u.Put("acme/board", githubtest.PullRequest{Number: 20000 + n, State: "CLOSED", HeadRefName: "fix", HeadRepo: "zed/board"})
	}
	if d := push(t.Context(), u, c, boardURL, tip); d.Stopped != nil || len(d.Failures) != 1 {
		t.Errorf("%+v", d)
	}
}
