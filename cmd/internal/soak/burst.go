package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"stillopen/schema"
)

func burstLimits() limits { return limits{"calls: ok": atLeast(places), countPeakMiB: under(300)} }

// soakWithLargeAnswers makes 50 calls at once. Their answers are padded to just
// under 8 MiB, which costs more than one that is too large to decode.
func soakWithLargeAnswers(ctx context.Context, o options, counts *tally) (err error) {
	answer := `{"data":{"repository":{"pullRequests":{"nodes":[]},"pr1":{"number":1,"state":"CLOSED"}}}}` + strings.Repeat(" ", 8_388_000)
	github := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) })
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
