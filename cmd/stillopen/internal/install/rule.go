package install

import "slices"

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
