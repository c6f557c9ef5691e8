package install

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

const (
	added   = "mcp add --scope user stillopen -- /opt/bin/stillopen stdio\n"
	removed = "mcp remove --scope user stillopen\n"
)

// loggingClaude returns a program that only adds its arguments to the file "log".
func loggingClaude(t *testing.T, s Setup) string {
	check(t, os.WriteFile(s.path("claude"), []byte("#!/bin/sh\necho \"$@\" >>"+Shell(s.path("log"))), 0o755))
	return s.path("claude")
}

func TestClaudesServerGoesThroughItsCommand(t *testing.T) {
	state := func(path string) string {
		return `{"mcpServers": {"stillopen": {"type": "stdio", "command": "` + path + `", "args": ["stdio"], "env": {}}}}`
	}
	for _, c := range []struct {
		state, setUp, remove string
		allowed              bool
	}{
		{"{}", added, removed, true},
		{`{"mcpServers": {"stillopen": {"command": "/old/stillopen", "args": ["stdio"]}}}`, removed + added, removed, true},
		{`{"mcpServers": {"stillopen": {"command": "stillopen", "args": ["stdio"], "env": {"GITHUB_TOKEN": "${GITHUB_TOKEN}"}}}}`, removed + added, "", true},
		{state("/opt/bin/stillopen"), "", removed, true},
		{state("/old/stillopen"), removed + added, removed, true},
		{`{"mcpServers": {"stillopen": {"type": "http", "url": "https://mcp.example.com/mcp"}}}`, "", "", false},
	} {
		s := newSetup(t, tree{".claude.json": c.state, "log": ""})
		program := loggingClaude(t, s)
		dry := s
		dry.DryRun = true
		check(t, dry.Claude(t.Context(), program).Errors...)

		report := s.Claude(t.Context(), program)
		check(t, report.Errors...)
		equal(t, "claims permission", strings.Contains(report.Files[0].Holds, "permission"), c.allowed)
		files := readTree(t, s.Home)
		equal(t, "commands", files["log"], c.setUp)
		equal(t, "allowed", strings.Contains(files[claudeSettings], claudeRule), c.allowed)

		check(t, s.removing().Claude(t.Context(), program).Errors...)
		files = readTree(t, s.Home)
		equal(t, "commands", files["log"], c.setUp+c.remove)
		equal(t, "state", files[".claude.json"], c.state)
	}
}

func TestWithoutClaudeTheUserGetsItsCommand(t *testing.T) {
	s := newSetup(t, nil)
	s.Binary = "/my tools/stillopen"
	failing, _ := exec.LookPath("false")
	for program, says := range map[string]string{"": "not on PATH", failing: "exit status 1"} {
		mentions(t, s.Claude(t.Context(), program).Errors, says, "claude mcp add --scope user stillopen -- '/my tools/stillopen' stdio")
		mentions(t, []string{readTree(t, s.Home)[claudeSettings]}, "hook agent")
	}
}

func TestAServerThatCannotBeSeenIsStillKeptUp(t *testing.T) {
	s := newSetup(t, tree{".claude.json": "{}"})
	program, old := loggingClaude(t, s), s
	old.Binary = "/old/stillopen"
	old.must(t, claudeSettings)
	var outcomes []Outcome
	for _, s := range []Setup{s, s, s.removing(), s.removing()} {
		report := s.Claude(t.Context(), program)
		check(t, report.Errors...)
		outcomes = append(outcomes, report.Files[1].Outcome)
	}
	equal(t, "outcomes", outcomes, []Outcome{Changed, Unchanged, Changed, Unchanged})
	equal(t, "commands", readTree(t, s.Home)["log"], removed+added+added+removed)
}

func TestClaudesRefusals(t *testing.T) {
	s := newSetup(t, nil)
	refused := func(s Setup, says string) Report {
		check(t, os.WriteFile(s.path("claude"), []byte("#!/bin/sh\necho "+Shell(says)+" >&2; exit 1"), 0o755))
		return s.Claude(t.Context(), s.path("claude"))
	}
	report := refused(s, "MCP server stillopen already exists in user config")
	check(t, report.Errors...)
	mentions(t, report.Notes, "claude mcp remove")
	mentions(t, refused(s.removing(), "disk full").Errors, "disk full", "claude mcp remove")

	s.must(t, claudeSettings)
	report = refused(s.removing(), `No MCP server named "stillopen" in user scope`)
	check(t, report.Errors...)
	equal(t, "outcome", report.Files[1].Outcome, Unchanged)
}

func TestClaudesRuleIsNotDoubled(t *testing.T) {
	for rule, left := range map[string]int{"mcp__stillopen": 1, "mcp__stillopen__*": 1, claudeRule: 0} {
		s := newSetup(t, tree{claudeSettings: `{"permissions": {"allow": ["` + rule + `"]}}`})
		s.removing().must(t, claudeSettings)
		equal(t, "holds", s.apply(claudeSettings).Files[0].Holds, "the hooks")
		equal(t, "rules", strings.Count(readTree(t, s.Home)[claudeSettings], "mcp__"), 1)
		equal(t, "rules left", strings.Count(s.removing().must(t, claudeSettings)[claudeSettings], "mcp__"), left)
	}
}

func TestARuleThatStaysForTheUsersServerIsNamed(t *testing.T) {
	s := newSetup(t, nil)
	s.must(t, claudeSettings)
	tree{".claude.json": `{"mcpServers": {"stillopen": {"url": "https://mcp.example.com/mcp"}}}`}.write(t, s.Home)
	mentions(t, s.removing().apply(claudeSettings).Notes[:1], claudeRule, "left alone")
}

func TestClaudesBrokenStateIsNamedAndNoCommandRuns(t *testing.T) {
	for _, name := range []string{".claude.json", ".claude/.config.json"} {
		s := newSetup(t, tree{name: `{"token": secret}`, "log": ""})
		errs := s.Claude(t.Context(), loggingClaude(t, s)).Errors
		mentions(t, errs, s.path(name), "line 1, column 11")
		equal(t, "quotes the file", strings.Contains(errs[0].Error(), "secret"), false)
		equal(t, "commands", readTree(t, s.Home)["log"], "")
	}
}
