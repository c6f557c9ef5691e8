package schema

import "math"

// The bounds of a [Request].
const (
	MaxBelieved = 100           // numbers in one call
	MaxNumber   = math.MaxInt32 // the largest GraphQL Int

	maxLimit     = 100 // the largest page that GitHub serves
	defaultLimit = 30
)

// A Request is one call of the tool. One that comes from [Parser.Parse] is
// valid, and has its defaults filled in.
type Request struct {
	Repo  Repo  `json:"repo,omitzero" jsonschema:"The repository, as OWNER/NAME."`
	State State `json:"state,omitzero" jsonschema:"Filters the list, never the verdicts. Default open. closed means closed without merging."`
	Limit int   `json:"limit,omitzero" jsonschema:"Rows to list, 1 to 100, newest created first. Default 30."`

	// BelievedOpen is nil when the caller states no belief. An empty belief is
	// still a belief, and is answered with three empty buckets.
	BelievedOpen []int `json:"believedOpen,omitzero" jsonschema:"Up to 100 distinct pull request numbers that you believe are open. Each is looked up on its own, whatever state and limit are."`
}

// A State filters the list of pull requests.
type State string

// The states that a list can be filtered by.
const (
	Open   State = "open"
	Closed State = "closed" // without merging
	Merged State = "merged"
	All    State = "all"
)
