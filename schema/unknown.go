package schema

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/go-json-experiment/json/jsontext"
)

// misleadingKeys returns, sorted, the unknown keys that must not be ignored.
// Clients add keys of their own, and those are harmless. These show that the
// caller asked for something else than it would get.
//
// A call such as {"number": 12} would get only the list, and could take that for
// an answer about 12. So with no belief, a key that names one pull request is
// misleading too, and aboutOne reports that there is one.
func misleadingKeys(args map[string]jsontext.Value, noBelief bool) (keys []string, aboutOne bool) {
	for key, value := range args {
		switch key {
		case "repo", "owner", "state", "limit", "believedOpen":
			continue
		}
		name := fold(key)
		if noBelief && namesOne(name, value) {
			keys = append(keys, key)
			aboutOne = true
		} else if misleadingName(name) || holdsNumbers(value) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys, aboutOne
}

// fold returns one spelling for pullNumber, pull_number and PULL-NUMBER.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, key)
}

func misleadingName(name string) bool {
	switch name {
	case "owner", "state", "limit", "status": // near misses
		return true
	case "since", "unlisted", "head", "base", "author", "page", "perpage", "sort", "direction": // filters that the tool lacks
		return true
	}
	return strings.HasPrefix(name, "repo") || levenshtein.ComputeDistance(clip(name, 32), "believedopen") <= 2
}

// namesOne reports whether a key picks out pull requests, by number or by branch.
func namesOne(name string, value jsontext.Value) bool {
	if items, isArray := arrayItems(value); isArray && len(items) == 0 {
		return false
	}
	for _, part := range []string{"pullrequest", "mergerequest", "pullnum", "prnum", "branch", "headref", "baseref"} {
		if strings.Contains(name, part) {
			return true
		}
	}
	name = strings.TrimSuffix(name, "s")
	switch name {
	case "number", "num", "ref", "refname", "headsha":
		return true
	case "id": // a client's own id is rarely a bare number
		_, isNumber := numberItem(value)
		return isNumber
	case "url", "htmlurl", "link":
		return strings.Contains(string(value), "/pull")
	}
	for _, subject := range []string{"pr", "pull", "issue"} {
		if detail, ok := strings.CutPrefix(name, subject); ok && slices.Contains([]string{"", "number", "num", "no", "id", "url", "link", "list", "ref"}, detail) {
			return true
		}
	}
	return false
}

// holdsNumbers reports whether v is an array of numbers, however it is quoted.
func holdsNumbers(v jsontext.Value) bool {
	items, _ := arrayItems(v)
	return len(items) > 0 && !slices.ContainsFunc(items, func(item jsontext.Value) bool {
		_, ok := numberItem(item)
		return !ok && item.Kind() != '0'
	})
}
