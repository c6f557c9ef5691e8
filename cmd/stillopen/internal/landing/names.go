// Package landing says where a pull request's work is: whether it has arrived
// in a long-lived branch, is on its way, or is stranded.
//
// Each rule is a table in which the first row that fits decides. It is handed
// what GitHub and the clone have shown, and asks nobody. An all-clear needs
// evidence like any other verdict, so what was not shown comes out as [Unknown].
package landing

import (
	"path"
	"slices"
	"strings"
)

// Names tell a long-lived branch by its name alone. A branch is long-lived if
// pull requests come and go while it stays. The zero Names know the usual ones.
type Names struct {
	Heads []string // that the remotes' HEADs point to
	Globs []string // from --long-lived and stillopen.longLived
}

const usualNames = "main master trunk develop dev next staging stable production gh-pages release/*"

// LongLived reports whether a branch of that name is long-lived.
func (n Names) LongLived(name string) bool {
	matches := func(glob string) bool {
		// With the slashes hidden, a star crosses them. No name holds a space.
		matched, _ := path.Match(strings.ReplaceAll(glob, "/", " "), strings.ReplaceAll(name, "/", " "))
		return matched
	}
	return slices.Contains(n.Heads, name) ||
		slices.ContainsFunc(strings.Fields(usualNames), matches) ||
		slices.ContainsFunc(n.Globs, matches) ||
		isVersion(name) ||
		isVersionLine(name)
}

// isVersion is true of v2, 1.4 and 2.x. A plain 1234 is more likely an issue's number.
func isVersion(name string) bool {
	numbers, hasV := strings.CutPrefix(name, "v")
	parts := strings.Split(numbers, ".")
	isNumber := func(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
	isOther := func(s string) bool { return !isNumber(s) && s != "x" }
	return isNumber(parts[0]) && !slices.ContainsFunc(parts, isOther) && (hasV || len(parts) > 1)
}

// isVersionLine is true of release-1.4 and stable/v2, but not of release-notes.
func isVersionLine(name string) bool {
	i := strings.IndexAny(name, "-/")
	if i < 0 || !slices.Contains([]string{"release", "stable", "support", "maint", "branch"}, name[:i]) {
		return false
	}
	version := strings.TrimPrefix(name[i+1:], "v")
	return strings.IndexAny(version, "0123456789") == 0
}
