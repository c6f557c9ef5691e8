package install

import (
	"os"
	"strings"
	"testing"
)

const (
	claudeRule = "mcp__stillopen__list_pull_requests"
	added      = "mcp add --scope user stillopen -- /opt/bin/stillopen stdio\n"
	removed    = "mcp remove --scope user stillopen\n"
)

// withClaude returns a Setup whose claude is a script.
func (s Setup) withClaude(t *testing.T, script string) Setup {
	check(t, os.WriteFile(s.path("claude"), []byte("#!/bin/sh\n"+script), 0o755))
	s.LookPath = programAt(s.path("claude"))
	return s
}

// loggingClaude only adds its arguments to the file "log".
func (s Setup) loggingClaude(t *testing.T) Setup {
	return s.withClaude(t, `echo "$@" >>`+quote(s.path("log")))
}

// savedByClaude returns the file that "claude mcp add" leaves.
func savedByClaude(command string, flags ...string) string {
	args := marshal(append([]string{"stdio"}, flags...))
	return `{"mcpServers": {"stillopen": {"type": "stdio", "command": ` + marshal(command) + `, "args": ` + args + `, "env": {}}}}`
}

func TestClaudesServerGoesThroughItsCommand(t *testing.T) {
	for _, c := range []struct {
		state, setUp, remove string
		allowed              bool
	}{
		{"{}", added, "", true},
		{savedByClaude("/opt/bin/stillopen"), "", removed, true},
		{savedByClaude("/old/stillopen"), removed + added, removed, true},
		{savedByClaude("stillopen"), "", "", false},
		{`{"mcpServers": {"prs": {"command": "/old/stillopen", "args": ["stdio"]}}}`, "", "", false},
		{`{"mcpServers": {"stillopen": {"type": "http", "url": "https://mcp.example.com/mcp"}}}`, "", "", false},
	} {
		s := newSetup(t, tree{claudeState: c.state, "log": ""}).loggingClaude(t)
		files := s.must(t, claudeSettings)
		equal(t, "commands", files["log"], c.setUp)
		equal(t, "allowed", strings.Contains(files[claudeSettings], claudeRule), c.allowed)

		files = s.removing().must(t, claudeSettings)
		equal(t, "commands", files["log"], c.setUp+c.remove)
		equal(t, "state", files[claudeState], c.state)
		equal(t, "settings", files[claudeSettings], "")
	}
}

func TestWithoutClaudeTheUserGetsItsCommand(t *testing.T) {
	s := newSetup(t, nil)
	s.Binary = "/my tools/stillopen"
	for program, says := range map[string]string{"": "not on PATH", "false": "exit status 1"} {
		s.LookPath = programAt(program)
		mentions(t, s.apply(claudeSettings).errors(), says, "claude mcp add --scope user stillopen -- '/my tools/stillopen' stdio")
		mentions(t, []string{readTree(t, s.Home.Dir)[claudeSettings]}, "hook agent")
	}
}

func TestAServerThatCannotBeSeenIsLeftAlone(t *testing.T) {
	plan := newSetup(t, nil).withClaude(t, "echo MCP server stillopen already exists in user config >&2; exit 1").apply(claudeSettings)
	check(t, plan.errors()...)
	equal(t, "outcomes", plan.outcomes(), []Outcome{Created, Unchanged})
	mentions(t, plan.Changes[1].Advice, "claude mcp remove")
}

func TestOnlyTheCommandsThatAreLeftAreHandedOver(t *testing.T) {
	s := newSetup(t, tree{claudeState: savedByClaude("/old/stillopen")})
	errs := s.withClaude(t, `test "$2" = remove || { echo disk full >&2; exit 1; }`).apply(claudeSettings).errors()
	mentions(t, errs, "disk full", "run:\n    claude mcp add")
}

func TestClaudesRuleIsNotDoubled(t *testing.T) {
	for rule, left := range map[string]int{"mcp__stillopen": 1, "mcp__stillopen__*": 1, claudeRule: 0} {
		s := newSetup(t, tree{claudeSettings: `{"permissions": {"allow": ["` + rule + `"]}}`})
		mentions(t, []string{s.removing().must(t, claudeSettings)[claudeSettings]}, rule)
		equal(t, "holds", s.apply(claudeSettings).Changes[0].Holds, []string{"the hooks"})
		equal(t, "rules", strings.Count(readTree(t, s.Home.Dir)[claudeSettings], "mcp__"), 1)
		equal(t, "rules left", strings.Count(s.removing().must(t, claudeSettings)[claudeSettings], "mcp__"), left)
	}
}

func TestARuleThatStaysForTheUsersServerIsNamed(t *testing.T) {
	s := newSetup(t, nil)
	s.must(t, claudeSettings)
	tree{claudeState: `{"mcpServers": {"stillopen": {"url": "https://mcp.example.com/mcp"}}}`}.write(t, s.Home.Dir)
	mentions(t, s.removing().apply(claudeSettings).Notes[1:], claudeRule, "left alone")
}

func TestClaudesBrokenStateIsNamedAndNoCommandRuns(t *testing.T) {
	for _, name := range []string{claudeState, ".claude/.config.json"} {
		s := newSetup(t, tree{name: `{"token": secret}`, "log": ""}).loggingClaude(t)
		errs := s.apply(claudeSettings).errors()
		mentions(t, errs, s.path(name), "line 1, column 11")
		equal(t, "quotes the file", strings.Contains(errs[0].Error(), "secret"), false)
		equal(t, "commands", readTree(t, s.Home.Dir)["log"], "")
	}
}
