package clients

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/text"
)

// A Dialect is the form of a client's events, and of the replies that it takes.
type Dialect interface {
	// Read reads one event, and does not wait for the end of input. The Moment is
	// [agent.Ignored] for an event that is none of the hook's business. With an
	// error, the event has as much as could be read, which may include its Moment.
	Read(ctx context.Context, stdin io.Reader, getenv func(string) string) (agent.Event, error)

	// Reply returns a value to print as JSON, or nil to print nothing.
	// It leaves out whatever the client cannot take at that event.
	Reply(agent.Event, agent.Reply) any
}

// DialectOf returns the dialect for a value of --client, which Claude Code, Codex and Gemini CLI need not give.
func DialectOf(name string) (Dialect, error) {
	if name == "" {
		return claudeDialect{}, nil
	}
	var names []string
	for _, c := range All() {
		if c.IsCalled(name) {
			return cmp.Or[Dialect](c.Dialect, claudeDialect{}), nil
		}
		if c.Dialect != nil {
			names = append(names, c.Name)
		}
	}
	return nil, fmt.Errorf("%s is not %s; leave it out for any other client", text.Quote(name), strings.Join(names, " or "))
}

// mostMiB bounds an event. It is this large because an event holds a tool's whole result.
const mostMiB = 256

// decode reads one JSON value. After an error, into has the members that came before it.
func decode(stdin io.Reader, into any) error {
	const pipeSize = 64 << 10
	input := io.LimitReader(text.Decode(bufio.NewReaderSize(stdin, pipeSize)), mostMiB<<20)
	return json.UnmarshalDecode(jsontext.NewDecoder(input, lenient()), into)
}

// lenient lets through what a tool's result may hold, though strict JSON may not.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// checked returns what Read does, given the event and the error from decoding it.
func checked(e agent.Event, err error) (agent.Event, error) {
	if e.Moment == agent.AfterTool && err != nil {
		e.Moment = agent.Ignored // nothing is lost, since the next event looks again
	}
	if e.Name != "" && e.Moment == agent.Ignored { // its other members may hold anything
		return agent.Event{Name: e.Name}, nil
	}
	if e.Name == "" && err == nil {
		err = errors.New("it has no hook_event_name")
	}
	if err != nil {
		return e, fmt.Errorf("standard input is not a client's event, in JSON of at most %d MiB: %w", mostMiB, err)
	}
	e.Text = text.Plain(e.Text)
	return e, nil
}

// round returns the round of a stop, for a client that always knows whether it has sent the agent back.
func round(sentBack bool) agent.Round {
	if sentBack {
		return agent.LaterRound
	}
	return agent.FirstRound
}

// briefs reports whether a reply to the event can add to what the agent reads next.
func briefs(e agent.Event) bool {
	return e.Moment == agent.Start || e.Moment == agent.Prompt || e.Moment == agent.AfterTool
}
