package cassettes

import (
	"fmt"
	"strings"
	"testing"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

// testdata/format-1.yaml is frozen. Every later release must replay it as
// below, however an editor or git has saved it.
func TestFormat1(t *testing.T) {
	frozen := content("testdata/format-1.yaml")
	for name, text := range map[string]string{
		"as it is":                frozen,
		"with CRLF":               strings.ReplaceAll(frozen, "\n", "\r\n"),
		"with a BOM":              "\uFEFF" + frozen,
		"with lower-case headers": strings.ReplaceAll(frozen, "Retry-After", "retry-after"),
		"with another query":      strings.ReplaceAll(frozen, "pullRequest(number:", "pull(n:"),
	} {
		t.Run(name, func(t *testing.T) {
			p := must(load("frozen", []byte(text)))

			// The latest success covers a smaller call, and starts no sequence.
			expect(t, p, request(1, 16133), "1 rows, 16133 MERGED")
			expect(t, p, request(2), "2 rows")

			same := request(2, 99999999, 16130, 16133)
			same.Repo.Owner = "ACME"
			first, err := p.Ask(t.Context(), same, "")
			if err != nil || first.Result.CheckedAt != "2026-12-25T04:04:42.697Z" || len(first.Result.Belief.StillOpen) != 1 {
				t.Errorf("first: %+v, %v", first.Result, err)
			}
			if _, err := p.Ask(t.Context(), same, ""); !strings.HasSuffix(fmt.Sprint(err), "Retry in 90 s.") {
				t.Errorf("second: %v", err)
			}
			for _, want := range []string{
				"too-heavy", "2 rows, 16130 CLOSED, 16133 MERGED, 99999999 not-found", "github-unavailable", "github-unavailable",
			} {
				expect(t, p, same, want)
			}
		})
	}
}

func TestAMissSaysWhatWasAskedAndWhatIsHeld(t *testing.T) {
	path := scratch(t)
	r := must(Record(path, "test", live(githubtest.New())))
	for n := range 20 {
		other := request(1, n+1)
		other.Repo.Name = "empty"
		expect(t, r, other, fmt.Sprintf("0 rows, %d not-found", n+1))
	}
	expect(t, r, request(2, 16133), "2 rows, 16133 OPEN")
	p := must(Replay(path))

	otherState, otherRepo := request(1), request(1)
	otherState.State, otherRepo.Repo.Name = schema.All, "big"
	// 16141 is in the recorded list, and still has no verdict of its own.
	for _, req := range []schema.Request{request(3, 16133), request(2, 16141), otherState, otherRepo} {
		expect(t, p, req, "replay-miss")
	}
	_, err := p.Ask(t.Context(), request(1, 16134, 16133), "")
	for _, want := range []string{
		`answers "acme/board", state "open", limit 1, believedOpen [16133 16134]`,
		`holds "acme/board", state "open", limit 2, believedOpen [16133];`, "and 16 other calls",
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v\nlacks %s", err, want)
		}
	}
}

func TestTheDemoCoversEveryStateAndAllThatItLists(t *testing.T) {
	p := must(Demo())
	for state, rows := range map[schema.State]int{schema.Open: 3, schema.Closed: 1, schema.Merged: 3, schema.All: 7} {
		req := request(100, 16141, 16140, 16135, 16134, 16133, 16130, 16129, 99999999)
		req.State = state
		expect(t, p, req, fmt.Sprint(rows, " rows, 16141 OPEN, 16140 OPEN, 16133 OPEN, 16135 MERGED, 16134 MERGED, 16130 CLOSED, 16129 MERGED, 99999999 not-found"))
	}
}

// Each recorded call has 30 rows and 20 numbers of its own.
func BenchmarkReplay(b *testing.B) {
	fake := githubtest.New()
	for n := 1; n <= 1020; n++ {
		fake.Put("acme/board", githubtest.PullRequest{Number: n, State: "OPEN", Title: "Retry the nightly export when the bucket is busy", Author: "agent"})
	}
	numbers := func(from int) (list []int) {
		for n := range 20 {
			list = append(list, from+n)
		}
		return list
	}
	for _, calls := range []int{250, 500, 1000} {
		path := scratch(b)
		cassette := must(newDraft(nil, "benchmark"))
		for i := range calls {
			req := request(30, numbers(i+1)...)
			cassette = must(cassette.with(newEntry(req, must(live(fake).Ask(b.Context(), req, "")).Exchange)))
		}
		write(b, path, string(cassette.text))
		b.Run(fmt.Sprint("load/", calls), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(Replay(path))
			}
			b.ReportMetric(float64(len(content(path)))/(1<<20), "file-MiB")
		})
		p := must(Replay(path))
		// Only the oldest recording covers the second, so that is the longest search.
		for _, tc := range []struct {
			name string
			req  schema.Request
		}{{"same", request(30, numbers(1)...)}, {"covered", request(30, 1)}} {
			b.Run(fmt.Sprint(tc.name, "/", calls), func(b *testing.B) {
				for b.Loop() {
					must(p.Ask(b.Context(), tc.req, ""))
				}
			})
		}
	}
}
