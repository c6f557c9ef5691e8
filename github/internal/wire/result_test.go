package wire

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"stillopen/schema"
)

const row = `{"number":7,"title":"T","url":"u","createdAt":"c","state":"OPEN","isDraft":false,"baseRefName":"b","headRefName":"h","headRefOid":"o"`

func many(item string, count int) string { return strings.Repeat(item+",", count-1) + item }

func answerWith(rows, members, errs string) []byte {
	return []byte(`{"data":{"repository":{"pullRequests":{"nodes":[` + rows + `]}` + members + `}},"errors":[` + errs + `]}`)
}

func withReviewers(count int) string {
	return row + `,"reviewRequests":{"nodes":[` + many(`{}`, count) + `]}}`
}

func TestAnAnswerLargerThanGitHubSendsIsNotRead(t *testing.T) {
	for excess, want := range []bool{true, false} {
		for what, body := range map[string][]byte{
			"rows":      answerWith(many(row+`}`, 100+excess), ``, ``),
			"reviewers": answerWith(withReviewers(100+excess), ``, ``),
			"errors":    answerWith(``, ``, many(`{}`, 20_000+excess)),
		} {
			if result, _ := Read(body, schema.Request{Limit: 1}); (result != nil) != want {
				t.Errorf("%d %s over the cap: got %+v", excess, what, result)
			}
		}
	}
}

func TestMemoryFollowsTheBytesAndNotTheShape(t *testing.T) {
	const n = 300_000
	for what, body := range map[string][]byte{
		"rows":      answerWith(many(`{}`, n), ``, ``),
		"reviewers": answerWith(withReviewers(n), ``, ``),
		"a path":    answerWith(``, ``, `{"path":[`+many(`""`, n)+`]}`),
		"lookups":   answerWith(``, `,`+many(`"pr7":{}`, n), ``),
		"keys":      answerWith(row+`,`+many(`"":0`, n)+`}`, ``, ``),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		Read(body, schema.Request{Limit: 100, BelievedOpen: []int{7}})
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 2*uint64(len(body)) {
			t.Errorf("%s: %d bytes for an answer of %d", what, spent, len(body))
		}
	}
}

func TestARepeatedKeyAroundTheListFailsTheCall(t *testing.T) {
	whole := string(answerWith(withReviewers(1), ``, ``))
	if result, _ := Read([]byte(whole), schema.Request{Limit: 1}); result == nil {
		t.Fatal("the whole answer was not read")
	}
	for key := range strings.FieldsSeq("data repository pullRequests nodes number title reviewRequests errors") {
		key = `"` + key + `":`
		if result, _ := Read([]byte(strings.Replace(whole, key, key+`null,`+key, 1)), schema.Request{Limit: 1}); result != nil {
			t.Errorf("%s twice: got %+v", key, result)
		}
	}
}

// The answer has 100 rows, each with a reviewer, and 100 lookups.
func BenchmarkRead(b *testing.B) {
	const more = `,"author":{"login":"a"},"mergedAt":null,"reviewDecision":"APPROVED","mergeStateStatus":"CLEAN",` +
		`"reviewRequests":{"pageInfo":{"hasNextPage":false},"nodes":[{"requestedReviewer":{"__typename":"User","login":"b"}}]}}`
	req := schema.Request{Limit: 100}
	var lookups strings.Builder
	for n := 1; n <= 100; n++ {
		req.BelievedOpen = append(req.BelievedOpen, n)
		fmt.Fprintf(&lookups, `,"pr%d":{"number":%[1]d,"state":"MERGED","mergedAt":"2026-07-30T09:15:00Z"}`, n)
	}
	body := answerWith(many(row+more, 100), lookups.String(), ``)
	for b.Loop() {
		if result, _ := Read(body, req); result == nil {
			b.Fatal("the answer was not read")
		}
	}
}
