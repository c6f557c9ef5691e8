// Package install puts stillopen into the settings of agent clients and into a
// clone's hooks, and takes it out again.
//
// It first makes a [Plan], which only reads. A dry run prints the plan, status
// sums it up, and setup applies it.
//
// The files are the user's, so an edit only puts text in or takes it out, and
// removing restores the bytes that were there. No record is kept. An entry is
// ours if it runs stillopen as setup would and holds no more than setup writes.
// Any other that runs stillopen is the user's: it is never touched, and gets no
// second one beside it.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"stillopen/cmd/stillopen/internal/clients"
)

// A Setup says what to install, and for whom.
type Setup struct {
	Binary    string        // the absolute path by which a user's entries name stillopen
	Flags     []string      // --host, --graphql-url and --server, each with its value; with none, entries keep theirs
	Variables []string      // the names of the variables that stillopen reads
	Timeout   time.Duration // how long a client lets a hook run

	Remove bool // take out what an earlier run put in

	// Project is the top of a clone, if the entries are to go in its files and not in the user's.
	Project string

	Home     clients.Home
	Windows  bool
	LookPath func(program string) string // "" if it is not on PATH
}

// A planner makes one plan.
type planner struct {
	Setup
	Plan
	client clients.Client // zero for git
	clone  Clone          // zero for a client
}

// Client plans the changes to a client's settings.
func (s Setup) Client(client clients.Client) Plan {
	p := &planner{Setup: s, client: client}
	files := s.files(client)
	p.client.Server = s.ownerOfServers(client).Server

	// The hooks' file is written first, since a keeper may rewrite any of its client's files.
	settings := openJSON(p.open(files.Hooks), client.Format)
	servers := p.openServers(files, settings)

	// Every entry is found before any is written, so that a new one gets the flags of the old.
	server := p.findServer(servers)
	hooks := p.findHooks(settings, servers)

	p.planHooks(settings, hooks) // first, while their nodes are good
	p.planServer(servers, server)
	p.planRule(settings, server)
	return p.finish()
}

func (s Setup) files(client clients.Client) clients.Files {
	if s.Project == "" {
		return client.User(s.Home)
	}
	return clients.Files{
		Hooks:  filepath.Join(s.Project, client.Project.Hooks),
		Server: filepath.Join(s.Project, client.Project.Server),
	}
}

// ownerOfServers returns the client whose kind of entry goes in this one's file of
// servers. If a link lets several clients share that file, it is the first of them.
// Otherwise each would write over the entry, with keys that the others cannot read.
func (s Setup) ownerOfServers(client clients.Client) clients.Client {
	path := resolved(s.files(client).Server)
	for _, other := range clients.All() {
		if resolved(s.files(other).Server) == path {
			return other
		}
	}
	return client
}

// open reads a file, and adds it to the plan. One that cannot be read seems
// empty, so that planning can go on. Its error keeps it from being written.
func (p *planner) open(path string) *Change {
	c := &Change{Path: path}
	p.Changes = append(p.Changes, c)
	if err := p.checkInProject(path); err != nil {
		c.fail(err)
		return c
	}
	var err error
	if c.old, err = read(path); err != nil {
		c.failToRead(err)
	}
	if !c.old.exists && p.Project != "" {
		c.old.mode = 0o644 // it is to be shared
	}
	c.new = c.old
	return c
}

// checkInProject refuses a link that leads out of the clone, since whoever committed it could so choose any file.
func (p *planner) checkInProject(path string) error {
	if p.Project == "" {
		return nil
	}
	root, err := os.OpenRoot(p.Project)
	if err != nil {
		return err
	}
	defer root.Close()
	name, _ := filepath.Rel(p.Project, path) // files has joined them
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("it cannot be reached without leaving the clone: %w", errors.Unwrap(err))
	}
	return nil
}

// launch says how an entry with the given flags is to start stillopen.
func (p *planner) launch(flags []string) clients.Launch {
	return clients.Launch{
		Command:   append([]string{p.program(), "stdio"}, flags...),
		Line:      p.agentLine(flags),
		Timeout:   p.Timeout,
		Variables: p.Variables,
	}
}
