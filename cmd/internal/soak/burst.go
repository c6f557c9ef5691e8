package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"stillopen/schema"
)

func burstLimits() limits { return limits{"calls: ok": atLeast(places), countPeakMiB: under(300)} }

// hugeAnswer returns the largest answer that the server still reads: 2 MiB,
// with as many rows, reviewers and errors as are allowed.
func hugeAnswer() string {
	many := func(item string, count int) string { return strings.Repeat(item+",", count-1) + item }
	row := `{"number":2,"title":"T","url":"u","createdAt":"c","state":"OPEN","isDraft":false,"baseRefName":"b","headRefName":"h","headRefOid":"o",` +
		`"reviewRequests":{"nodes":[` + many(`{}`, 100) + `]}}`
	failure := `{"path":["` + strings.Repeat("x", 88) + `"]}`
	answer := `{"data":{"repository":{"pullRequests":{"nodes":[` + many(row, 100) + `]},"pr1":{"number":1,"state":"CLOSED"}}},` +
		`"errors":[` + many(failure, 20_000) + `]}`
	return answer + strings.Repeat(" ", 2<<20-len(answer))
}

// soakWithLargeAnswers makes 50 calls, whose answers all come at once.
func soakWithLargeAnswers(ctx context.Context, o options, counts *tally) (err error) {
	answer := hugeAnswer()
	var asked atomic.Int32
	allAsked := make(chan struct{})
	github := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // or the context would not end with the request
		if asked.Add(1) == places {
			close(allAsked)
		}
		select {
		case <-allAsked:
			_, _ = io.WriteString(w, answer)
		case <-r.Context().Done():
		}
	})
	server, err := start(ctx, o, counts, github, "--repo", "acme/board")
	if err != nil {
		return err
	}
	var calls errgroup.Group
	for range places {
		calls.Go(func() error {
			_, _, err := server.ask(ctx, "calls", "", schema.Request{BelievedOpen: []int{1}})
			return err
		})
	}
	return errors.Join(calls.Wait(), server.stop(ctx))
}
