package github

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A search is one request on behalf of a [Query].
type search struct {
	Query
	fields fieldSet // the optional ones that it selects
	lacked fieldSet // those that the server is known not to have
	page   int      // how many rows each of a branch's lists may have
}

// pullFields need no permission beyond "Pull requests: read", and cost no points.
const pullFields = `number state mergedAt closedAt createdAt baseRefName headRefName headRefOid ` +
	`isCrossRepository headRepository{id nameWithOwner}`

// branchAliases are the names that the query gives to what it asks about one branch.
type branchAliases struct{ open, ended, based, fork string }

func aliasesOf(branch int) branchAliases {
	i := strconv.Itoa(branch)
	return branchAliases{open: "open" + i, ended: "ended" + i, based: "based" + i, fork: "fork" + i}
}

// inFork reports whether b's pull requests must be told by their head
// repository. That may yet be s.Repo under an older name, which ids reveal.
func (s search) inFork(b Branch) bool { return b.Repo.Key() != s.Repo.Key() }

func (s search) body() []byte {
	const (
		openRows  = `{pageInfo{hasNextPage} nodes{...maybeOpen}}`
		endedRows = `{pageInfo{hasNextPage} nodes{...pull}}`
	)
	doc := newDocument(s.Repo)
	if len(s.Numbers) > 0 {
		doc.inside(` newest:pullRequests(first:1,%s){nodes{number}}`, wire.NewestFirst)
	}
	for _, number := range s.Numbers {
		doc.inside("%s", wire.LookUp(number, `...maybeOpen`))
	}
	for i, b := range s.Branches {
		as := aliasesOf(i)
		name := doc.variable("branch", i, b.Name)

		// The name matches in every fork. Asked for apart, strangers' ended
		// pull requests cannot push an open one off the page.
		named := fmt.Sprintf(`headRefName:%s,first:%d,%s`, name, s.page, wire.NewestFirst)
		doc.inside(` %s:pullRequests(%s,states:[OPEN])`+openRows, as.open, named)
		doc.inside(` %s:pullRequests(%s,states:[CLOSED,MERGED])`+endedRows, as.ended, named)
		doc.inside(` %s:pullRequests(baseRefName:%s,first:1){totalCount}`, as.based, name)
		if s.inFork(b) {
			owner, repo := doc.variable("forkOwner", i, b.Repo.Owner), doc.variable("forkName", i, b.Repo.Name)
			doc.beside(` %s:repository(owner:%s,name:%s){id}`, as.fork, owner, repo)
		}
	}
	if s.Ended {
		doc.inside(` ended:pullRequests(first:%d,%s,states:[CLOSED,MERGED])`+endedRows, wire.MaxPage, wire.NewestFirst)
	}

	// GraphQL refuses a fragment that is not used.
	mayBeOpen := len(s.Numbers) > 0 || len(s.Branches) > 0
	if mayBeOpen || s.Ended {
		doc.fragment("pull", pullFields+(s.fields&historyFields).selection())
	}
	if mayBeOpen {
		doc.fragment("maybeOpen", `...pull`+(s.fields&standingFields).selection())
	}
	return doc.body()
}

// A document is a query about one repository, while it is being written.
type document struct {
	variables                     map[string]string
	repository, others, fragments strings.Builder
}

func newDocument(repo schema.Repo) *document {
	return &document{variables: map[string]string{"owner": repo.Owner, "name": repo.Name}}
}

// variable returns what stands for a user's text in the query, such as $branch0.
func (d *document) variable(prefix string, i int, text string) string {
	name := prefix + strconv.Itoa(i)
	d.variables[name] = text
	return "$" + name
}

// inside adds to what is selected of the repository.
func (d *document) inside(format string, args ...any) { fmt.Fprintf(&d.repository, format, args...) }

// beside adds a selection next to the repository.
func (d *document) beside(format string, args ...any) { fmt.Fprintf(&d.others, format, args...) }

func (d *document) fragment(name, fields string) {
	fmt.Fprintf(&d.fragments, ` fragment %s on PullRequest{%s}`, name, fields)
}

func (d *document) body() []byte {
	var declared []string
	for _, name := range slices.Sorted(maps.Keys(d.variables)) {
		declared = append(declared, "$"+name+":String!")
	}
	query := fmt.Sprintf(`query(%s){repository(owner:$owner,name:$name){id%s}%s}%s`,
		strings.Join(declared, ","), &d.repository, &d.others, &d.fragments)
	return wire.Body(query, d.variables)
}
