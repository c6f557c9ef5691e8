package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

const (
	places       = 50               // the requests that a credential has in flight
	latency      = time.Second      // of GitHub
	shortestRush = 12 * time.Second // it takes ten to fill the queue

	// One call in this many is a quiet caller's, and they take turns.
	quietEvery   = 15
	quietCallers = 10
	greedy       = quietCallers // the number of the caller who makes all the other calls
)

func overloadLimits() limits {
	return limits{
		countVerdicts: atLeast(1), countWrong: none(), countQuietFailed: none(), countAbandoned: none(), countPeakMiB: under(150),
		countCapacity: atLeast(85), "quiet calls: ok": atLeast(1), "greedy calls: rate-limited": atLeast(1),
	}
}

// A rush is callers who share one credential, and a GitHub that is only slow.
type rush struct {
	tenant   *tenant // whose repository they all ask about
	tally    *tally
	answered atomic.Int64
}

// soakWithOverload begins calls at three times the rate that one credential can
// serve, however the earlier ones fare.
func soakWithOverload(ctx context.Context, o options, counts *tally) (err error) {
	keys, err := os.CreateTemp("", "keys")
	if err != nil {
		return err
	}
	defer os.Remove(keys.Name())
	defer keys.Close()
	for caller := range greedy + 1 {
		fmt.Fprintf(keys, "caller-%d %s\n", caller, keyOf(caller))
	}
	r := &rush{tenant: newTenant(githubtest.New(), 0, o.seed), tally: counts}
	server, err := start(ctx, o, counts, r, "--repo", r.tenant.repo.String(), "--auth", "key", "--key-file", keys.Name())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.stop(ctx)) }()

	capacity := int(places * max(o.duration, shortestRush) / latency)
	began := time.Now()
	var calls errgroup.Group
	for i := range 3 * capacity {
		calls.Go(func() error { return r.call(ctx, server, i) })
		time.Sleep(time.Until(began.Add(time.Duration(i+1) * latency / (3 * places))))
	}
	// Only the answers so far count, and none could come in the first second.
	counts.add(countCapacity, 100*int(r.answered.Load())/(capacity-places))
	return calls.Wait()
}

func keyOf(caller int) string { return fmt.Sprintf("%040d", caller) }

// ServeHTTP is GitHub.
func (r *rush) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	truth := httptest.NewRecorder()
	r.tenant.fake.ServeHTTP(truth, req)
	select {
	case <-time.After(latency):
		_, _ = truth.Body.WriteTo(w)
	case <-req.Context().Done():
		r.tally.add(countAbandoned, 1)
	}
}

// call makes the i-th call and checks its answer. An error means that the server broke down.
func (r *rush) call(ctx context.Context, server *rig, i int) error {
	caller := greedy
	label := "greedy calls"
	if i%quietEvery == 0 {
		caller = i / quietEvery % quietCallers
		label = "quiet calls"
	}
	first := 1 + i%highestNumber
	numbers := []int{first, first + 1, first + 2, first + 3}
	result, _, err := server.ask(ctx, label, keyOf(caller), schema.Request{Limit: 30, BelievedOpen: numbers})
	if result != nil {
		r.answered.Add(1)
		r.tally.add(countWrong, wrongVerdicts(numbers, result.Belief, r.tenant.truth, false))
	} else if caller != greedy {
		r.tally.add(countQuietFailed, 1)
	}
	return err
}
