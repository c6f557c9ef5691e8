package mcp

import (
	"maps"

	"stillopen/mcp/internal/access"
	"stillopen/schema"
)

// An Allowlist holds the repositories that callers may name besides the
// default one. A nil Allowlist allows all, and an empty one none.
type Allowlist map[string]bool

// ParseAllowlist reads patterns of the forms OWNER/NAME, OWNER/* and *, in any
// case. The result is never nil.
func ParseAllowlist(patterns []string) (Allowlist, error) {
	grant, err := access.ParseGrant(patterns)
	return Allowlist(grant), err
}

// grant returns all that list allows. A nil list allows all, where a nil grant allows nothing.
func (list Allowlist) grant(defaultRepo schema.Repo) access.Grant {
	if list == nil {
		return access.Everything()
	}
	grant := access.Grant(maps.Clone(list))
	grant[defaultRepo.Key()] = true
	return grant
}
