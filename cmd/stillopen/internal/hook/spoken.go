package hook

import (
	"context"
	"time"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/session"
)

// Some clients give the agent's message in one event, and take the reply in
// another, in either order. The note passes on what was read, and not the text.

func (h Hook) keepSpoken(ctx context.Context, e agent.Event) error {
	reading, readErr := h.readSpoken(ctx, e)
	reading.Mentions = reading.Mentions[:min(len(reading.Mentions), refs.MaxRefs)]
	_, _ = h.Store.Update(e.Session, func(note *session.Note) { // with no note, the stop has no message
		note.Spoken = session.Spoken{Turn: session.DigestOf(e.Turn), Reading: reading}
	})
	return readErr
}

func (h Hook) readSpoken(ctx context.Context, e agent.Event) (claims.Reading, error) {
	host := anyHost // which only a reference can need
	if claims.MayRefer(e.Text) {
		finder, err := h.Settings.Open(ctx, e.Dir)
		if err != nil {
			return claims.Reading{}, fault{"setting", err}
		}
		host = finder.Host
	}
	reading, err := claims.Read(e.Text, host)
	if err != nil {
		return claims.Reading{}, fault{"input", err}
	}
	return reading, nil
}

// awaitSpoken returns what was read in the message that goes with a stop. If none comes in time, nothing was.
func (h Hook) awaitSpoken(ctx context.Context, e agent.Event) claims.Reading {
	const longest, between = 2 * time.Second, 25 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, min(longest, h.Timeout/2))
	defer cancel()
	for {
		if note, err := h.Store.Read(e.Session); err == nil && note.Spoken.Turn == session.DigestOf(e.Turn) {
			return note.Spoken.Reading
		}
		select {
		case <-time.After(between):
		case <-ctx.Done():
			return claims.Reading{}
		}
	}
}
