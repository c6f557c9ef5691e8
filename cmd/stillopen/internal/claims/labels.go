package claims

import (
	"slices"

	"stillopen/cmd/stillopen/internal/prose"
)

// markLabels finds the clauses that speak of later references, as the first two
// do in "Green and approved: #1", and those at which such a label stops.
func markLabels(clauses []clause, leadsIn bool) {
	firstRef := slices.IndexFunc(clauses, func(c clause) bool { return c.firstRef != nil })
	next := &clause{}
	for i := len(clauses) - 1; i >= 0; i-- {
		c := &clauses[i]
		if next.firstRef != nil && next.firstRef.leads {
			c.beforeRef = slices.Contains([]string{":", "-", "("}, c.after) || c.after == "," && len(next.words) == 1
		}
		c.isLabel = leadsIn || c.after == ":" || c.beforeRef
		switch {
		case c.firstRef != nil:
		case c.after == ":":
			c.announces = true
		case firstRef < 0 || i < firstRef:
			c.announces = leadsIn || c.beforeRef || next.announces && !next.startsPart()
		}
		if next.announces {
			next.endsLabel = !c.announces || c.after == ":"
		} else {
			next.endsLabel = next.startsPart() || next.before == "but" || next.before == "so"
		}
		next = c
	}
}

// implied returns what a label, a heading or a lead-in claims of the reference
// at i. It claims nothing unless that is an entry: what an item is about. Under
// "Open PRs", the entry of "- #1 follows #2" is #1.
func (s *sentence) implied(c *clause, i int, label *record) Set {
	ref := c.words[i].ref
	standsAlone := ref.leads || ref.refs[0].Enclosed  // "#1 for the parser" or "the parser (#1)"
	isLast := i == len(c.words)-1 && ref.grip == sure // "parser fix #1"
	if !standsAlone && !isLast {
		return 0
	}

	var claims Set
	switch {
	case label.said != 0:
		claims = label.claims() &^ SetOf(hinted) // "Done: #1" is about the writer's work
	case s.isListed(c) && !s.hadEntry:
		claims = s.scope.label
		s.hadEntry = true
	}

	// An entry that says more may be an exception: "#1 will follow", "#2 once CI passes".
	hasVerb := i+1 < len(c.words) && c.words[i+1].is(verb)
	switch {
	case !standsAlone || hasVerb || s.marks&(doubt|question|caveat) != 0:
		return claims & (SetOf(Open) | internal)
	case s.marks&(modal|wish|condition) != 0: // under "Merged", these are only words of its title
		return claims & (SetOf(Open, Merged) | internal)
	default:
		return claims
	}
}

// isListed reports whether s, of which c is a clause, starts an item, or is a
// row, or is a line of notes that starts with a reference.
func (s *sentence) isListed(c *clause) bool {
	if s.First && s.Kind == prose.Item || s.Kind.InTable() {
		return true
	}
	return c == &s.clauses[0] && c.firstRef.leads && (s.Fragment || len(c.words) == 1)
}
