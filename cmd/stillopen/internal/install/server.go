package install

import (
	"maps"
	"path/filepath"
	"slices"

	"stillopen/cmd/stillopen/internal/clients"
)

// A serverFile is the file that lists a client's MCP servers.
type serverFile interface {
	change() *Change
	servers() map[string]entry // by name
	putServer(clients.Server)  // adds ours, or replaces it
	removeServer()

	// strayHooks returns the hooks that the user keeps here, though setup's go in another file.
	strayHooks() []listedHook
}

func (p *planner) openServers(files clients.Files, settings *document) serverFile {
	switch {
	case files.Server == files.Hooks:
		return settings
	case files.Keeper != nil:
		return openKept(p.open(files.Server), *files.Keeper, p.LookPath(files.Keeper.Program))
	case filepath.Ext(files.Server) == ".toml":
		return openTOML(p.open(files.Server))
	default:
		return openJSON(p.open(files.Server), p.client.Format)
	}
}

// A foundServer says what a client has for stillopen's server.
type foundServer struct {
	ours   *clients.Server
	flags  []string // of ours
	theirs bool     // the user has one of their own, under any name
}

func (p *planner) findServer(f serverFile) (found foundServer) {
	servers := f.servers()
	for _, name := range slices.Sorted(maps.Keys(servers)) {
		old, flags, ours := p.readServer(servers[name])
		switch {
		case name == clients.ServerName && ours:
			found.ours, found.flags = &old, flags
			p.foundOurs(flags)
		case name == clients.ServerName, p.runs(servers[name].script(), "stdio"):
			found.theirs = true
			p.foundTheirs("The server "+name, f.change().Path)
		}
	}
	return found
}

// readServer reports whether an entry holds no more than setup writes, but for another path and other flags.
func (p *planner) readServer(e entry) (old clients.Server, flags []string, ours bool) {
	if !e.decode(&old) {
		return old, nil, false
	}
	want := p.client.Server(p.launch(nil))
	if old.Type == "stdio" { // the default, which clients spell out when they save
		old.Type = want.Type
	}
	unwanted := func(name string) bool { return !slices.Contains(want.EnvVars, name) && !isFlagVariable(name) }
	flags, ours = p.readCommand(append([]string{old.Command}, old.Args...), "stdio")
	return old, flags, ours &&
		absentOr(old.Type, want.Type) && absentOr(old.Trust, want.Trust) && absentOr(old.Tools, want.Tools) &&
		passesOnOnly(old.Env, want.Env) && !slices.ContainsFunc(old.EnvVars, unwanted)
}

func (p *planner) planServer(f serverFile, found foundServer) {
	c := f.change()
	switch {
	case found.ours == nil && found.theirs:
		return
	case p.Remove && found.ours != nil:
		f.removeServer()
	case p.Remove: // there is none
	case found.ours == nil:
		f.putServer(p.client.Server(p.launch(p.flagsFor(p.Held))))
		c.advise(p.client.Advice.NewServer)
	default:
		if want := p.client.Server(p.launch(p.flagsFor(found.flags))); !same(want, *found.ours) {
			f.putServer(want)
		}
	}
	c.Holds = append(c.Holds, "the server")
}

// The rest makes a document a serverFile.

const jsonServers = "mcpServers"

func (d *document) change() *Change { return d.Change }

func (*document) strayHooks() []listedHook { return nil }

func (d *document) servers() map[string]entry {
	servers := map[string]entry{}
	for _, n := range d.find(jsonServers).members() {
		servers[n.name()] = n.entry()
	}
	return servers
}

func (d *document) putServer(server clients.Server) {
	if old := d.find(jsonServers, clients.ServerName); old != nil {
		d.set(old, server)
	} else {
		d.add([]string{jsonServers}, clients.ServerName, server)
	}
}

func (d *document) removeServer() { d.remove(d.find(jsonServers, clients.ServerName)) }
