package github

import (
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// classify puts each number in exactly one bucket, by its own row and its own
// errors alone.
func classify(numbers []int, rows object, errs []typedError) *schema.Belief {
	kinds := map[string][]string{} // the types of each alias's errors
	for _, e := range errs {
		if len(e.path) == 2 && e.path[0] == "repository" {
			kinds[e.path[1]] = append(kinds[e.path[1]], e.kind)
		}
	}
	belief := &schema.Belief{StillOpen: []int{}, Falsified: []schema.Falsified{}, Unverifiable: []schema.Unverifiable{}}
	for _, n := range numbers {
		key := alias(n)
		switch v := judge(n, rows[key], kinds[key]); {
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

// A verdict is a state, or else the reason that none can be given.
type verdict struct {
	state    string
	mergedAt *string
	doubt    schema.Reason
}

// judge is the table in docs/tool.md: the first case that fits decides.
func judge(number int, raw jsontext.Value, errorKinds []string) verdict {
	row := members(raw)
	state, mergedAt := str(row["state"]), row["mergedAt"]
	switch {
	case len(errorKinds) == 1 && errorKinds[0] == "NOT_FOUND" && raw.Kind() == 'n':
		return verdict{doubt: schema.NotFound}
	case len(errorKinds) > 0:
		return verdict{doubt: schema.LookupError}
	case string(row["number"]) != strconv.Itoa(number):
		return verdict{doubt: schema.Unresolved}
	case state != "OPEN" && state != "CLOSED" && state != "MERGED":
		return verdict{doubt: schema.UnrecognizedState}
	case state == "MERGED" && !isTime(mergedAt),
		state != "MERGED" && mergedAt != nil && mergedAt.Kind() != 'n':
		return verdict{doubt: schema.Unresolved}
	case state == "MERGED":
		return verdict{state: state, mergedAt: new(str(mergedAt))}
	default:
		return verdict{state: state}
	}
}

// isTime reports whether v is an RFC 3339 string. The JSON decoder holds to
// the RFC, where time.Parse lets a one-digit hour or a 24-hour offset pass.
func isTime(v jsontext.Value) bool {
	return v.Kind() == '"' && json.Unmarshal(v, new(time.Time)) == nil
}
