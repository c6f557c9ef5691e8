package wire

import "stillopen/schema"

// Read reads the answer to a [Query] for req, or for more rows and numbers than
// req's. The result has no CheckedAt. It is nil if the list or any row of it is
// missing or broken: a list with a hole would pass for a whole one.
func Read(body []byte, req schema.Request) (*schema.Result, Faults) {
	var page Field[Page[listedRow]]
	fields := make(Aliases, 1+len(req.BelievedOpen))
	fields["pullRequests"] = &page
	lookups := make([]Field[Lookup], len(req.BelievedOpen))
	for i, n := range req.BelievedOpen {
		fields[Alias(n)] = &lookups[i]
	}
	reply := Decode(body, fields, nil)
	if !reply.Resolved || !page.Value.Nodes.OK() {
		return nil, reply.Faults()
	}

	pulls := make([]schema.PullRequest, 0, len(page.Value.Nodes.Value))
	for _, row := range page.Value.Nodes.Value {
		if !row.Value.whole() {
			return nil, reply.Faults()
		}
		if len(pulls) < req.Limit {
			pulls = append(pulls, row.Value.pullRequest())
		}
	}
	result := &schema.Result{Count: len(pulls), PullRequests: pulls}
	if req.BelievedOpen != nil {
		result.Belief = classify(reply, req.BelievedOpen, lookups)
	}
	return result, reply.Faults()
}
