package wire

import (
	"fmt"
	"strings"
	"testing"

	"stillopen/schema"
)

const (
	oid       = `"0123456789abcdef0123456789abcdef01234567"`
	whose     = `"headRefName":"fix","isCrossRepository":false,"headRepository":{"id":"F"}`
	openRow   = `{"number":2,"state":"OPEN","mergedAt":null,` + whose + `}`
	mergedRow = `{"number":1,"state":"MERGED","mergedAt":"2026-07-30T09:15:00Z","createdAt":"2026-07-29T09:15:00Z","baseRefName":"main","headRefOid":` + oid + `,` + whose + `}`
)

// branchAnswer suits the query of a branch here, and of one in a fork.
func branchAnswer(open string) string {
	return `{"data":{"repository":{"open":{"pageInfo":{"hasNextPage":false},"nodes":[` + open + `]},"ended":{"nodes":[` + mergedRow + `]},` +
		`"based":{"nodes":[]}},"fork":{"id":"F"}}}`
}

func branches() (here, fork Branch) {
	board := schema.Repo{Owner: "acme", Name: "board"}
	return Branch{Repo: board, Head: board, Name: "fix"}, Branch{Repo: board, Head: schema.Repo{Owner: "mona", Name: "board"}, Name: "fix"}
}

func outcome(body string, b Branch) string {
	p, _ := ReadBranch([]byte(body), b)
	if p == nil {
		return "failed"
	}
	var open []int
	ended := 0
	for _, pull := range p.Pulls {
		if pull.State == "OPEN" {
			open = append(open, pull.Number)
		} else if !p.Doubtful { // it could not be relied on
			ended++
		}
	}
	return fmt.Sprintf("open %v, %d ended, doubtful %t", open, ended, p.Doubtful)
}

func TestDamageToABranchsAnswerIsDoubt(t *testing.T) {
	here, fork := branches()
	both := []Branch{here, fork}
	for _, b := range both {
		if got := outcome(branchAnswer(""), b); got != "open [], 1 ended, doubtful false" {
			t.Fatalf("with no damage: %s", got)
		}
	}
	for _, tc := range []struct {
		old, damaged string
		branches     []Branch
	}{
		{`{"data"`, `{"errors":[{"type":"FORBIDDEN","path":["repository","open","nodes",0]}],"data"`, both},
		{`{"data"`, `{"errors":[null],"data"`, both},
		{`"hasNextPage":false`, `"hasNextPage":true`, both},
		{`"hasNextPage":false`, `"hasNextPage":null`, both},
		{`"hasNextPage":false`, `"hasNextPage":true,"hasNextPage":false`, both},
		{`"pageInfo":{"hasNextPage":false},`, ``, both},
		{`false},"nodes":[`, `false},"nodes":[null,{},7,{"state":"OPEN"}` + `,` + mergedRow + `,`, both},
		{`"ended":`, `"Ended":`, both},
		{`"ended":`, `"ended":{"nodes":[]},"ended":`, both},
		{`"ended":{"nodes":[`, `"ended":{"nodes":[null,`, both},
		{`"ended":{"nodes":[`, `"ended":{"nodes":[` + openRow + `,`, both},
		{`"number":1`, `"number":"1"`, both},
		{`"number":1`, `"number":0`, both},
		{`"MERGED"`, `"CLOSED"`, both},
		{`"MERGED"`, `"MERGED","state":"MERGED"`, both},
		{`"2026-07-30T09:15:00Z"`, `null`, both},
		{`"2026-07-29T09:15:00Z"`, `"yesterday"`, both},
		{`"main"`, `null`, both},
		{oid, `"--all"`, both},
		{`"based":{"nodes":[]}`, `"based":null`, both},
		{`"based":{"nodes":[]}`, `"based":{"nodes":[null]}`, both},
		{`"fork":{"id":"F"}`, `"fork":null`, []Branch{fork}},
		{`"fork":{"id":"F"}`, `"fork":{"id":"F"},"fork":{"id":"G"}`, []Branch{fork}},
	} {
		for _, b := range tc.branches {
			alone := strings.Replace(strings.Replace(branchAnswer(""), tc.old, tc.damaged, 1), ",]", "]", 1)
			if got := outcome(alone, b); got != "open [], 0 ended, doubtful true" {
				t.Errorf("%s in %s: %s", tc.damaged, b.Head, got)
			}
			want := "open [2], 0 ended, doubtful true"
			if strings.HasPrefix(tc.old, `"fork"`) {
				want = "open [], 0 ended, doubtful true" // nothing shows the row to be ours
			}
			if got := outcome(strings.Replace(branchAnswer(openRow), tc.old, tc.damaged, 1), b); got != want {
				t.Errorf("%s in %s, beside an open row: %s", tc.damaged, b.Head, got)
			}
		}
	}
}

func TestAnOpenRowThatCouldBeOursIsDoubt(t *testing.T) {
	here, fork := branches()
	for _, tc := range []struct {
		old, damaged string
		branch       Branch
	}{
		{`"OPEN"`, `"open"`, here},
		{`"mergedAt":null`, `"mergedAt":"2026-07-30T09:15:00Z"`, here},
		{`"fix"`, `"Fix"`, here},
		{`"isCrossRepository":false`, `"isCrossRepository":null`, here},
		{`"isCrossRepository":false`, `"isCrossRepository":false,"isCrossRepository":true`, here},
		{`{"id":"F"}`, `null`, fork},
		{`{"id":"F"}`, `{"id":""}`, fork},
		{`{"id":"F"}`, `{"id":"G"},"headRepository":{"id":"F"}`, fork},
	} {
		if got := outcome(branchAnswer(strings.Replace(openRow, tc.old, tc.damaged, 1)), tc.branch); got != "open [], 0 ended, doubtful true" {
			t.Errorf("%s: %s", tc.damaged, got)
		}
	}
}

func TestANumberedBranchIsJudgedAsALookup(t *testing.T) {
	for lookup, want := range map[string]string{
		`"pr1":` + mergedRow + `}}`:                                                    "open [], 1 ended, doubtful false",
		`"pr1":{"number":1,"state":"OPEN"}}}`:                                          "open [1], 0 ended, doubtful false",
		`"pr1":{"number":1,"state":"OPEN"}}},"errors":[{"path":["repository","pr1"]}]`: "open [], 0 ended, doubtful true",
		`"pr1":` + openRow + `}}`:                                                      "open [], 0 ended, doubtful true",
		`"pr1":` + mergedRow + `,"pr1":null}}`:                                         "open [], 0 ended, doubtful true",
		`"pr1":` + mergedRow + `}},"errors":7`:                                         "failed",
	} {
		if got := outcome(`{"data":{"repository":{`+lookup+`}`, Branch{Number: 1}); got != want {
			t.Errorf("%s: %s", lookup, got)
		}
	}
}
