// Package agent has the words in which the hook and an agent's client speak,
// whichever client it is: an [Event] in, and a [Reply] out.
package agent

// A Moment is when in a session an event comes.
type Moment int

// The moments.
const (
	Ignored   Moment = iota // the event is none of the hook's business
	Start                   // a session starts or resumes
	Prompt                  // a turn is about to begin
	AfterTool               // in the middle of a turn
	Spoke                   // the agent has written a message, and a Stop with no Text goes with it
	Stop                    // a turn is about to end
)

// An Event is what a client tells the hook.
type Event struct {
	Name    string // the client's own name for it
	Moment  Moment
	Session string // "" if the client gives none
	Dir     string // the folder that the agent works in

	// Subagent is set if the event is not the main agent's.
	Subagent bool

	// Compacted is set at a Start if the agent's memory has been cut down to a summary.
	Compacted bool

	// Text is the user's prompt, or else the agent's message.
	Text string

	// WholeTurn is set at a Stop if Text also holds the turn's earlier messages.
	WholeTurn bool

	// Turn is set by a client whose Stop has no Text. It pairs a Stop with its
	// Spoke, which may come before or after it.
	Turn string

	Tools []ToolCall // at AfterTool
	Round Round      // at a Stop
}

// A Round says which of a turn's stops this is, as far as the client knows.
type Round int

// The rounds.
const (
	UnknownRound Round = iota // the client loses count
	FirstRound
	LaterRound // some hook has sent the agent back in this turn
)

// A ToolCall is one call that the agent has just made.
type ToolCall struct {
	Name    string
	Command string // of a shell

	// The pull request that an MCP tool of GitHub's was given, if any.
	Owner, Repo string
	Number      int

	// Result returns the text of the tool's answer. That can be large, and is
	// seldom needed, so it is not decoded until then.
	Result func() string
}

// A Reply is what the hook has to say. Each client passes on what it can.
type Reply struct {
	Briefing string // for the agent to read before its next step
	SendBack string // why the agent must not stop yet
	ToUser   string // shown to the user, and not to the agent
}
