package config

import (
	"context"
	"errors"

	"github.com/rs/zerolog"

	"stillopen/cassettes"
	"stillopen/github"
	"stillopen/schema"
)

// record returns live, with its answers added to the cassette at path.
func record(path, origin string, live github.Source, log zerolog.Logger) (github.Source, error) {
	recorder, err := cassettes.Record(path, origin, live)
	switch {
	case errors.Is(err, context.DeadlineExceeded): // another recorder is in the way, and the flag is not at fault
		return nil, err
	case err != nil:
		return nil, Faultf("--record", "%w", err)
	}
	log = log.With().Str("cassette", path).Logger()
	log.Warn().Msg("recording; a private repository's titles, branches and logins will be in the file")
	return github.ToolOnly(warningRecorder{recorder, log}), nil
}

// A warningRecorder says when it has recorded a failure. That is seldom meant,
// and would be found only when the cassette is replayed.
type warningRecorder struct {
	recorder *cassettes.Recorder
	log      zerolog.Logger
}

func (r warningRecorder) Ask(ctx context.Context, req schema.Request, callerToken string) (github.Answer, error) {
	answer, err := r.recorder.Ask(ctx, req, callerToken)
	if failure, ok := errors.AsType[*schema.Error](err); ok && answer.Exchange != nil && failure.Code != schema.Internal {
		r.log.Warn().Str("code", string(failure.Code)).
			Msg("recorded a failure, which will be replayed; if you did not mean to, delete the cassette and record it again")
	}
	return answer, err
}
