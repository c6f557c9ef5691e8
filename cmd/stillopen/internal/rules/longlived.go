package rules

import (
	"path"
	"slices"
	"strings"
)

// A branch is long-lived if pull requests come and go while it stays. The
// parent of a stack is a base too, but seldom of three.
const (
	ManyPulls  = 3
	usualNames = "main master trunk develop dev next staging stable production gh-pages release/* release-* *.x"
)

// Names tell a long-lived branch by its name alone. The zero Names know the usual ones.
type Names struct {
	Heads []string // that the remotes' HEADs point to
	Globs []string // from stillopen.longLived
}

// LongLived reports whether a branch of that name is long-lived.
func (n Names) LongLived(name string) bool {
	matches := func(glob string) bool {
		// With the slashes hidden, a star crosses them. No name holds a space.
		matched, _ := path.Match(strings.ReplaceAll(glob, "/", " "), strings.ReplaceAll(name, "/", " "))
		return matched
	}
	return slices.Contains(n.Heads, name) || slices.ContainsFunc(append(strings.Fields(usualNames), n.Globs...), matches)
}
