// Package refs reads references to pull requests as people and tools write
// them: in words, in JSON and in tables.
//
// The same number in another repository is another pull request, and a number
// from the wrong column is another again. So whatever could be read in two
// ways is refused, with the cause.
package refs

import (
	"net/url"
	"slices"
	"strings"

	"stillopen/schema"
)

// ParseShort reads OWNER/NAME#123.
func ParseShort(word string) (schema.Ref, bool) {
	name, digits, _ := strings.Cut(word, "#")
	repo, err := schema.ParseRepo(name, "")
	number, ok := schema.ParseNumber(digits)
	return schema.Ref{Repo: repo, Number: number}, ok && err == nil && digits[0] != '#'
}

// ParseURL reads the URL of a pull request on host: its page or one of its
// tabs, with or without https:// and www., or its address in the REST API.
func ParseURL(word, host string) (schema.Ref, bool) {
	parts := repoPath(word, host)
	if len(parts) < 4 || parts[2] != "pull" && parts[2] != "pulls" {
		return schema.Ref{}, false
	}
	return ParseShort(parts[0] + "/" + parts[1] + "#" + parts[3])
}

// repoPath returns the segments of a URL on host, from the repository's owner
// on. It returns nil for any other word.
func repoPath(word, host string) []string {
	if !strings.Contains(word, "://") {
		word = "https://" + word
	}
	u, err := url.Parse(word)
	if err != nil || u.Scheme != "https" || u.User != nil || strings.Count(word, "://") > 1 {
		return nil
	}
	address := strings.ToLower(u.Host) + u.Path
	for _, root := range []string{"api." + host + "/repos/", host + "/api/v3/repos/", host + "/", "www." + host + "/"} {
		if path, ok := strings.CutPrefix(address, root); ok {
			if parts := strings.Split(path, "/"); !slices.Contains(parts, "..") {
				return parts
			}
		}
	}
	return nil
}
