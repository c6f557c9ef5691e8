// Package clients holds all that stillopen knows of each agent client, in a
// file for each: the events that it sends, the replies that it takes, and where
// and how its settings name a server and a hook.
package clients

import (
	"slices"

	"stillopen/cmd/stillopen/internal/agent"
)

// All returns the clients, in the order in which they are shown.
func All() []Client {
	return []Client{claude(), codex(), gemini(), copilot(), cursor()}
}

// A Client is one program that runs an agent.
type Client struct {
	Name     string   // on stillopen's command line
	Alias    string   // another name for it there, if it has one
	Programs []string // it is installed if any of these is on PATH

	Events []Event // those that the hook is installed for

	// Alike pairs an event with another that does the same job, which a user may have hooked by hand.
	Alike map[string]string

	// Dialect is nil for a client that speaks as Claude Code does.
	// Any other's hook is run with --client and the client's name.
	Dialect Dialect

	User    func(Home) Files // the files that serve all of a user's projects
	Project Files            // a project's own, from the top of its clone

	Server func(Launch) Server
	Hook   func(Launch) Hook
	Rule   Rule
	Format Format
	Advice Advice
}

// IsCalled reports whether name stands for c on the command line.
func (c Client) IsCalled(name string) bool { return name == c.Name || name != "" && name == c.Alias }

// An Event is a client's name for a moment in a session.
type Event struct {
	Name   string
	Moment agent.Moment
}

// Moment returns when the client sends the named event, or [agent.Ignored] if the hook has no use for it.
func (c Client) Moment(name string) agent.Moment {
	i := slices.IndexFunc(c.Events, func(e Event) bool { return e.Name == name })
	if i < 0 {
		return agent.Ignored
	}
	return c.Events[i].Moment
}
