package install

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// This file writes the commands that entries run, and knows them again.

const (
	programName = "stillopen"

	// projectGuard makes a line do nothing for a member of the team who has no stillopen.
	projectGuard = "! command -v " + programName + " >/dev/null || "

	// Some clients block the agent at any exit status but 0, such as that of a crash.
	neverBlock = " || true"
)

// program returns how entries name stillopen. A project's hold no path of this machine.
func (s Setup) program() string {
	if s.Project != "" {
		return programName
	}
	return s.Binary
}

// line returns a line of sh that runs stillopen, and does nothing if it is missing.
func (s Setup) line(args ...string) string {
	program := quote(filepath.ToSlash(s.program()))
	guard := "test ! -x " + program + " || "
	if s.Project != "" {
		guard = projectGuard
	}
	return guard + program + " " + quote(args...)
}

// clientFlag returns the flag with which the hook speaks the client's dialect, if it needs one.
func (p *planner) clientFlag() []string {
	if p.client.Dialect == nil {
		return nil
	}
	return []string{"--client", p.client.Name}
}

// agentArgs returns the arguments that make stillopen the client's hook.
func (p *planner) agentArgs() []string { return append([]string{"hook", "agent"}, p.clientFlag()...) }

func (p *planner) agentLine(flags []string) string {
	line := p.line(slices.Concat(p.agentArgs(), flags)...)
	if p.client.Format.HereDocument {
		return line
	}
	return line + neverBlock
}

// readLine is [planner.readCommand] for a line of sh, with or without its guard.
func (p *planner) readLine(line string, args ...string) (flags []string, ours bool) {
	words := split(strings.TrimPrefix(line, projectGuard))
	if len(words) > 5 && slices.Equal(words[:5], []string{"test", "!", "-x", words[5], "||"}) {
		words = words[5:]
	}
	if len(words) > 0 && words[0] == "exec" {
		words = words[1:]
	}
	return p.readCommand(words, args...)
}

// readCommand reports whether a command runs stillopen as setup would, with the given
// arguments and then only such flags as setup writes. It returns those that the user chose.
func (p *planner) readCommand(words []string, args ...string) (flags []string, ours bool) {
	n := 1 + len(args)
	if len(words) < n || !p.isProgram(words[0]) || !slices.Equal(words[1:n], args) {
		return nil, false
	}
	for rest := words[n:]; len(rest) > 0; {
		pair := strings.SplitN(rest[0], "=", 2)
		rest = rest[1:]
		if len(pair) == 1 && len(rest) > 0 { // the value is the next word
			pair, rest = append(pair, rest[0]), rest[1:]
		}
		switch {
		case slices.Equal(pair, p.clientFlag()):
		case len(pair) == 2 && slices.Contains([]string{"--host", "--graphql-url", "--server"}, pair[0]):
			flags = append(flags, pair...)
		default:
			return nil, false
		}
	}
	return flags, true
}

// isProgram reports whether setup could have written this name for stillopen: in
// a project the bare one, and otherwise an absolute path to it and not to a wrapper.
func (s Setup) isProgram(command string) bool {
	if s.Project != "" {
		return command == programName
	}
	const (
		version  = `v?\d+|(rc|alpha|beta)\d*|g?[0-9a-f]{7,40}`
		label    = `old|new|prev|previous|next|latest|dev|nightly`
		platform = `linux|darwin|macos|windows|freebsd|amd64|arm64|arm|x86_64|aarch64`
	)
	released := regexp.MustCompile(`^` + programName + `([-_.](` + version + `|` + label + `|` + platform + `))*(\.exe)?$`)
	name := filepath.Base(command)
	return filepath.IsAbs(command) && (name == filepath.Base(s.Binary) || released.MatchString(name))
}

// runs reports whether a script runs a command of stillopen's, such as "hook agent", in any
// way at all outside a comment: through a wrapper, an image or a variable that is named for it.
func (s Setup) runs(script, command string) bool {
	const noComment = `^([^#\n]|[^#\s]#)*`
	name := `(` + programName + `[^\s/]*|\b` + regexp.QuoteMeta(filepath.Base(s.Binary)) + `['"]?)`
	args := strings.ReplaceAll(" "+command, " ", `[ \t]+`)
	return regexp.MustCompile(`(?im)` + noComment + name + args).MatchString(script)
}

func quote(words ...string) string { return shellescape.QuoteCommand(words) }

// split returns the words of a line of sh, without their quotes. It returns none if sh would
// expand anything, or if there is any operator but "!" and "||": setup writes no such line.
func split(line string) (words []string) {
	const piece = `[\w@%+=:,./-]+|'[^']*'|"[^"$\\\x60]*"|\\'`
	pieces := regexp.MustCompile(piece)
	found := regexp.MustCompile(`!|\|\||(`+piece+`)+`).FindAllString(line, -1)
	if strings.Join(found, " ") != line {
		return nil
	}
	for _, word := range found {
		words = append(words, pieces.ReplaceAllStringFunc(word, unquote))
	}
	return words
}

func unquote(piece string) string {
	if piece[0] == '\'' || piece[0] == '"' {
		return piece[1 : len(piece)-1]
	}
	return strings.TrimPrefix(piece, `\`)
}

// requoted writes an apostrophe as [quote] does. Earlier releases wrote it another
// way, which is no reason to change a line: Codex would no longer trust it.
func requoted(line string) string { return strings.ReplaceAll(line, `'\''`, `'"'"'`) }
