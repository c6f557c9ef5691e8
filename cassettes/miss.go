package cassettes

import (
	"fmt"
	"slices"
	"strings"

	"stillopen/schema"
)

// miss says what was asked and what the cassette holds, nearest first, in a
// message whose length does not grow with the cassette.
func (p *Player) miss(asked call) error {
	const shown, numbersShown = 5, 12

	held := slices.Clone(p.calls)
	slices.SortStableFunc(held, func(a, b call) int { return a.distance(asked) - b.distance(asked) })

	var list []string
	for _, c := range held[:min(len(held), shown)] {
		text := c.describe(numbersShown)
		if c.covers(asked) { // had it succeeded, it would have answered this call
			text += ", which failed"
		}
		list = append(list, text)
	}
	switch {
	case len(held) == 0:
		list = append(list, "nothing")
	case len(held) > shown:
		list = append(list, fmt.Sprintf("and %d other calls", len(held)-shown))
	}
	return &schema.Error{Code: schema.ReplayMiss, Message: fmt.Sprintf(
		"no recording answers %s. The cassette holds %s. Ask for what it holds, or add this call with --record.",
		asked.describe(schema.MaxBelieved), strings.Join(list, "; "))}
}

func (c call) describe(numbersShown int) string {
	text := fmt.Sprintf("%q, state %q, limit %d", c.Repo, c.State, c.Limit)
	if n := len(c.BelievedOpen); n > numbersShown {
		return fmt.Sprintf("%s, believedOpen %v and %d more", text, c.BelievedOpen[:numbersShown], n-numbersShown)
	} else if n > 0 {
		return fmt.Sprintf("%s, believedOpen %v", text, c.BelievedOpen)
	}
	return text
}
