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

// hostFor returns the host whose URLs count. If the settings could not be
// opened, it takes that of the text's first link to a pull request, if any.
func hostFor(finder *facts.Finder, text string) string {
	if finder != nil {
		return finder.Host
	}
	before, _, _ := strings.Cut(text, "/pull/")
	if parts := strings.Split(before, "/"); len(parts) >= 3 { // the host, the owner and the name
		return parts[len(parts)-3]
	}
	return "github.com"
}

// read finds the mentions and claims of the event.
func (t *turn) read(host string) (err error) {
	if t.toRead != "" {
		if t.reading, err = claims.Read(t.toRead, host); err != nil {
			return err
		}
	}
	switch {
	case t.Moment != agent.Stop: // the user's claims are not ours to check
		t.keepClaims(0)
		t.claimMerges(host)
	case !t.remembers: // the other claims are sent back only once, and that takes a note
		t.keepClaims(verify.OfState())
	}
	return nil
}

func (t *turn) keepClaims(kept claims.Set) {
	t.reading.Unbound &= kept
	for i := range t.reading.Mentions {
		t.reading.Mentions[i].Claims &= kept
	}
}

// claimMerges takes an attempt to merge a pull request for the claim that it has merged.
func (t *turn) claimMerges(host string) {
	merged := claims.SetOf(claims.Merged)
	for _, m := range mergesIn(t.Tools) {
		if ref, ok := m.ref(host); ok {
			t.reading.Mentions = slices.Insert(t.reading.Mentions, 0, claims.Mention{Ref: ref, Claims: merged})
		} else if m.isOfBranch(t.head) {
			t.reading.Unbound = merged
		}
	}
}

// locate gives the mentions their repositories. Its error says why bare numbers got none.
func (t *turn) locate(ctx context.Context, finder *facts.Finder) error {
	located, err := finder.Locate(ctx, t.reading.Mentions)
	t.passedOver = len(located) < len(t.reading.Mentions)
	t.mentions = claims.ByPull(located)
	if t.Moment != agent.Stop {
		t.mentions = t.mentions[:min(len(t.mentions), mostInPrompt)]
	}
	return err
}

// If the agent calls a pull request open or merged, and that cannot be checked,
// the user must hear why. These two report whether it does.

func (t *turn) claimsByNumber() bool {
	claimsState := func(m claims.Mention) bool { return m.Claims&verify.OfState() != 0 }
	return t.Moment == agent.Stop && slices.ContainsFunc(t.reading.Mentions, claimsState)
}

func (t *turn) claimsOfThePR() bool {
	return t.Moment == agent.Stop && t.onBranch && t.reading.Unbound&verify.OfState() != 0
}
