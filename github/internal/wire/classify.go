package wire

import "stillopen/schema"

// A lookup is the part of a pull request's row that a verdict rests on.
type lookup struct {
	row, number, state, mergedAt value
}

// read reads key's value, if it is one of l's.
func (l *lookup) read(s *scanner, key string) {
	switch key {
	case "number":
		s.keep(&l.number)
	case "state":
		s.keep(&l.state)
	case "mergedAt":
		s.keep(&l.mergedAt)
	}
}

// A verdict is a state, or else the reason that none can be given.
type verdict struct {
	state    string
	mergedAt *string
	doubt    schema.Reason
}

// judge is the table in docs/tool.md: the first case that fits decides.
func judge(number int, l lookup, errorKinds []string) verdict {
	switch state := l.state.text(); {
	case len(errorKinds) == 1 && errorKinds[0] == "NOT_FOUND" && l.row == null:
		return verdict{doubt: schema.NotFound}
	case len(errorKinds) > 0:
		return verdict{doubt: schema.LookupError}
	case l.row != anObject || number < 1 || l.number.positive() != number:
		return verdict{doubt: schema.Unresolved}
	case state != "OPEN" && state != "CLOSED" && state != "MERGED":
		return verdict{doubt: schema.UnrecognizedState}
	case state == "MERGED" && !l.mergedAt.isTime(),
		state != "MERGED" && !l.mergedAt.missing():
		return verdict{doubt: schema.Unresolved}
	default:
		return verdict{state: state, mergedAt: l.mergedAt.optional()}
	}
}

// classify puts each number in exactly one bucket, by its own row and its own
// errors alone.
func classify(numbers []int, lookups map[int]*lookup, errs []typedError) *schema.Belief {
	kinds := kindsByNumber(errs)
	belief := &schema.Belief{StillOpen: []int{}, Falsified: []schema.Falsified{}, Unverifiable: []schema.Unverifiable{}}
	for _, n := range numbers {
		switch v := judge(n, *lookups[n], kinds[n]); {
		case v.doubt != "":
			belief.Unverifiable = append(belief.Unverifiable, schema.Unverifiable{Number: n, Reason: v.doubt})
		case v.state == "OPEN":
			belief.StillOpen = append(belief.StillOpen, n)
		default:
			belief.Falsified = append(belief.Falsified, schema.Falsified{Number: n, State: v.state, MergedAt: v.mergedAt})
		}
	}
	return belief
}

// kindsByNumber returns the types of each lookup's errors.
func kindsByNumber(errs []typedError) map[int][]string {
	kinds := map[int][]string{}
	for _, e := range errs {
		if n := aliased(e.alias); n != 0 {
			kinds[n] = append(kinds[n], e.kind)
		}
	}
	return kinds
}
