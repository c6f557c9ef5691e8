package wire

import "stillopen/schema"

// Read reads the answer to a [Query] for req, or for more rows and numbers than
// req's. The result has no CheckedAt. It is nil if the list or any row of it is
// missing or broken: a list with a hole would pass for a whole one.
func Read(body []byte, req schema.Request) (*schema.Result, Faults) {
	s := newScanner(body)
	lookups := make([]lookup, len(req.BelievedOpen))
	asked := make(map[int]*lookup, len(lookups))
	for i, n := range req.BelievedOpen {
		asked[n] = &lookups[i]
	}
	pulls := make([]schema.PullRequest, 0, min(max(req.Limit, 0), maxPage))
	whole := true
	var list page
	r := s.reply(func(key string) {
		if key == "pullRequests" {
			list.read(s, func() {
				pull, ok := s.pullRequest()
				whole = whole && ok
				if len(pulls) < req.Limit {
					pulls = append(pulls, pull)
				}
			})
		} else if l := asked[aliased(key)]; l != nil {
			s.object(&l.row, func(key string) { l.read(s, key) })
		}
	}, ignore)
	if !r.resolved || !list.listed() || !whole {
		return nil, r.faults()
	}
	result := &schema.Result{Count: len(pulls), PullRequests: pulls}
	if req.BelievedOpen != nil {
		result.Belief = classify(req.BelievedOpen, asked, r.errors)
	}
	return result, r.faults()
}

// A page is one GraphQL connection, without its rows.
type page struct {
	connection, nodes, pageInfo, hasNextPage value
}

// read calls node to read each row.
func (p *page) read(s *scanner, node func()) {
	s.object(&p.connection, func(key string) {
		switch key {
		case "nodes":
			s.array(&p.nodes, maxPage, node)
		case "pageInfo":
			s.field(&p.pageInfo, "hasNextPage", &p.hasNextPage)
		}
	})
}

// listed reports whether p has one array of rows.
func (p *page) listed() bool { return p.connection == anObject && p.nodes == anArray }

// complete reports whether those rows are known to be all that there are.
func (p *page) complete() bool {
	return p.listed() && p.pageInfo == anObject && p.hasNextPage == "false"
}
