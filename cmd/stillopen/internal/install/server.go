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

// planRule adds or removes the client's leave to call the tool. The user could have
// written the same rule, so it goes only with entries of ours, and never from their own server.
func (p *planner) planRule(settings *document, server foundServer) {
	rule := p.client.Rule
	if rule.Text == "" {
		return
	}
	rules := settings.find(rule.List...).elements()
	ours := slices.IndexFunc(rules, func(n *node) bool { return n.text() == rule.Text })
	covered := slices.ContainsFunc(rules, func(n *node) bool { return slices.Contains(rule.Wider, n.text()) })
	serverIsTheirs := server.theirs && server.ours == nil
	switch {
	case !p.Remove && ours < 0 && !covered && !serverIsTheirs:
		settings.add(rule.List, "", rule.Text)
	case !p.Remove || ours < 0: // there is none to add, or none to remove
		return
	case p.ours && !serverIsTheirs:
		settings.remove(rules[ours])
	default:
		p.notef("The rule %s in %s may serve a server of your own, so it is left alone. "+
			"Delete it yourself if you no longer want it.", rule.Text, settings.Path)
		return
	}
	settings.Holds = append(settings.Holds, "permission to call the tool")
}

// A document is a serverFile.

const jsonServers = "mcpServers"

func (c *Change) change() *Change { return c }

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
