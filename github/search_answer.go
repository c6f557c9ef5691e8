package github

import (
	"context"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A searchAnswer is what one search found, and what another could still find.
type searchAnswer struct {
	found  Found
	search search
	reply  wire.Reply

	exchange *Exchange // as in an [Answer]

	// spoilers are the optional fields whose errors have nulled a whole row.
	spoilers fieldSet

	// These are the places, in Pulls and in Branches, of the answers that a
	// spoiler or a short page has damaged.
	lostPulls, lostBranches []int
}

type pullPage = wire.Field[wire.Page[pullRow]]

// searchData has the fields of a search's answer.
type searchData struct {
	newest, ended pullPage
	lookups       []wire.Field[pullRow]
	branches      []branchData
}

// ask sends s. Even with a failure there is an answer, which may say what caused it.
func (c *Client) ask(ctx context.Context, s search) (*searchAnswer, *schema.Error) {
	a := new(searchAnswer)
	read := func(x *Exchange) (bool, wire.Faults) {
		data, reply := s.decode(x.Body)
		a = &searchAnswer{found: Found{CheckedAt: x.checkedAt()}, search: s, reply: reply}
		return x.Status == http.StatusOK && reply.Resolved && a.read(data), reply.Faults()
	}
	last, failure := c.call(ctx, question{repo: s.Repo, body: s.body(), read: read}, "")
	a.exchange = last.Exchange
	return a, failure
}

func (s search) decode(body []byte) (*searchData, wire.Reply) {
	data := &searchData{lookups: make([]wire.Field[pullRow], len(s.Numbers)), branches: make([]branchData, len(s.Branches))}
	inside := wire.Aliases{"newest": &data.newest, "ended": &data.ended}
	beside := wire.Aliases{}
	for i, number := range s.Numbers {
		inside[wire.Alias(number)] = &data.lookups[i]
	}
	for i := range s.Branches {
		as, branch := aliasesOf(i), &data.branches[i]
		inside[as.open] = &branch.open
		inside[as.ended] = &branch.ended
		inside[as.based] = &branch.based
		beside[as.fork] = &branch.fork
	}
	return data, wire.Decode(body, inside, beside)
}

// read fills in a, and reports whether the lists that a search cannot do without are whole.
func (a *searchAnswer) read(data *searchData) (whole bool) {
	for i, row := range data.lookups {
		a.readLookup(i, row)
	}
	for i, branch := range data.branches {
		a.readBranch(i, branch)
	}
	if len(a.search.Numbers) > 0 && !a.readNewest(data.newest.Value) {
		return false
	}
	return !a.search.Ended || a.readEnded(data.ended.Value)
}

func (a *searchAnswer) readLookup(i int, row wire.Field[pullRow]) {
	number := a.search.Numbers[i]
	path := wire.Repository.AppendToken(wire.Alias(number))
	doubt := wire.Doubt(a.reply, number, row)
	if doubt == "" {
		a.found.Pulls = append(a.found.Pulls, a.pull(row.Value, path))
		return
	}
	a.found.Pulls = append(a.found.Pulls, Pull{Ref: schema.Ref{Repo: a.search.Repo, Number: number}, Doubt: doubt})
	if a.spoiled(row, path) {
		a.lostPulls = append(a.lostPulls, i)
	}
}

func (a *searchAnswer) readNewest(page wire.Page[pullRow]) (whole bool) {
	if rows := page.Nodes.Value; len(rows) > 0 {
		a.found.Newest = rows[0].Value.Number.Value
		return a.found.Newest > 0
	}
	return page.Nodes.OK()
}

func (a *searchAnswer) readEnded(page wire.Page[pullRow]) (whole bool) {
	whole = page.Nodes.OK()
	for i, row := range page.Nodes.Value {
		path := rowPath("ended", i)
		if a.spoiled(row, path) || row.Value.Doubt() != "" || row.Value.state() == Open {
			whole = false
			continue
		}
		a.found.Ended = append(a.found.Ended, a.pull(row.Value, path))
	}
	return whole
}

// spoiled reports whether a row is null because of an error in an optional
// field, and notes the field. GraphQL nulls a row if a field that cannot be null fails.
func (a *searchAnswer) spoiled(row wire.Field[pullRow], path jsontext.Pointer) bool {
	if !row.Null() {
		return false
	}
	var spoilers fieldSet
	for _, at := range a.reply.ErrorsAbout(path) {
		spoilers |= fieldsOn(at) & a.search.fields
	}
	a.spoilers |= spoilers
	return spoilers != 0
}

// fieldsOn returns the optional fields that a path goes through.
func fieldsOn(path jsontext.Pointer) (set fieldSet) {
	for step := range path.Tokens() {
		set |= fieldsNamed(step)
	}
	return set
}

// rowPath returns the path of a row of the list that has this alias.
func rowPath(list string, row int) jsontext.Pointer {
	return wire.Repository.AppendToken(list).AppendToken("nodes").AppendToken(strconv.Itoa(row))
}
