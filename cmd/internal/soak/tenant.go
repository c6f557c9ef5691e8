package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"stillopen/github/githubtest"
	"stillopen/schema"
)

const tenants = 200
const highestNumber = 120 // of a tenant; every seventh is not a pull request

// A tenant is one caller. It makes one call at a time and changes its
// repository only between calls, so it knows the truth of each exactly.
type tenant struct {
	fake  *githubtest.GitHub
	repo  schema.Repo
	token string
	truth map[int]string // state by number
	rand  *rand.Rand

	mu        sync.Mutex // guards faultRand
	faultRand *rand.Rand
	corrupted atomic.Bool // GitHub has corrupted an answer to the present call
}

func newTenant(fake *githubtest.GitHub, id int, seed uint64) *tenant {
	t := &tenant{
		fake:      fake,
		repo:      schema.Repo{Owner: fmt.Sprint("tenant-", id), Name: "work"},
		token:     fmt.Sprint("token-of-tenant-", id),
		truth:     map[int]string{},
		rand:      rand.New(rand.NewPCG(seed, uint64(2*id))),
		faultRand: rand.New(rand.NewPCG(seed, uint64(2*id+1))),
	}
	for n := 1; n <= highestNumber; n++ {
		t.change(n)
	}
	return t
}

func (t *tenant) change(number int) {
	if number%7 == 0 {
		return
	}
	t.truth[number] = []string{"OPEN", "CLOSED", "MERGED"}[t.rand.IntN(3)]
	t.fake.Put(t.repo.String(), githubtest.PullRequest{Number: number, State: t.truth[number], Title: "A change", Author: "agent"})
}

// nextFault returns nil nine times in ten.
func (t *tenant) nextFault(faults []fault) *fault {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.faultRand.IntN(10) > 0 {
		return nil
	}
	f := &faults[t.faultRand.IntN(len(faults))]
	if f.kind == "corrupted" {
		t.corrupted.Store(true)
	}
	return f
}

// call makes one call and checks its answer. An error means that the server broke down.
func (t *tenant) call(ctx context.Context, server *rig) error {
	numbers := t.rand.Perm(highestNumber)[:1+t.rand.IntN(schema.MaxBelieved)]
	for i := range numbers {
		numbers[i]++
	}
	t.change(numbers[0]) // so that a remembered answer would be a wrong one
	result, code, err := server.ask(ctx, "calls", t.token, schema.Request{Repo: t.repo, Limit: 1 + t.rand.IntN(30), BelievedOpen: numbers})
	corrupted := t.corrupted.Swap(false)
	if code == schema.RateLimited {
		time.Sleep(250 * time.Millisecond) // too short, so that the server must hold some calls back
	}
	if result == nil {
		return err
	}
	server.tally.add(countWrong, wrongVerdicts(numbers, result.Belief, t.truth, corrupted))
	for _, row := range result.PullRequests {
		if !strings.Contains(row.URL, "/"+t.repo.String()+"/") {
			server.tally.add(countCrossed, 1)
		}
	}
	return nil
}
