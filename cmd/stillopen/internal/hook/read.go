package hook

import (
	"context"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/facts"
	"stillopen/cmd/stillopen/internal/verify"
)

const mostInPrompt = 100

// anyHost serves for a text whose URLs do not matter.
const anyHost = "github.com"

// read finds the mentions and claims of the event. URLs count if they are on host.
func (t *turn) read(host string) (err error) {
	if t.text != "" {
		if t.said, err = claims.Read(t.text, host); err != nil {
			return err
		}
	}
	switch {
	case t.Moment != agent.Stop: // the user's claims are not ours to check
		t.keepClaims(0)
		return t.readMerges(host)
	case !t.remembers: // any other would be sent back at every turn
		t.keepClaims(verify.OfState())
	}
	return nil
}

func (t *turn) keepClaims(kept claims.Set) {
	t.said.Unbound &= kept
	for i := range t.said.Mentions {
		t.said.Mentions[i].Claims &= kept
	}
}

// readMerges takes an attempt to merge a pull request for the claim that it has merged.
func (t *turn) readMerges(host string) error {
	merged := claims.SetOf(claims.Merged)
	for _, target := range mergesIn(t.Tools) {
		if target == theCurrentOne {
			t.said.Unbound = merged
		}
		reading, err := claims.Read(target, host)
		if err != nil {
			return err
		}
		for _, m := range reading.Mentions {
			m.Claims = merged
			t.said.Mentions = slices.Insert(t.said.Mentions, 0, m)
		}
	}
	return nil
}

// locate gives the mentions their repositories. Its error says why bare numbers got none.
func (t *turn) locate(ctx context.Context, finder *facts.Finder) error {
	located, err := finder.Locate(ctx, t.said.Mentions)
	t.passedOver = len(located) < len(t.said.Mentions)
	t.mentions = claims.ByPull(located)
	if t.Moment != agent.Stop {
		t.mentions = t.mentions[:min(len(t.mentions), mostInPrompt)]
	}
	return err
}

// claimsOfThePR reports whether the message calls "the PR" open or merged.
func (t *turn) claimsOfThePR() bool {
	return t.Moment == agent.Stop && t.said.Unbound&verify.OfState() != 0
}

// mayClaim reports whether the message could call a pull request open or
// merged, on whatever host. If it does and nothing can be checked, the user must hear so.
func (t *turn) mayClaim() bool {
	if t.Moment != agent.Stop {
		return false
	}
	reading, _ := claims.Read(t.text, anyHost) // one that is too long has no mentions
	claimsState := func(m claims.Mention) bool { return m.Claims&verify.OfState() != 0 }
	return strings.Contains(t.text, "/pull/") || slices.ContainsFunc(reading.Mentions, claimsState)
}
