package report

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"stillopen/schema"
)

// Every label's values come from a fixed set. None names a repository, a
// caller or a token.
type metrics struct {
	calls, beliefs, refused *prometheus.CounterVec
	callTime, githubTime    prometheus.Histogram
}

const (
	verdictStillOpen = "still-open"
	verdictFalsified = "falsified"
)

func newMetrics() *metrics {
	seconds := []float64{.005, .025, .1, .25, .5, 1, 2.5, 5, 10, 20}
	m := &metrics{
		calls: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "stillopen_calls_total", Help: "Tool calls, by ok or error code.",
		}, []string{"outcome"}),
		beliefs: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "stillopen_beliefs_total", Help: "Numbers checked, by verdict or by the reason for none.",
		}, []string{"verdict"}),
		refused: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "stillopen_requests_refused_total", Help: "HTTP requests refused with 401 or 403.",
		}, []string{"status"}),
		callTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "stillopen_call_duration_seconds", Help: "Time for a whole tool call.", Buckets: seconds,
		}),
		githubTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "stillopen_github_duration_seconds", Help: "Time that a call spent in GraphQL requests, if it sent any.", Buckets: seconds,
		}),
	}
	// A series that starts at zero lets rate() see its first event.
	m.calls.WithLabelValues(outcomeOK)
	for _, code := range schema.Codes() {
		m.calls.WithLabelValues(string(code))
	}
	m.beliefs.WithLabelValues(verdictStillOpen)
	m.beliefs.WithLabelValues(verdictFalsified)
	for _, reason := range schema.Reasons() {
		m.beliefs.WithLabelValues(string(reason))
	}
	m.refused.WithLabelValues("401")
	m.refused.WithLabelValues("403")
	return m
}

func (m *metrics) count(outcome string, belief *schema.Belief, took, waited time.Duration) {
	m.calls.WithLabelValues(outcome).Inc()
	m.callTime.Observe(took.Seconds())
	if waited > 0 {
		m.githubTime.Observe(waited.Seconds())
	}
	if belief == nil {
		return
	}
	m.beliefs.WithLabelValues(verdictStillOpen).Add(float64(len(belief.StillOpen)))
	m.beliefs.WithLabelValues(verdictFalsified).Add(float64(len(belief.Falsified)))
	for _, u := range belief.Unverifiable {
		m.beliefs.WithLabelValues(string(u.Reason)).Inc()
	}
}

// Metrics serves GET /metrics.
func (r *Reporter) Metrics() http.Handler {
	dropped := prometheus.NewCounterFunc(prometheus.CounterOpts{
		Name: "stillopen_log_lines_dropped_total", Help: "Log lines lost because the log was stuck or closed.",
	}, func() float64 { return float64(r.dropped()) })
	m := r.metrics
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.calls, m.beliefs, m.refused, m.callTime, m.githubTime, dropped, r.budgets,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return mux
}
