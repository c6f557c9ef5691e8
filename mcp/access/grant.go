package access

import (
	"fmt"
	"maps"
	"strings"

	"stillopen/schema"
)

// A Grant is a set of repositories, as patterns in lower case. Its zero value
// allows nothing.
type Grant map[string]bool

// Everything allows every repository.
func Everything() Grant { return Grant{"*": true} }

// ParseGrant reads patterns of the forms OWNER/NAME, OWNER/* and *, in any case.
func ParseGrant(patterns []string) (Grant, error) {
	grant := Grant{}
	for _, pattern := range patterns {
		example := pattern
		if owner, ok := strings.CutSuffix(pattern, "/*"); ok {
			example = owner + "/name"
		}
		if _, err := schema.ParseRepo(example, ""); err != nil && pattern != "*" {
			return nil, fmt.Errorf("%q is not OWNER/NAME, OWNER/* or *", pattern)
		}
		grant[strings.ToLower(pattern)] = true
	}
	return grant, nil
}

// With returns a copy of g that allows repo too.
func (g Grant) With(repo schema.Repo) Grant {
	wider := Grant{repo.Key(): true}
	maps.Copy(wider, g)
	return wider
}

// Allows reports whether one of g's patterns matches repo.
func (g Grant) Allows(repo schema.Repo) bool {
	return g["*"] || g[strings.ToLower(repo.Owner)+"/*"] || g[repo.Key()]
}
