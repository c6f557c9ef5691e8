package mcp_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"stillopen/github"
	"stillopen/github/githubtest"
	"stillopen/mcp"
	"stillopen/mcp/access"
	"stillopen/schema"
)

const (
	serverToken      = "ghp_serverSecret"
	keyA, keyB, keyC = "key-a-0123456789", "key#b-0123456789", "key-c-0123456789"
	initialize       = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
)

func toolCall(id int, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"list_pull_requests","arguments":%s}}`, id, arguments)
}

// An upstream is the fake GitHub, slowed by delay. It notes each token that it is sent.
type upstream struct {
	fake  *githubtest.GitHub
	delay time.Duration

	mu        sync.Mutex
	tokens    []string
	abandoned int
}

func (u *upstream) RoundTrip(r *http.Request) (*http.Response, error) {
	u.mu.Lock()
	u.tokens = append(u.tokens, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	u.mu.Unlock()
	select {
	case <-time.After(u.delay):
		return u.fake.RoundTrip(r)
	case <-r.Context().Done():
		u.mu.Lock()
		defer u.mu.Unlock()
		u.abandoned++
		return nil, r.Context().Err()
	}
}

func (u *upstream) client(credential github.Credential) github.Asker {
	return github.NewClient(github.Config{Endpoint: "https://github.invalid/graphql", Transport: u, Credential: credential})
}

func testConfig() (mcp.Config, *upstream) {
	up := &upstream{fake: githubtest.New()}
	return mcp.Config{
		Source: up.client(github.Token(serverToken, "")), Host: "github.com", Timeout: 20 * time.Second,
		DefaultRepo: schema.Repo{Owner: "acme", Name: "board"}, Allowed: access.Everything(), Version: "test",
	}, up
}

type sourceFunc func(context.Context) (github.Answer, error)

func (f sourceFunc) Ask(ctx context.Context, _ schema.Request, _ string) (github.Answer, error) {
	return f(ctx)
}

// send makes a request such as "POST /mcp". Each header is "Name: value".
func send(ctx context.Context, h http.Handler, route, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(route, " ")
	r := httptest.NewRequestWithContext(ctx, method, "http://localhost:8080"+path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	for _, header := range headers {
		if name, value, _ := strings.Cut(header, ": "); name == "Host" {
			r.Host = value
		} else {
			r.Header.Add(name, value)
		}
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

type reply struct {
	ID     any
	Error  *struct{ Code int }
	Result struct {
		IsError           bool
		Content           []struct{ Text string }
		StructuredContent json.RawMessage
	}
}

// text returns a result's one text block, having checked it against the rest.
func (r reply) text(t *testing.T) string {
	t.Helper()
	if len(r.Result.Content) != 1 {
		t.Fatalf("not one text block: %+v", r)
	}
	text, structured := r.Result.Content[0].Text, r.Result.StructuredContent
	if r.Result.IsError && structured != nil || !r.Result.IsError && !bytes.Equal(canonical(t, []byte(text)), canonical(t, structured)) {
		t.Fatalf("isError %v, text %s, structuredContent %s", r.Result.IsError, text, structured)
	}
	return text
}

func canonical(t *testing.T, text []byte) []byte {
	t.Helper()
	return must(json.Marshal(decode[any](t, text)))
}

func decode[T any](t *testing.T, text []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(text, &v); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return v
}

// call calls the tool over HTTP, and returns "ok", a code, or an HTTP status.
func call(t *testing.T, h http.Handler, arguments string, headers ...string) string {
	t.Helper()
	w := send(t.Context(), h, "POST /mcp", toolCall(1, arguments), headers...)
	if w.Code != http.StatusOK {
		return fmt.Sprint(w.Code)
	}
	r := decode[reply](t, w.Body.Bytes())
	if code, _, _ := strings.Cut(r.text(t), ":"); r.Result.IsError {
		return code
	}
	return "ok"
}

func expect(t *testing.T, h http.Handler, want, arguments string, headers ...string) {
	t.Helper()
	if got := call(t, h, arguments, headers...); got != want {
		t.Errorf("%s with %q: got %s, want %s", arguments, headers, got, want)
	}
}

func bearer(token string) string { return "Authorization: Bearer " + token }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
