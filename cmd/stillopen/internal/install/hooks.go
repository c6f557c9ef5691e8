package install

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/agent"
	"stillopen/cmd/stillopen/internal/clients"
)

// foundHooks says what a client has for stillopen's hook.
type foundHooks struct {
	ours   []ourHook // in the order of the file
	hooked []string  // the events that have one, ours or the user's
}

type ourHook struct {
	node  *node
	old   clients.Hook
	flags []string
}

// A listedHook is an entry in an event's list, whoever wrote it.
type listedHook struct {
	event, script string
	node          *node // nil in a file that is not JSON
}

// findHooks looks wherever the client reads hooks, so that no event gets a second one.
func (p *planner) findHooks(settings *document, servers serverFile) (found foundHooks) {
	var theirs []listedHook
	for _, listed := range p.hooksIn(settings) {
		hook, ours := p.readHook(listed.node)
		if !ours || p.client.Moment(listed.event) == agent.Ignored {
			theirs = append(theirs, listed)
			continue
		}
		found.ours = append(found.ours, hook)
		found.hooked = append(found.hooked, listed.event)
		p.foundOurs(hook.flags)
	}
	found.hooked = append(found.hooked, p.findTheirHooks(theirs, settings.Path)...)

	stray, path := servers.strayHooks(), servers.change().Path
	if stray != nil && !p.Remove && p.writesHooks() {
		p.notef("%s has hooks of yours, and setup keeps its own in another file. %s", path, p.client.Advice.StrayHooks)
	}
	found.hooked = append(found.hooked, p.findTheirHooks(stray, path)...)

	if p.client.Format.WholeFolder {
		found.hooked = append(found.hooked, p.findHooksBeside(settings.Path)...)
	}
	return found
}

// findHooksBeside returns the events for which another file in the same folder runs stillopen.
func (p *planner) findHooksBeside(path string) (events []string) {
	dir, own := filepath.Split(path)
	names, _ := fs.Glob(os.DirFS(dir), "*.json") // the pattern is valid
	for _, name := range names {
		if name == own {
			continue
		}
		other := &Change{Path: dir + name}
		other.old, _ = read(other.Path) // what cannot be read runs nothing
		hooks := p.hooksIn(openJSON(other, p.client.Format))
		events = append(events, p.findTheirHooks(hooks, other.Path)...)
	}
	return events
}

// findTheirHooks returns the events of the hooks that run stillopen, and tells the user that they stay.
func (p *planner) findTheirHooks(hooks []listedHook, path string) (events []string) {
	for _, hook := range hooks {
		if !p.runs(hook.script, "hook agent") {
			continue
		}
		events = append(events, hook.event)
		if flag := p.clientFlag(); flag != nil && !p.Remove && !strings.Contains(strings.ToLower(hook.script), "client") {
			p.notef("The stillopen hook for %s in %s does nothing without `%s`.", hook.event, path, quote(flag...))
		}
	}
	if events != nil {
		p.foundTheirs("The stillopen hook for "+strings.Join(events, " and "), path)
	}
	return events
}

// hooksIn returns the entries of all the events in a file.
func (p *planner) hooksIn(settings *document) (hooks []listedHook) {
	for _, event := range settings.find("hooks").members() {
		if event.isShadowed() && !p.Remove { // the client does not run these
			continue
		}
		for _, item := range event.elements() {
			entries := []*node{item}
			if p.client.Format.Grouped {
				entries = item.find("hooks").elements()
			}
			for _, n := range entries {
				hooks = append(hooks, listedHook{event.name(), n.entry().script(), n})
			}
		}
	}
	return hooks
}

// readHook reports whether an entry holds no more than setup writes, but for another path, other flags and another timeout.
func (p *planner) readHook(n *node) (_ ourHook, ours bool) {
	var old clients.Hook
	if !n.entry().decode(&old) || p.client.Format.Grouped && isNarrowed(n.parent.parent) {
		return ourHook{}, false
	}
	old.Command, old.Bash = requoted(old.Command), requoted(old.Bash)
	line := cmp.Or(old.Command, old.Bash)
	flags, ours := p.readLine(strings.TrimSuffix(line, neverBlock), "hook", "agent")

	launch := p.launch(nil)
	launch.Line = line
	want := p.client.Hook(launch)
	return ourHook{n, old, flags}, ours &&
		old.Command == want.Command && old.Bash == want.Bash && absentOr(old.Type, want.Type) && passesOnOnly(old.Env, want.Env)
}

// isNarrowed reports whether the user has chosen which of an event's occasions a group of hooks is for.
func isNarrowed(group *node) bool {
	matcher := group.find("matcher").text()
	return matcher != "" && matcher != "*"
}

// writesHooks reports whether the client can run our lines, which are for sh. A project's are for other machines too.
func (p *planner) writesHooks() bool {
	return !p.Windows || p.client.Format.ShOnWindows || p.Project != ""
}

func (p *planner) planHooks(settings *document, found foundHooks) {
	before := settings.new
	switch {
	case p.Remove:
		p.removeHooks(settings, found.ours)
	case !p.writesHooks():
		p.notef("On Windows, setup installs no hooks for this client. Add `stillopen %s` to its hooks yourself.", quote(p.agentArgs()...))
		return
	default:
		for _, hook := range found.ours {
			p.updateHook(settings, hook)
		}
		p.addHooks(settings, found)
		if settings.new != before {
			settings.advise(p.client.Advice.NewHooks)
		}
	}
	settings.Holds = append(settings.Holds, "the hooks")
}

// updateHook changes a hook where it stands, and only if it must. Codex trusts a hook by its position and its content.
func (p *planner) updateHook(settings *document, hook ourHook) {
	want := p.client.Hook(p.launch(p.flagsFor(hook.flags)))
	want.Timeout = max(want.Timeout, hook.old.Timeout) // the user may have raised it
	want.TimeoutSec = max(want.TimeoutSec, hook.old.TimeoutSec)
	voidsFile := p.client.Format.NoDoubleSlash && strings.Contains(string(hook.node.entry().json), "//")
	if !same(want, hook.old) || voidsFile {
		settings.set(hook.node, want)
	}
}

// addHooks appends a hook to each event that has none.
func (p *planner) addHooks(settings *document, found foundHooks) {
	missing := slices.DeleteFunc(slices.Clone(p.client.Events), func(event clients.Event) bool {
		alike, hasAlike := p.client.Alike[event.Name]
		return slices.Contains(found.hooked, event.Name) || hasAlike && slices.Contains(found.hooked, alike)
	})
	holdsOurs := len(found.ours) > 0 || len(missing) > 0
	if holdsOurs && p.client.Format.Versioned && settings.find("version") == nil {
		settings.add(nil, "version", 1)
	}
	for _, event := range missing {
		var hook any = p.client.Hook(p.launch(p.flagsFor(p.Held)))
		if p.client.Format.Grouped {
			hook = map[string][]any{"hooks": {hook}}
		}
		settings.add([]string{"hooks", event.Name}, "", hook)
	}
}

func (p *planner) removeHooks(settings *document, ours []ourHook) {
	for _, hook := range slices.Backward(ours) { // so that each stays where it was found
		switch n := hook.node; {
		case !p.client.Format.Grouped:
			settings.remove(n)
		case n.isAlone() && n.parent.isAlone():
			settings.remove(n.parent.parent) // with its group
		default:
			settings.cut(n)
		}
	}

	// If only the version is left, in the layout that add gives a new file, the file held nothing of the user's.
	version := settings.find("version")
	if ours != nil && p.client.Format.Versioned && version != nil && version.isAlone() && version.startsLine() {
		settings.remove(version)
	}
}
