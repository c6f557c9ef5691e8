package claims

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryRowHasABit(t *testing.T) {
	if last := rowSet(1) << (len(rows()) - 1); last == 0 {
		t.Errorf("a rowSet is too narrow for %d rows", len(rows()))
	}
}

// patternsAndCues returns every pattern of the tables, and the cues among them.
func patternsAndCues() (patterns []pattern, cues []*cue) {
	for _, e := range lexicon() {
		for _, h := range e.hedges {
			patterns = append(patterns, h.pattern)
		}
		for _, q := range slices.Concat(e.cues, e.lookalikes, e.elsewhere) {
			patterns = append(append(patterns, q.pattern), q.sequels...)
		}
		cues = append(cues, e.cues...)
	}
	return patterns, cues
}

// A slip in a wording would otherwise only make it never fit.
func TestWordingsAreWellFormed(t *testing.T) {
	patterns, _ := patternsAndCues()
	for _, p := range patterns {
		if first := p.steps[0]; first.optional || first.gap != "" {
			t.Errorf("%v does not start with a word", p.steps)
		}
		for _, s := range p.steps {
			for _, word := range s.choices {
				if word != "?" && strings.ContainsAny(word, "<>^$:*…?,'") || word == "and" {
					t.Errorf("%v has %q, which no clause has", p.steps, word)
				}
			}
		}
	}
}

func TestTheEarlyExitLosesNoUnboundClaim(t *testing.T) {
	isNoticed := func(s step) bool {
		isMissed := func(word string) bool { return !mayClaim(word) && !strings.Contains(word, "#") && word != "the-pr" }
		return !s.optional && !slices.ContainsFunc(s.choices, isMissed)
	}
	_, cues := patternsAndCues()
	for _, q := range cues {
		mayBeUnbound := q.kind != denial && q.row.claims&^SetOf(Open, Merged)&^internal != 0
		if mayBeUnbound && !slices.ContainsFunc(q.steps, isNoticed) {
			t.Errorf("%v has none of the unboundStems", q.steps)
		}
	}
}
