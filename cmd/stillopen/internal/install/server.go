package install

import (
	"maps"
	"regexp"
	"slices"
)

const (
	serverName  = "stillopen"
	serverEntry = "The server " + serverName
)

// A server is an MCP entry, with all the keys that setup writes for any client.
type server struct {
	Type    string            `json:"type,omitempty" toml:"-"`
	Command string            `json:"command" toml:"command"`
	Args    []string          `json:"args" toml:"args"`
	Trust   *bool             `json:"trust,omitzero" toml:"-"`
	Env     map[string]string `json:"env,omitempty" toml:"-"`
	EnvVars []string          `json:"-" toml:"env_vars"`
}

func (s Setup) server() server {
	return server{Command: s.Binary, Args: append([]string{"stdio"}, s.Flags...)}
}

// isOurServer reports whether an entry holds no more than setup writes, but for another path and other flags.
func (s Setup) isOurServer(old server) bool {
	return s.isBinary(old.Command) && regexp.MustCompile(`^stdio`+flagsPattern+`$`).MatchString(Shell(old.Args...)) &&
		(old.Type == "" || old.Type == "stdio") && (old.Trust == nil || *old.Trust) && s.passesOn(old.Env) &&
		!slices.ContainsFunc(old.EnvVars, func(name string) bool { return !slices.Contains(s.Variables, name) })
}

// same reports whether an entry of ours is up to date.
func (s server) same(old server) bool {
	return old.Command == s.Command && slices.Equal(old.Args, s.Args) && (old.Trust == nil) == (s.Trust == nil) &&
		maps.Equal(old.Env, s.Env) && slices.Equal(old.EnvVars, s.EnvVars)
}

// A step is what a run does about one entry.
type step int

const (
	skip   step = iota // it is as it should be
	leave              // it is the user's
	add                // it is missing
	update             // it is ours, but out of date
	remove             // it is ours, and not wanted
)

// plan decides the step for a server. If there is an entry, decode reads it,
// and reports whether it could read all of it.
func (r *run) plan(want server, found bool, decode func(any) bool) step {
	var old server
	switch {
	case !found && r.Remove:
		return skip
	case !found:
		return add
	case !decode(&old) || !r.isOurServer(old):
		return leave
	case r.Remove:
		return remove
	}
	r.foundOurs(Shell(old.Args...))
	if want.same(old) {
		return skip
	}
	return update
}
