package github

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"stillopen/github/internal/queue"
	"stillopen/schema"
)

const (
	maxInFlight = 50 // for one credential; half of what GitHub allows
	maxWaiting  = 1000

	queueRetry = 5 * time.Second // how long a call that the queue refuses is told to wait

	teamlessFor = 10 * time.Minute // how long to leave out the team fields, once GitHub has refused them

	maxRemembered = 10_000 // entries in each table that outlives a call
)

// A budgetID names whatever GitHub counts requests against. It is a hash, so
// that no table holds a caller's token.
type budgetID [sha256.Size]byte

func budgetOf(name string) budgetID { return sha256.Sum256([]byte(name)) }

// budgets keeps each credential within GitHub's limits.
//
// A queue exists only while its calls do, and only an answer from GitHub to a
// valid token adds a deadline. So a flood of made-up tokens neither grows
// these tables nor pushes a real credential out of them.
type budgets struct {
	queues *queue.Set[budgetID]

	pausing                    sync.Mutex // held to compare and replace a pause
	pausedUntil, teamlessUntil *lru.Cache[budgetID, time.Time]
}

func newBudgets() *budgets {
	return &budgets{
		queues:        queue.NewSet[budgetID](maxInFlight, maxWaiting),
		pausedUntil:   newTable[budgetID, time.Time](),
		teamlessUntil: newTable[budgetID, time.Time](),
	}
}

// newTable returns a bounded table that is safe for concurrent use.
func newTable[K comparable, V any]() *lru.Cache[K, V] {
	table, _ := lru.New[K, V](maxRemembered) // fails only for a size below 1
	return table
}

// halfway returns when a call that begins now stops waiting for a place, so
// that a request that is sent has time to finish. It is zero with no deadline.
func halfway(ctx context.Context) time.Time {
	deadline, ok := ctx.Deadline()
	if !ok {
		return time.Time{}
	}
	return deadline.Add(-time.Until(deadline) / 2)
}

// acquire waits for one of id's places, until giveUp.
func (b *budgets) acquire(ctx context.Context, id budgetID, giveUp time.Time) (release func(), _ *schema.Error) {
	if failure := b.paused(id); failure != nil {
		return nil, failure
	}
	release, err := b.queues.Enter(ctx, id, callerOf(ctx), giveUp)
	switch {
	case errors.Is(err, queue.ErrFull):
		return nil, limitedByQueue("too many calls are waiting for GitHub, so this one was not sent.")
	case errors.Is(err, queue.ErrLate):
		return nil, limitedByQueue("this call spent half of its time behind others that wait for GitHub, so it was not sent.")
	case err != nil:
		return nil, unanswered(ctx, err)
	}
	return release, nil
}

func limitedByQueue(why string) *schema.Error {
	return &schema.Error{Code: schema.RateLimited, Message: why, RetryIn: queueRetry, LimitedBy: "queue"}
}

// paused returns the failure for a credential that GitHub has told to wait.
// Calling on regardless can get an integration banned.
func (b *budgets) paused(id budgetID) *schema.Error {
	until, _ := b.pausedUntil.Get(id)
	if wait := time.Until(until); wait > 0 {
		return limitedByGitHub(wait)
	}
	return nil
}

// pause makes id wait. It never shortens an earlier wait.
func (b *budgets) pause(id budgetID, wait time.Duration) {
	b.pausing.Lock()
	defer b.pausing.Unlock()
	if earlier, _ := b.pausedUntil.Get(id); wait > time.Until(earlier) {
		b.pausedUntil.Add(id, time.Now().Add(wait))
	}
}

func (b *budgets) mayReadTeams(id budgetID) bool {
	until, _ := b.teamlessUntil.Get(id)
	return !time.Now().Before(until)
}

func (b *budgets) leaveOutTeams(id budgetID) { b.teamlessUntil.Add(id, time.Now().Add(teamlessFor)) }
