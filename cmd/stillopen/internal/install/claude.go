package install

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/program"
)

// claudeRule lets Claude Code call the tool without asking, which a headless run cannot do.
const claudeRule = "mcp__" + serverName + "__list_pull_requests"

// allowsTool reports whether a rule is claudeRule, or one of the user's that covers it.
func allowsTool(rule *node) bool {
	return slices.Contains([]string{claudeRule, "mcp__" + serverName, "mcp__" + serverName + "__*"}, rule.text())
}

// Claude sets up Claude Code. claude is the path of its program, or "" if that is missing.
func (s Setup) Claude(ctx context.Context, claude string) Report {
	r := run{Setup: s}
	dir := r.folder("CLAUDE_CONFIG_DIR", ".claude")
	statePath, entry, err := r.claudeEntry(dir)
	next := r.plan(r.server(), entry != nil, entry.decode)
	hooked, settings := r.claudeSettings(filepath.Join(dir, "settings.json"), next)

	// The run that wrote our hooks added the server too. If the file lacks it, Claude Code
	// may keep it where setup does not look, so it is replaced or removed when the hooks are.
	serverMayBeHidden := hooked && entry == nil
	if serverMayBeHidden && settings != Unchanged && claude != "" {
		next = update
		if r.Remove {
			next = remove
		}
	}
	switch {
	case err != nil:
		r.fail(statePath, err)
	case next == leave:
		r.leave(serverEntry, statePath)
	default:
		outcome, err := r.claudeServer(ctx, claude, next)
		if err != nil {
			r.Errors = append(r.Errors, fmt.Errorf("cannot change the server in %s: %w", statePath, err))
			break
		}
		if serverMayBeHidden && next == add && !r.DryRun {
			// Adding a hidden server again changes nothing. It was missing only if the file has it now.
			if _, now, _ := r.claudeEntry(dir); now == nil {
				outcome = Unchanged
			}
		}
		r.Files = append(r.Files, File{statePath, "the server, through `claude mcp`", outcome})
	}
	return r.Report
}

// claudeEntry returns the file in which Claude Code keeps the user's servers, and its entry
// for ours or nil. It rewrites that file while it runs, so only its own commands may change it.
func (r *run) claudeEntry(dir string) (string, *node, error) {
	path := filepath.Join(dir, ".config.json") // of early versions, and still used if it is there
	f, err := read(path)
	if !f.exists {
		path = filepath.Join(r.folder("CLAUDE_CONFIG_DIR", ""), ".claude.json")
		f, err = read(path)
	}
	root, parseErr := parseJSON(strings.TrimPrefix(f.text, bom))
	return path, root.get("mcpServers", serverName), errors.Join(err, parseErr)
}

// claudeSettings edits the hooks and the rule, given the step for the server.
// It reports whether our hooks were there before.
//
// The user could have written the same rule, so it is removed only along with our
// hooks or our server. If the server is the user's own, no rule is added or removed.
func (r *run) claudeSettings(path string, next step) (hooked bool, outcome Outcome) {
	outcome = r.editJSON(path, "the hooks", func(d *document) error {
		events := []string{"SessionStart", "UserPromptSubmit", "Stop", "SubagentStop"}
		hooked = slices.ContainsFunc(events, func(event string) bool {
			ours, _ := r.findHooks(d, event)
			return ours != nil
		})
		if err := r.hooks(d, path, r.hook(time.Second), events...); err != nil {
			return err
		}

		const both = "the hooks, and permission to call the tool"
		rules := d.root.get("permissions", "allow").elements()
		ours := slices.IndexFunc(rules, func(rule *node) bool { return rule.text() == claudeRule })
		switch {
		case !r.Remove && next != leave && !slices.ContainsFunc(rules, allowsTool):
			r.holds = both
			return d.add([]string{"permissions", "allow"}, "", claudeRule)
		case !r.Remove || ours < 0: // there is no rule to add, or none to remove
		case next == remove || hooked && next != leave:
			r.holds = both
			return d.remove(rules[ours])
		default:
			r.notef("The rule %s in %s may serve a server of your own, so it is left alone. Delete it yourself if you no longer want it.", claudeRule, path)
		}
		return nil
	})
	return hooked, outcome
}

// claudeServer has "claude mcp" take the next step.
func (r *run) claudeServer(ctx context.Context, claude string, next step) (Outcome, error) {
	removal := []string{"mcp", "remove", "--scope", "user", serverName}
	addition := append([]string{"mcp", "add", "--scope", "user", serverName, "--", r.Binary}, r.server().Args...)
	commands := map[step][][]string{add: {addition}, update: {removal, addition}, remove: {removal}}[next]

	outcome := Unchanged
	for i, args := range commands {
		err := r.runClaude(ctx, claude, args)
		switch {
		case err == nil:
			outcome = Changed
		case regexp.MustCompile(`No (\S+ )?MCP server`).MatchString(err.Error()): // there was none to remove
		case strings.Contains(err.Error(), "already exists"):
			r.notef("Claude Code has a server %s already, which setup cannot see and leaves alone. "+
				"To have it replaced, run this and then setup again:\n    claude %s", serverName, Shell(removal...))
		default:
			var todo strings.Builder
			for _, args := range commands[i:] {
				todo.WriteString("\n    claude " + Shell(args...))
			}
			return outcome, fmt.Errorf("%w\nTo finish, run:%s", err, &todo)
		}
	}
	return outcome, nil
}

func (r *run) runClaude(ctx context.Context, claude string, args []string) error {
	if claude == "" {
		return errNoClaude
	}
	if r.DryRun {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	_, err := program.New(ctx, "", claude, args...).Text()
	return err
}
