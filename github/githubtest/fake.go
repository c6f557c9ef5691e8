// Package githubtest is a fake of GitHub's GraphQL API, for tests and for
// recording cassettes.
//
// It parses each query, checks it against a subset of GitHub's schema, and
// answers with just the fields selected, as partial data with typed errors
// where GitHub would. It shares no types with the code that it tests.
package githubtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2/ast"
)

// A token with one of these words in it has fewer rights. Any other token
// reads everything.
const (
	Revoked   = "revoked"   // gets 401
	NoOrg     = "noorg"     // a classic token without read:org
	NoMembers = "nomembers" // an App's token without "Members: read"
	NoChecks  = "nochecks"  // cannot read the rollup of a pull request's checks
	NoRuns    = "noruns"    // can read the rollup's state, but not its runs
)

// A GitHub is a fake that can be served over HTTP, or used directly as a
// transport. It is safe for concurrent use.
type GitHub struct {
	schema *ast.Schema

	mu                 sync.RWMutex
	repos              map[string]*repository
	lacked, outOfScope []string // names of fields
}

// New returns a fake that holds acme/board, and the empty acme/empty.
//
// In acme/board, 16133, 16140 and 16141 are open; 16129, 16134 and 16135 are
// merged; and 16130 is closed.
func New() *GitHub {
	g := &GitHub{schema: loadSchema(), repos: map[string]*repository{}}
	g.Put("acme/board", board()...)
	g.Put("acme/empty")
	return g
}

// ServeHTTP answers one GraphQL request.
func (g *GitHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string         `json:"query"`
		Variables map[string]any `json:"variables"`
	}
	token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	status, body := http.StatusOK, any(nil)
	switch {
	case token == "" || strings.Contains(token, Revoked):
		status, body = http.StatusUnauthorized, map[string]string{"message": "Bad credentials"}
	case r.Method != http.MethodPost || json.NewDecoder(r.Body).Decode(&request) != nil:
		status, body = http.StatusBadRequest, map[string]string{"message": "Problems parsing JSON"}
	default:
		body = g.answer(request.Query, request.Variables, token)
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("X-GitHub-Request-Id", "FAKE:0001")
	w.WriteHeader(status)
	_, _ = w.Write(encode(body)) // the client may have left
}

// RoundTrip answers one request without a network, whatever its URL.
func (g *GitHub) RoundTrip(r *http.Request) (*http.Response, error) {
	defer r.Body.Close()
	w := httptest.NewRecorder()
	g.ServeHTTP(w, r)
	return w.Result(), nil
}
