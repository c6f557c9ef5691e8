package githubtest

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTheFakeAnswersWhatItIsAsked(t *testing.T) {
	const team = `pullRequest(number:16141){reviewRequests(first:2){nodes{requestedReviewer{...on Team{combinedSlug}}}}}`
	for _, tc := range []struct{ token, selection, want string }{
		{"t", `b:pullRequest(number:16130){state} a:pullRequest(number:1){state}`,
			`{"data":{"repository":{"b":{"state":"CLOSED"},"a":null}},"errors":[{"type":"NOT_FOUND","path":["repository","a"],`},
		{"t", `pullRequests(first:2,states:[MERGED]){nodes{number}}`, `{"nodes":[{"number":16129},{"number":16134}]}`},
		{"t", `pullRequests(first:1){nodes{colour}}`, `Cannot query field`},
		{"t", `pullRequests(first:101){nodes{number}}`, `EXCESSIVE_PAGINATION`},
		{"t", team, `[{"requestedReviewer":{}},{"requestedReviewer":{"combinedSlug":"acme/core"}}]`},
		{NoOrg, team, `{"errors":[{"type":"INSUFFICIENT_SCOPES"`},
		{NoMembers, team, `"type":"FORBIDDEN","path":["repository","pullRequest","reviewRequests","nodes",1,"requestedReviewer"]`},
		{Revoked, team, `Bad credentials`},
	} {
		body := encode(map[string]string{"query": `{repository(owner:"ACME",name:"board"){` + tc.selection + `}}`})
		r, w := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/graphql", bytes.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+tc.token)
		New().ServeHTTP(w, r)
		if !strings.Contains(w.Body.String(), tc.want) {
			t.Errorf("%s, %s:\n got %s\nwant %s", tc.token, tc.selection, w.Body, tc.want)
		}
	}
}
