package wire

import (
	"slices"
	"time"

	"stillopen/schema"
)

// A Pull is what an answer says of one pull request. A part that is zero was
// not asked for, or could not be read.
type Pull struct {
	Number int
	State  string        // OPEN, CLOSED or MERGED
	Doubt  schema.Reason // why there is no State

	MergedAt       string // as GitHub wrote it
	Created, Ended time.Time
	Base           string // the name of its base branch
	HeadOid        string // its last commit; a scenario may shorten it
	Stacked        bool   // it is in one of GitHub's own stacks

	// Carried means that its branch holds its work whatever the branch's
	// commits are. Only a scenario says so.
	Carried bool
}

// Numbers says which pull requests to look up.
type Numbers struct {
	Repo    schema.Repo
	Numbers []int // 1 to 100

	// Stacks asks too whether each is in one of GitHub's own stacks. Only
	// github.com has those, and elsewhere the whole request fails.
	Stacks bool
}

// pullFields need no permission beyond "Pull requests: read", and cost no points.
const pullFields = `number state mergedAt closedAt createdAt baseRefName`

// PullsQuery returns the request body that asks for some pull requests, and for
// the number of the repository's newest.
func PullsQuery(n Numbers) []byte {
	fields := pullFields
	if n.Stacks {
		fields += ` stack{id}`
	}
	q := []byte(`{"query":"query($owner:String!,$name:String!){repository(owner:$owner,name:$name){` +
		`newest:pullRequests(first:1,` + newestFirst + `){nodes{number}}`)
	for _, number := range n.Numbers {
		q = append(appendLookup(q, number), `{`+fields+`}`...)
	}
	return appendVariables(append(q, `}}`...), struct {
		Owner string `json:"owner"`
		Name  string `json:"name"`
	}{n.Repo.Owner, n.Repo.Name})
}

// ReadPulls reads the answer to n's [PullsQuery]: a Pull for each number, judged
// as the tool judges it. There are none if the repository or its list is broken.
func ReadPulls(body []byte, n Numbers) (pulls []Pull, newest int, _ Faults) {
	s := newScanner(body)
	rows := make([]pullRow, len(n.Numbers))
	var list pullList
	r := s.reply(func(key string) {
		if key == "newest" {
			list.read(s)
		} else if i := slices.Index(n.Numbers, aliased(key)); i >= 0 {
			rows[i].read(s)
		}
	}, ignore)
	if !r.resolved || !list.numbered() {
		return nil, 0, r.faults()
	}
	if len(list.rows) > 0 {
		newest = list.rows[0].number.positive()
	}
	kinds := kindsByNumber(r.errors)
	for i, number := range n.Numbers {
		pull := rows[i].pull(number, kinds[number])
		if n.Stacks && !rows[i].tellsStack(r) {
			pull = Pull{Number: number, Doubt: schema.Unresolved}
		}
		pulls = append(pulls, pull)
	}
	return pulls, newest, r.faults()
}

// A pullList is a page of pull requests.
type pullList struct {
	page page
	rows []pullRow
}

func (l *pullList) read(s *scanner) {
	l.page.read(s, func() {
		var row pullRow
		row.read(s)
		l.rows = append(l.rows, row)
	})
}

// numbered reports whether the list is there, and each of its rows has a number.
func (l *pullList) numbered() bool {
	return l.page.listed() && !slices.ContainsFunc(l.rows, func(row pullRow) bool { return row.number.positive() == 0 })
}

// A pullRow has all that any query but the tool's selects of a pull request.
type pullRow struct {
	lookup
	createdAt, closedAt, baseRefName, headRefName, headRefOid value
	isCrossRepository, headRepository, headID                 value
	stack, stackID                                            value
}

func (r *pullRow) read(s *scanner) {
	s.object(&r.row, func(key string) {
		switch key {
		case "createdAt":
			s.keep(&r.createdAt)
		case "closedAt":
			s.keep(&r.closedAt)
		case "baseRefName":
			s.keep(&r.baseRefName)
		case "headRefName":
			s.keep(&r.headRefName)
		case "headRefOid":
			s.keep(&r.headRefOid)
		case "isCrossRepository":
			s.keep(&r.isCrossRepository)
		case "headRepository":
			s.field(&r.headRepository, "id", &r.headID)
		case "stack":
			s.field(&r.stack, "id", &r.stackID)
		default:
			r.lookup.read(s, key)
		}
	})
}

// pull judges the row as that of number. A detail that cannot be read is left
// out, and does not spoil the verdict.
func (r *pullRow) pull(number int, errorKinds []string) Pull {
	v := judge(number, r.lookup, errorKinds)
	p := Pull{Number: number, State: v.state, Doubt: v.doubt}
	switch v.state {
	case "":
		return p
	case "MERGED":
		p.MergedAt = r.mergedAt.text()
		p.Ended, _ = r.mergedAt.time()
	case "CLOSED":
		p.Ended, _ = r.closedAt.time()
	}
	if created, ok := r.createdAt.time(); ok { // a base is judged against this time, so it is of no use alone
		p.Created = created
		p.Base = r.baseRefName.text()
	}
	p.HeadOid = r.headRefOid.text()
	p.Stacked = r.stack == anObject
	return p
}

// tellsStack reports whether the row says for sure if it is in a stack. A null
// beside an error may be a stack that the token cannot see.
func (r *pullRow) tellsStack(in reply) bool {
	return r.stack == anObject || r.stack == null && len(in.errors) == 0
}
