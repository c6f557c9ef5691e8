package prose

import (
	"slices"
	"strings"

	"stillopen/schema"
)

const (
	mostRepos = 8
	anyRepo   = "*"
)

// Repos are the repositories that some words may name: OWNER/NAME, which may as
// well be a branch or a folder, and the NAME of "the NAME repo". After
// eight, the NAME "*" stands for all the rest, so that the cost stays linear.
type Repos []string

// With returns r with more names. It leaves r as it is, so Repos can be shared.
func (r Repos) With(names ...string) Repos {
	for _, name := range names {
		switch {
		case len(r) > mostRepos, slices.Contains(r, name):
		case len(r) == mostRepos:
			r = append(slices.Clip(r), anyRepo)
		default:
			r = append(slices.Clip(r), name)
		}
	}
	return r
}

// noteRepo takes note of name if it could be OWNER/NAME.
func (l *lexer) noteRepo(name string) {
	if strings.Count(name, "/") != 1 {
		return
	}
	if _, err := schema.ParseRepo(name, ""); err == nil {
		l.repos = l.repos.With(name)
	}
}

// noteRepoAt takes note of the repository whose home page is at url, if any.
func (l *lexer) noteRepoAt(url string) {
	if repo, err := schema.ParseRepo(url, l.host); err == nil {
		l.repos = l.repos.With(repo.String())
	}
}

// noteNamedRepo takes note of the NAME if s starts with "the NAME repo".
func (l *lexer) noteNamedRepo(s string) {
	rest, ok := cutAny(s, "the ", "our ")
	if !ok {
		return
	}
	rest = strings.TrimLeft(rest, gap+"`")
	name := rest[:span(rest, inRepoName)]
	rest, ok = cutAny(strings.TrimLeft(rest[len(name):], gap+"`\n"), "repository", "repo")
	isName := !isAny(name, "", "same", "current", "whole", "entire", "main", "local", "git", "GitHub", "remote")
	if ok && isName && span(rest, isAlnum) == 0 {
		l.repos = l.repos.With(name)
	}
}

func inRepoName(c rune) bool { return isAlnum(c) || strings.ContainsRune("._-/", c) }

// repoBefore returns the repository in "acme/api PR 123", or else zero.
func (l *lexer) repoBefore() schema.Repo {
	const longest = 150
	before := strings.TrimRight(l.text[max(0, l.at-longest):l.at], gap+"`")
	start := len(strings.TrimRightFunc(before, inRepoName))
	if strings.HasSuffix(before, ".") { // the end of a sentence
		return schema.Repo{}
	}
	repo, _ := schema.ParseRepo(before[start:], "") // zero if it is none
	return repo
}

// repoAfter returns the repository in "#123 in acme/api", or else zero.
func repoAfter(rest string) (repo schema.Repo) {
	if rest, ok := cutAny(strings.TrimLeft(rest, gap), "in "); ok {
		rest = strings.TrimLeft(rest, gap+"`")
		repo, _ = schema.ParseRepo(strings.TrimRight(rest[:span(rest, inRepoName)], "."), "") // zero if it is none
	}
	return repo
}
