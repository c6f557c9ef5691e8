package install

import (
	"cmp"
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

func (p *planner) findHooks(settings *document, servers serverFile) (found foundHooks) {
	var theirs []string
	for _, event := range settings.find("hooks").members() {
		if event.isShadowed() && !p.Remove { // the client does not run these
			continue
		}
		for _, n := range p.hooksOf(event) {
			hook, ours := p.readHook(n)
			switch {
			case ours && p.client.Moment(event.name()) != agent.Ignored:
				found.ours = append(found.ours, hook)
				found.hooked = append(found.hooked, event.name())
				p.foundOurs(hook.flags)
			case p.runs(n.entry().script(), "hook agent"):
				theirs = append(theirs, event.name())
			}
		}
	}
	p.foundTheirHooks(theirs, settings.Path)
	found.hooked = slices.Concat(found.hooked, theirs, p.findStrayHooks(servers))
	return found
}

// findStrayHooks returns the events for which the server's file has a hook that runs stillopen.
func (p *planner) findStrayHooks(servers serverFile) (events []string) {
	hooks, path := servers.strayHooks(), servers.change().Path
	if hooks != nil && !p.Remove && p.writesHooks() {
		p.notef("%s has hooks of yours, and setup keeps its own in another file. %s", path, p.client.Advice.StrayHooks)
	}
	for _, hook := range hooks {
		if p.runs(hook.command, "hook agent") {
			events = append(events, hook.event)
		}
	}
	p.foundTheirHooks(events, path)
	return events
}

func (p *planner) foundTheirHooks(events []string, path string) {
	if events != nil {
		p.foundTheirs("The stillopen hook for "+strings.Join(events, " and "), path)
	}
}

// hooksOf returns the entries in an event's list.
func (p *planner) hooksOf(event *node) (hooks []*node) {
	if !p.client.Format.Grouped {
		return event.elements()
	}
	for _, group := range event.elements() {
		hooks = append(hooks, group.find("hooks").elements()...)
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
	flags, ours := p.readLine(strings.TrimSuffix(line, neverBlock), p.agentArgs()...)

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
		p.addHooks(settings, found.hooked)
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
func (p *planner) addHooks(settings *document, hooked []string) {
	format := p.client.Format
	if format.Versioned && settings.find("version") == nil {
		settings.add(nil, "version", 1)
	}
	for _, event := range p.client.Events {
		alike, hasAlike := p.client.Alike[event.Name]
		if slices.Contains(hooked, event.Name) || hasAlike && slices.Contains(hooked, alike) {
			continue
		}
		var hook any = p.client.Hook(p.launch(p.flagsFor(p.Held)))
		if format.Grouped {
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
