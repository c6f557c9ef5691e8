package mcp

import (
	"fmt"
	"strings"

	"stillopen/schema"
)

// An Allowlist holds the repositories that callers may name besides the
// default one. A nil Allowlist allows all, and an empty one none.
type Allowlist map[string]bool

// ParseAllowlist reads patterns of the forms OWNER/NAME, OWNER/* and *, in any
// case. The result is never nil.
func ParseAllowlist(patterns []string) (Allowlist, error) {
	list := Allowlist{}
	for _, pattern := range patterns {
		example := pattern
		if owner, ok := strings.CutSuffix(pattern, "/*"); ok {
			example = owner + "/name"
		}
		if _, err := schema.ParseRepo(example, ""); err != nil && pattern != "*" {
			return nil, fmt.Errorf("%q is not OWNER/NAME, OWNER/* or *", pattern)
		}
		list[strings.ToLower(pattern)] = true
	}
	return list, nil
}

func (list Allowlist) check(repo, defaultRepo schema.Repo) error {
	if list == nil || list["*"] || list[strings.ToLower(repo.Owner)+"/*"] || list[repo.Key()] || repo.Key() == defaultRepo.Key() {
		return nil
	}
	return &schema.Error{Code: schema.RepositoryNotAllowed,
		Message: "this server does not serve " + repo.String() + ". Its operator can add it with --allow-repo."}
}
