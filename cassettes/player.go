package cassettes

import (
	"context"
	_ "embed" // for the demo
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"stillopen/github"
	"stillopen/schema"
)

//go:embed demo.yaml
var demo string

// DemoRepo is the repository that [Demo] holds.
const DemoRepo = "acme/board"

// A Player is the [github.Asker] that answers from a cassette. It is safe for
// concurrent use.
type Player struct {
	entries   []entry // in the order recorded, each with its call made normal
	calls     []call  // the distinct ones
	sequences map[string]*sequence
}

// A sequence holds the recordings of one call.
type sequence struct {
	entries []*entry
	played  atomic.Int64
}

// Replay loads the cassette at path.
func Replay(path string) (*Player, error) {
	data, err := read(path, maxSize, errTooLarge)
	if err != nil {
		return nil, about("cassette", path, err)
	}
	return load(path, data)
}

// Demo loads the cassette that is built in.
func Demo() (*Player, error) { return load("demo.yaml", []byte(demo)) }

func load(path string, data []byte) (*Player, error) {
	entries, _, err := parse(data)
	if err != nil {
		return nil, about("cassette", path, err)
	}
	p := &Player{entries: entries, sequences: map[string]*sequence{}}
	for i := range entries {
		e := &entries[i]
		e.Call = e.Call.normal()
		e.Request.Body = "" // frees the query's text, which a replay never uses
		key := e.Call.key()
		if p.sequences[key] == nil {
			p.sequences[key] = new(sequence)
			p.calls = append(p.calls, e.Call)
		}
		p.sequences[key].entries = append(p.sequences[key].entries, e)
	}
	return p, nil
}

// Ask implements [github.Asker]. Recordings of the same call answer in order,
// and the last repeats. Otherwise the latest success that covers the call
// answers. Otherwise the call fails with [schema.ReplayMiss].
func (p *Player) Ask(_ context.Context, req schema.Request, _ string) (github.Answer, error) {
	asked := callOf(req).normal()
	if s := p.sequences[asked.key()]; s != nil {
		next := min(s.played.Add(1), int64(len(s.entries))) - 1
		return s.entries[next].play(req)
	}
	for i := len(p.entries) - 1; i >= 0; i-- {
		if e := &p.entries[i]; e.Call.covers(asked) {
			if answer, err := e.play(req); err == nil {
				return answer, nil
			}
		}
	}
	return github.Answer{}, p.miss(asked)
}

// normal returns one spelling for all the calls that mean the same.
func (c call) normal() call {
	c.Repo = strings.ToLower(c.Repo)
	c.BelievedOpen = slices.Sorted(slices.Values(c.BelievedOpen))
	return c
}

func (c call) key() string { return fmt.Sprintln(c.Repo, c.State, c.Limit, c.BelievedOpen) }

// covers reports whether c asked for all that other does. Both are normal.
func (c call) covers(other call) bool { return c.distance(other) == 0 && c.Limit >= other.Limit }

// distance ranks how far c is from covering other, their limits aside.
func (c call) distance(other call) int {
	switch {
	case c.Repo != other.Repo:
		return 3
	case c.State != other.State:
		return 2
	}
	for _, number := range other.BelievedOpen {
		if _, found := slices.BinarySearch(c.BelievedOpen, number); !found {
			return 1
		}
	}
	return 0
}
