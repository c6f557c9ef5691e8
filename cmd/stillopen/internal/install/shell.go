package install

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// plainPattern matches a word that needs no quotes.
const plainPattern = `[\w@%+=:,./-]+`

// line fills in a line of shell: first with the binary, and then with its flags.
func (s Setup) line(format string) string {
	return fmt.Sprintf(format, Shell(filepath.ToSlash(s.Binary)), strings.TrimRight(" "+Shell(s.Flags...), " "))
}

// Shell joins words into a command, and quotes those that sh would not take as they are.
func Shell(words ...string) string {
	plain := regexp.MustCompile(`^` + plainPattern + `$`)
	words = slices.Clone(words)
	for i, word := range words {
		if !plain.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// unquote returns what sh makes of a word that fits wordPattern.
func unquote(word string) string {
	if word[0] == '\'' || word[0] == '"' {
		return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
	}
	return word
}

// lacksShell reports whether a client runs its hooks in a shell that cannot
// read our lines, and if so tells the user. Claude Code and git use sh everywhere.
func (r *run) lacksShell() bool {
	if runtime.GOOS == "windows" && !r.Remove {
		r.notef("On Windows, setup installs no hooks for this client. Add `stillopen hook agent` to its hooks yourself.")
	}
	return runtime.GOOS == "windows"
}
