package install

import (
	"maps"
	"strings"
	"time"
)

// A hook is an entry for one event, with all the keys that setup writes for any client.
type hook struct {
	Type    string            `json:"type"`
	Command string            `json:"command"`
	Timeout int64             `json:"timeout"`
	Env     map[string]string `json:"env,omitempty"`
}

// The line that a client runs. Clients take a missing program, or exit status
// 2 from a version that has no such command, as an order to block the agent.
const agentLine = "test ! -x %[1]s || %[1]s hook agent%[2]s || true"

// agentPattern matches agentLine, and the plainer lines that people write by hand.
const agentPattern = startPattern + ` hook agent` + flagsPattern + `(?: 2>/dev/null)?(?: \|\| true)?`

// hook returns the entry for a client that counts its timeout in the given unit.
func (s Setup) hook(unit time.Duration) hook {
	return hook{Type: "command", Command: s.line(agentLine), Timeout: int64(s.Timeout / unit)}
}

// hooks brings the hook for each event up to date, in the layout that all three clients share.
func (r *run) hooks(d *document, path string, want hook, events ...string) error {
	var theirs []string
	for _, event := range events {
		ours, others := r.findHooks(d, event)
		if others {
			theirs = append(theirs, event)
		}
		var err error
		switch {
		case r.Remove:
			for err == nil && len(ours) > 0 {
				err = removeHook(d, ours[0])
				ours, _ = r.findHooks(d, event) // an edit outdates every node
			}
		case len(ours) > 0: // in place, since Codex trusts a hook by its position
			for i := 0; err == nil && i < len(ours); i++ {
				err = r.updateHook(d, ours[i], want)
				ours, _ = r.findHooks(d, event)
			}
		case !others:
			err = d.add([]string{"hooks", event}, "", map[string][]hook{"hooks": {want}})
		}
		if err != nil {
			return err
		}
	}
	if theirs != nil {
		r.leave("The stillopen hook for "+strings.Join(theirs, " and "), path)
	}
	return nil
}

// findHooks returns an event's hooks that are ours, and whether the user has one of their own that runs stillopen.
func (s Setup) findHooks(d *document, event string) (ours []*node, theirs bool) {
	for _, group := range d.root.get("hooks", event).elements() {
		for _, n := range group.get("hooks").elements() {
			var old hook
			switch command := n.get("command").text(); {
			case s.isOurs(agentPattern, command) && n.decode(&old) && s.passesOn(old.Env):
				ours = append(ours, n)
			case s.runsHook(command, "agent"):
				theirs = true
			}
		}
	}
	return ours, theirs
}

func (r *run) updateHook(d *document, n *node, want hook) error {
	var old hook
	n.decode(&old)
	r.foundOurs(old.Command)
	want.Timeout = max(want.Timeout, old.Timeout) // the user may have raised it
	if old.Type == want.Type && old.Command == want.Command && old.Timeout == want.Timeout && maps.Equal(old.Env, want.Env) {
		return nil
	}
	return d.set(n, want)
}

// removeHook takes the hook's group with it, unless the user has added to that.
func removeHook(d *document, n *node) error {
	if list := n.parent; n.alone() && list.alone() {
		return d.remove(list.parent)
	}
	return d.cut(n)
}
