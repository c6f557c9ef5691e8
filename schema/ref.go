package schema

import (
	"strconv"
	"strings"
)

// A Ref names a pull request.
type Ref struct {
	Repo   Repo // zero for a bare number
	Number int
}

// String returns OWNER/NAME#123, or #123 for a bare number.
func (r Ref) String() string { return r.Repo.String() + "#" + strconv.Itoa(r.Number) }

// Key returns one value for all the spellings of r: GitHub ignores case.
func (r Ref) Key() Ref {
	return Ref{Repo{strings.ToLower(r.Repo.Owner), strings.ToLower(r.Repo.Name)}, r.Number}
}
