package install

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Patterns for the parts of a command that setup understands, and so may rewrite.
const (
	wordPattern  = `(?:` + plainPattern + `|'(?:[^']|'\\'')*'|"[^"$\\\x60]*")`
	flagPattern  = ` (--host|--graphql-url|--server)[ =](` + wordPattern + `)`
	flagsPattern = `(?:` + flagPattern + `)*`

	// The binary, with or without a guard against its absence.
	startPattern = `(?:test ! -x (?P<guard>` + wordPattern + `) \|\| )?(?:exec )?(?P<binary>` + wordPattern + `)`

	// Its name, with any version and platform.
	namePattern = `^` + serverName + `(?:[-_.](?:v?\d+|(?:rc|alpha|beta)\d*|linux|darwin|macos|windows|freebsd|amd64|arm64|arm|x86_64|aarch64))*(?:\.exe)?$`
)

// isBinary reports whether a command is stillopen itself, and not a wrapper or
// another program. It is the one test for every entry and line.
//
// A bare "stillopen" counts when installing, since it fails in a client with another
// PATH and should be replaced. It does not when removing, since setup never writes one.
func (s Setup) isBinary(command string) bool {
	name := filepath.Base(command)
	return (filepath.IsAbs(command) || command == name && !s.Remove) &&
		(name == filepath.Base(s.Binary) || regexp.MustCompile(namePattern).MatchString(name))
}

// isOurs reports whether all of text fits a pattern that holds startPattern, and runs stillopen.
func (s Setup) isOurs(pattern, text string) bool {
	re := regexp.MustCompile(`^` + pattern + `$`)
	match := re.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	guard := match[re.SubexpIndex("guard")]
	binary := match[re.SubexpIndex("binary")]
	return (guard == "" || guard == binary) && s.isBinary(unquote(binary))
}

// runsHook reports whether a script of the user's runs one of stillopen's
// hooks outside a comment, if only through a wrapper or a variable named for it.
func (s Setup) runsHook(script, hook string) bool {
	name := `(?:` + serverName + `[^\s/]*|\b` + regexp.QuoteMeta(filepath.Base(s.Binary)) + `['"]?)`
	return regexp.MustCompile(`(?im)^(?:[^#\n]|[^#\s]#)*` + name + `[ \t]+hook[ \t]+` + hook).MatchString(script)
}

// passesOn reports whether env does no more than pass on variables that setup's entries do.
func (s Setup) passesOn(env map[string]string) bool {
	for name, value := range env {
		if !slices.Contains(s.Variables, name) || !slices.Contains([]string{"$" + name, "${" + name + "}", "${" + name + ":-}"}, value) {
			return false
		}
	}
	return true
}

// foundOurs records an entry of ours and the flags in its command, and tells the user of any that this run drops.
func (r *run) foundOurs(command string) {
	r.found.ours = true
	for _, match := range regexp.MustCompile(flagPattern).FindAllStringSubmatch(command, -1) {
		name := match[1]
		if !slices.Contains(r.found.Flags, name) {
			r.found.Flags = append(r.found.Flags, name, unquote(match[2]))
		}
		if !slices.Contains(r.Flags, name) {
			r.notef("This run drops the earlier `%s`. To keep it, give it to setup again.", strings.TrimSpace(match[0]))
		}
	}
}
