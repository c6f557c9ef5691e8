// Package report tells the operator what happens: it is the one place that
// logs and counts calls and refusals.
package report

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/rs/zerolog"

	"stillopen/github"
	"stillopen/schema"
)

// A Reporter writes a server's log and keeps its metrics. It is safe for
// concurrent use.
type Reporter struct {
	log     zerolog.Logger
	dropped func() uint64
	metrics *metrics
	budgets *budgets
}

// New returns a Reporter. dropped, which may be nil, counts the lines that log has lost.
func New(log zerolog.Logger, dropped func() uint64) *Reporter {
	if dropped == nil {
		dropped = func() uint64 { return 0 }
	}
	return &Reporter{log: log, dropped: dropped, metrics: newMetrics(), budgets: newBudgets()}
}

// A Call is a call of the tool that has ended.
type Call struct {
	IDs     IDs
	Caller  string
	Repo    schema.Repo // zero if the arguments were refused
	Answer  github.Answer
	Failure *schema.Error
	Took    time.Duration
}

const outcomeOK = "ok"

// Report logs and counts a call.
func (r *Reporter) Report(c *Call) {
	level := zerolog.InfoLevel
	outcome := outcomeOK
	var belief *schema.Belief
	if c.Failure != nil {
		outcome = string(c.Failure.Code)
		if c.Failure.Code == schema.Internal {
			level = zerolog.ErrorLevel
		}
	} else if c.Answer.Result != nil {
		belief = c.Answer.Result.Belief
	}
	r.metrics.count(outcome, belief, c.Took, c.Answer.Waited)

	line := r.log.WithLevel(level).Str("request_id", c.IDs.Request)
	if c.IDs.Trace != "" {
		line.Str("trace_id", c.IDs.Trace)
	}
	line.Str("caller", c.Caller).Stringer("repo", c.Repo).Str("outcome", outcome)
	if belief != nil {
		line.Int("still_open", len(belief.StillOpen)).Int("falsified", len(belief.Falsified)).Int("unverifiable", len(belief.Unverifiable))
	}
	line.Float64("duration_ms", float64(c.Took.Microseconds())/1000)
	if x := c.Answer.Exchange; x != nil {
		line.Str("github_request_id", x.Header.Get("X-Github-Request-Id"))
	}
	if c.Failure != nil {
		if c.Failure.LimitedBy != "" {
			line.Str("limited_by", c.Failure.LimitedBy)
		}
		line.Err(c.Failure.Cause)
	}
	line.Msg("call")

	points := c.Answer.Points
	if warn := r.budgets.note(points); warn {
		r.log.Warn().Stringer("repo", c.Repo).Int("remaining", points.Remaining).Int("limit", points.Limit).Time("reset", points.Reset).
			Msg("under a tenth of GitHub's points are left; calls will fail if they run out before the reset")
	}
}

// Refuse answers a request that may not come in with a 401 or a 403, and
// counts it. It logs nothing, since anyone can send these.
func (r *Reporter) Refuse(w http.ResponseWriter, status int, message string) {
	r.metrics.refused.WithLabelValues(strconv.Itoa(status)).Inc()
	http.Error(w, message, status)
}

// WithLog lets the GitHub client warn, and at debug level log what it is told.
func (r *Reporter) WithLog(ctx context.Context, ids IDs) context.Context {
	if r.log.GetLevel() > zerolog.DebugLevel {
		return r.log.WithContext(ctx)
	}
	return r.log.With().Str("request_id", ids.Request).Logger().WithContext(ctx)
}

// Warnings is the log for libraries. It drops info lines, of which the SDK writes three a request.
func (r *Reporter) Warnings() slog.Handler {
	return zerolog.NewSlogHandler(r.log.Level(max(zerolog.WarnLevel, r.log.GetLevel())))
}
