package hook

import (
	"context"
	"time"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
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
	var finder *facts.Finder
	var badSetting error
	if claims.MayRefer(e.Text) { // most messages need no settings
		finder, badSetting = h.Settings.Open(ctx, e.Dir)
	}
	if badSetting != nil {
		return claims.Reading{}, fault{"setting", badSetting}
	}
	reading, err := claims.Read(e.Text, hostFor(finder, e.Text))
	if err != nil {
		return claims.Reading{}, fault{"input", err}
	}
	if len(reading.Mentions) == 0 {
		return reading, nil
	}

	// The mentions are given their repositories now, since the words that decide that must not be kept.
	located, err := finder.Locate(ctx, reading.Mentions)
	if len(located) < len(reading.Mentions) { // a loose claim could be about one that was passed over
		reading.Unbound &= claims.SetOf(claims.Open)
	}
	reading.Mentions = claims.ByPull(located)
	for i := range reading.Mentions {
		reading.Mentions[i].Given, reading.Mentions[i].Near = nil, nil
	}
	return reading, unlessNothingToCheck(err)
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
