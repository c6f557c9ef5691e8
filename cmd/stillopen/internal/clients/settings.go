package clients

import (
	"cmp"
	"path/filepath"
	"time"
)

// ServerName is what every client's settings call the server.
const ServerName = "stillopen"

// A Home is where a user's settings are.
type Home struct {
	Dir    string
	Getenv func(string) string
}

// folder returns the value of a variable that moves a client's files, or else their usual folder.
func (h Home) folder(variable, usual string) string {
	return cmp.Or(h.Getenv(variable), filepath.Join(h.Dir, usual))
}

// Files are the paths of a client's settings. They may be one file.
type Files struct {
	Hooks  string  // JSON, with a list for each event under "hooks"
	Server string  // JSON with "mcpServers", or TOML with "mcp_servers"
	Keeper *Keeper // if only the client may change the server's file
}

// A Keeper is the program of a client that rewrites a file while it runs, and has commands that change it safely.
type Keeper struct {
	Program string
	Add     []string // its arguments, which the server's command follows
	Remove  []string
	Taken   string // what it says if it already has a server of that name
}

// A Launch says how entries are to start stillopen.
type Launch struct {
	Command   []string      // the server's, word by word
	Line      string        // the hook's, for sh
	Timeout   time.Duration // how long the client is to let a hook run
	Variables []string      // the names that stillopen reads, for a client that would withhold them
}

// A Server is an MCP entry. It has the keys that setup writes for any client.
type Server struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Trust   *bool             `json:"trust,omitzero"`
	Tools   []string          `json:"tools,omitzero"`
	Env     map[string]string `json:"env,omitempty"`
	EnvVars []string          `json:"env_vars,omitempty"`
}

// A Hook is the entry for one event. It has the keys that setup writes for any client.
type Hook struct {
	Type       string            `json:"type,omitempty"`
	Command    string            `json:"command,omitempty"`
	Bash       string            `json:"bash,omitempty"`
	Timeout    float64           `json:"timeout,omitzero"`
	TimeoutSec float64           `json:"timeoutSec,omitzero"`
	Env        map[string]string `json:"env,omitempty"`
}

// server returns the part of the entry that all clients share.
func (l Launch) server() Server { return Server{Command: l.Command[0], Args: l.Command[1:]} }

// hook returns the entry as Claude Code and Codex take it.
func (l Launch) hook() Hook { return Hook{Type: "command", Command: l.Line, Timeout: l.seconds()} }

// seconds is a whole number, as the clients require.
func (l Launch) seconds() float64 { return l.Timeout.Truncate(time.Second).Seconds() }

// A Rule lets the agent call the tool without asking. It goes in the hooks' file. Most clients have none.
type Rule struct {
	List  []string // the path to the array that it goes in
	Text  string
	Wider []string // the rules that make it needless
}

// A Format has what is peculiar to a client's hooks.
type Format struct {
	Grouped       bool // an event lists groups, and each has a "hooks" of its own
	Versioned     bool // the file is void without "version": 1
	WholeFolder   bool // the other JSON files in its folder hold hooks too
	NoDoubleSlash bool // the file is void with "//" in a string
	HereDocument  bool // the event is appended to the line, which must so end in the hook's own command
	ShOnWindows   bool // the line is run by sh on Windows too
}

// Advice is what the user is told, if anything.
type Advice struct {
	NewServer  string // after the server has been added
	NewHooks   string // after a hook has been added or changed
	StrayHooks string // if the user keeps hooks in the server's file
}
