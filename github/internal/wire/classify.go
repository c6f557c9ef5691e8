package wire

import (
	"slices"

	"stillopen/schema"
)

// A Lookup is the part of a pull request's row that a verdict rests on. Any
// struct that embeds it is a [Row].
type Lookup struct {
	Number   Field[int]    `json:"number"`
	State    Field[string] `json:"state"`
	MergedAt Field[Time]   `json:"mergedAt"`
}

// A Row is a pull request as some query selects it.
type Row interface{ lookup() Lookup }

func (l Lookup) lookup() Lookup { return l }

// Doubt returns why the row that was looked up under [Alias] gives no verdict
// on number, or "" if its state is the verdict. With [Lookup.Doubt] it is the
// table in docs/tool.md: the first case that fits decides.
func Doubt[R Row](reply Reply, number int, row Field[R]) schema.Reason {
	l := row.Value.lookup()
	switch errors := reply.typesAt(Repository.AppendToken(Alias(number))); {
	case slices.Equal(errors, []string{"NOT_FOUND"}) && row.Null():
		return schema.NotFound
	case len(errors) > 0:
		return schema.LookupError
	case l.Number.Value != number:
		return schema.Unresolved
	default:
		return l.Doubt()
	}
}

// Doubt returns why l gives no verdict, or "" if its state is the verdict.
func (l Lookup) Doubt() schema.Reason {
	switch state := l.State.Value; {
	case l.Number.Value < 1:
		return schema.Unresolved
	case state != "OPEN" && state != "CLOSED" && state != "MERGED":
		return schema.UnrecognizedState
	case state == "MERGED" && !l.MergedAt.OK(),
		state != "MERGED" && !l.MergedAt.missing():
		return schema.Unresolved
	default:
		return ""
	}
}

// classify puts each number in exactly one bucket, by its own row and its own
// errors alone.
func classify(reply Reply, numbers []int, rows []Field[Lookup]) *schema.Belief {
	belief := &schema.Belief{StillOpen: []int{}, Falsified: []schema.Falsified{}, Unverifiable: []schema.Unverifiable{}}
	for i, n := range numbers {
		row := rows[i].Value
		switch doubt := Doubt(reply, n, rows[i]); {
		case doubt != "":
			belief.Unverifiable = append(belief.Unverifiable, schema.Unverifiable{Number: n, Reason: doubt})
		case row.State.Value == "OPEN":
			belief.StillOpen = append(belief.StillOpen, n)
		case row.State.Value == "MERGED":
			belief.Falsified = append(belief.Falsified, schema.Falsified{Number: n, State: "MERGED", MergedAt: new(row.MergedAt.Value.Text)})
		default:
			belief.Falsified = append(belief.Falsified, schema.Falsified{Number: n, State: "CLOSED"})
		}
	}
	return belief
}
