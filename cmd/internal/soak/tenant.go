package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"time"

	"stillopen/cmd/internal/launch"
	"stillopen/github/githubtest"
	"stillopen/schema"
)

// A tenant's numbers run to this; every seventh is not a pull request.
const highestNumber = 120

// A tenant is one caller. It makes one call at a time and changes its
// repository only between calls, so it knows the truth of each exactly.
type tenant struct {
	world *world
	repo  schema.Repo
	token string
	truth map[int]string // state by number
	rand  *rand.Rand

	mu        sync.Mutex
	faultRand *rand.Rand
	corrupted bool // an answer to the present call was
}

func newTenant(w *world, id int, seed uint64) *tenant {
	t := &tenant{
		world:     w,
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
	t.world.fake.Put(t.repo.String(), githubtest.PullRequest{Number: number, State: t.truth[number], Title: "A change", Author: "agent"})
}

// nextFault returns nil nine times in ten.
func (t *tenant) nextFault(faults []fault) *fault {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.faultRand.IntN(10) > 0 {
		return nil
	}
	f := &faults[t.faultRand.IntN(len(faults))]
	t.corrupted = t.corrupted || f.kind == "corrupted"
	return f
}

func (t *tenant) takeCorrupted() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	was := t.corrupted
	t.corrupted = false
	return was
}

// call makes one call and checks its answer. An error means that the server broke down.
func (t *tenant) call(ctx context.Context, client *http.Client, url string) error {
	numbers := t.rand.Perm(highestNumber)[:1+t.rand.IntN(schema.MaxBelieved)]
	for i := range numbers {
		numbers[i]++
	}
	t.change(numbers[0]) // so that a remembered answer would be a wrong one
	call, err := launch.NewCall(schema.Request{Repo: t.repo, Limit: 1 + t.rand.IntN(30), BelievedOpen: numbers}, "2025-11-25")
	if err != nil {
		return err
	}
	call.Header.Set("Authorization", "Bearer "+t.token)
	var body bytes.Buffer
	if err := call.Send(ctx, client, url, &body); err != nil {
		return err
	}
	var reply struct {
		Result struct {
			IsError           bool
			Content           []struct{ Text string }
			StructuredContent *schema.Result
		}
	}
	err = json.Unmarshal(body.Bytes(), &reply)
	result := reply.Result.StructuredContent
	if err != nil || len(reply.Result.Content) != 1 || reply.Result.IsError != (result == nil) || result != nil && result.Belief == nil {
		return fmt.Errorf("neither an answer nor a failure: %s", &body)
	}

	tally, corrupted := t.world.tally, t.takeCorrupted()
	tally.add("calls", 1)
	if result == nil {
		return t.failed(reply.Result.Content[0].Text)
	}
	tally.add("calls: ok", 1)
	tally.add(countVerdicts, len(numbers))
	tally.add(countWrong, wrongVerdicts(numbers, result.Belief, t.truth, corrupted))
	for _, row := range result.PullRequests {
		if !strings.Contains(row.URL, "/"+t.repo.String()+"/") {
			tally.add(countCrossed, 1)
		}
	}
	return nil
}

func (t *tenant) failed(message string) error {
	code, _, _ := strings.Cut(message, ":")
	t.world.tally.add("calls: "+code, 1)
	if schema.Code(code) == schema.RateLimited {
		time.Sleep(250 * time.Millisecond) // impatient, so that some calls meet the server's own wait
	} else if schema.Code(code) != schema.GitHubUnavailable {
		return fmt.Errorf("no fault should lead to this: %s", message)
	}
	return nil
}

// wrongVerdicts counts the numbers that are missing, repeated, not asked for,
// or judged against the truth. Doubt is right only about a corrupted answer.
func wrongVerdicts(asked []int, belief *schema.Belief, truth map[int]string, corrupted bool) (wrong int) {
	const doubt = "?"
	said := map[int][]string{}
	for _, n := range belief.StillOpen {
		said[n] = append(said[n], "OPEN")
	}
	for _, f := range belief.Falsified {
		if f.State == "OPEN" {
			wrong++
		}
		said[f.Number] = append(said[f.Number], f.State)
	}
	for _, u := range belief.Unverifiable {
		state := doubt
		if u.Reason == schema.NotFound {
			state = "" // as truth has it
		}
		said[u.Number] = append(said[u.Number], state)
	}
	for _, n := range asked {
		if s := said[n]; len(s) != 1 || s[0] != truth[n] && (s[0] != doubt || !corrupted) {
			wrong++
		}
		delete(said, n)
	}
	return wrong + len(said)
}
