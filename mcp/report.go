package mcp

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"stillopen/schema"
)

const outcomeOK = "ok"

// report is the one place that logs and counts a call.
func (s *Server) report(who caller, o *outcome, took time.Duration) {
	level, result := zerolog.InfoLevel, outcomeOK
	var belief *schema.Belief
	var cause error
	if o.failure != nil {
		result, cause = string(o.failure.Code), o.failure.Cause
		if o.failure.Code == schema.Internal {
			level = zerolog.ErrorLevel
		}
	} else if o.answer.Result != nil {
		belief = o.answer.Result.Belief
	}
	s.metrics.count(result, belief, took, o.answer.Waited)

	line := s.cfg.Log.WithLevel(level).
		Str("request_id", who.requestID).
		Str("caller", who.name).
		Stringer("repo", o.request.Repo).
		Str("outcome", result)
	if belief != nil {
		line.Int("still_open", len(belief.StillOpen)).Int("falsified", len(belief.Falsified)).Int("unverifiable", len(belief.Unverifiable))
	}
	line.Float64("duration_ms", float64(took.Microseconds())/1000)
	if x := o.answer.Exchange; x != nil {
		line.Str("github_request_id", x.Header.Get("X-Github-Request-Id"))
	}
	line.Err(cause).Msg("call")
}

// withDebugLog lets the GitHub client log what it is told, at debug level only.
func (s *Server) withDebugLog(ctx context.Context, who caller) context.Context {
	if s.cfg.Log.GetLevel() > zerolog.DebugLevel {
		return ctx
	}
	return s.cfg.Log.With().Str("request_id", who.requestID).Logger().WithContext(ctx)
}

func newRequestID() string { return rand.Text() }

// requestID returns the caller's id if it is safe in any log or header, and
// otherwise a new one.
func requestID(given string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:=+/"
	if given == "" || len(given) > 128 || strings.TrimLeft(given, safe) != "" {
		return newRequestID()
	}
	return given
}
