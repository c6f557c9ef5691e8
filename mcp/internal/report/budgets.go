package report

import (
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"

	"stillopen/github"
)

const maxCredentials = 10_000 // an App has one for each installation

// budgets follows the points that each of the server's credentials has left.
// It is a collector, not a gauge, so that it can be absent: zero would read as
// a budget that is spent.
type budgets struct {
	fewest *prometheus.Desc

	mu           sync.Mutex // held to compare and replace an entry
	byCredential *lru.Cache[string, budget]
}

type budget struct {
	github.Points
	warnedUntil time.Time
}

func newBudgets() *budgets {
	table, _ := lru.New[string, budget](maxCredentials) // fails only for a size below 1
	return &budgets{byCredential: table, fewest: prometheus.NewDesc("stillopen_github_points_remaining",
		"The fewest points that GitHub reports left to a credential of the server's, until they reset.", nil, nil)}
}

// note takes in what one answer said, and reports whether that is worth a warning.
func (b *budgets) note(p github.Points) (warn bool) {
	now := time.Now()
	if !p.Reset.After(now) {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	held, _ := b.byCredential.Get(p.Credential)
	// Answers arrive out of order, and points come back only with a reset.
	if p.Remaining < held.Remaining || p.Reset.After(held.Reset) {
		held.Points = p
	}
	warn = p.Remaining*10 < p.Limit && !now.Before(held.warnedUntil)
	if warn {
		held.warnedUntil = p.Reset
	}
	b.byCredential.Add(p.Credential, held)
	return warn
}

func (b *budgets) Describe(descs chan<- *prometheus.Desc) { descs <- b.fewest }

func (b *budgets) Collect(metrics chan<- prometheus.Metric) {
	var left []int
	for _, held := range b.byCredential.Values() {
		if time.Now().Before(held.Reset) {
			left = append(left, held.Remaining)
		}
	}
	if len(left) > 0 {
		metrics <- prometheus.MustNewConstMetric(b.fewest, prometheus.GaugeValue, float64(slices.Min(left)))
	}
}
