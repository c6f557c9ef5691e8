package wire

import "stillopen/schema"

// A Branch says whose pull requests to look for. The fields are those of
// github.Branch.
type Branch struct {
	Repo, Head schema.Repo
	Name       string
	Number     int
}

// fromFork reports whether b's pull requests must be told by their head
// repository. Head may yet be Repo under an older name, which ids reveal.
func (b Branch) fromFork() bool {
	return b.Number == 0 && !b.Head.IsZero() && b.Head.Key() != b.Repo.Key()
}

// BranchQuery returns the request body that asks for b's pull requests. It
// selects nothing that needs a permission beyond "Pull requests: read".
func BranchQuery(b Branch) []byte {
	variables := struct {
		Owner     string `json:"owner"`
		Name      string `json:"name"`
		Branch    string `json:"branch,omitempty"`
		HeadOwner string `json:"headOwner,omitempty"`
		HeadName  string `json:"headName,omitempty"`
	}{Owner: b.Repo.Owner, Name: b.Repo.Name, Branch: b.Name}
	declared, whose := `$owner:String!,$name:String!`, `isCrossRepository`
	var based, fork string
	if b.Name != "" {
		declared += `,$branch:String!`
		based = ` based:pullRequests(baseRefName:$branch,first:3){nodes{number}}`
	}
	if b.fromFork() {
		variables.HeadOwner, variables.HeadName = b.Head.Owner, b.Head.Name
		declared += `,$headOwner:String!,$headName:String!`
		whose = `headRepository{id}`
		fork = ` fork:repository(owner:$headOwner,name:$headName){id}`
	}

	const (
		fields = pullFields + ` headRefName headRefOid`
		named  = `pullRequests(headRefName:$branch,first:100,` + newestFirst
	)
	q := []byte(`{"query":"query(` + declared + `){repository(owner:$owner,name:$name){`)
	if b.Number != 0 {
		q = append(appendLookup(q, b.Number), `{`+fields+`}`...)
	} else {
		// The name matches in every fork. Asked for apart, strangers' ended
		// pull requests cannot push an open one off the page.
		page := `{pageInfo{hasNextPage} nodes{` + fields + ` ` + whose + `}}`
		q = append(q, `open:`+named+`,states:[OPEN])`+page...)
		q = append(q, ` ended:`+named+`,states:[CLOSED,MERGED])`+page...)
	}
	return appendVariables(append(q, based+`}`+fork+`}`...), variables)
}
