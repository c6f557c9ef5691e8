package mcp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxRequestBody = 64 << 10

// HTTPConfig says who may reach a server over HTTP.
type HTTPConfig struct {
	Auth *Auth // nil: anyone, and all as one caller

	// Hosts are the values of the Host header to allow besides loopback, each
	// NAME for any port or NAME:PORT. If AnyHost is set the header is not checked.
	Hosts   []string
	AnyHost bool

	// Origins are the web origins that may call, as browsers spell them. A
	// request with no Origin header is always allowed.
	Origins []string
}

// Handler returns the stateless HTTP transport: /mcp, /healthz and, with
// [OIDCAuth], the resource metadata.
func (s *Server) Handler(cfg HTTPConfig) http.Handler {
	endpoint := cfg.Auth.require(s.endpoint())
	// No ServeMux: it redirects untidy paths, and a client loses its token on a redirect.
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{ctx: r.Context(), caller: caller{requestID: requestID(r.Header.Get("X-Request-Id")), name: everyone}}
		w.Header().Set("X-Request-Id", v.caller.requestID)
		switch path := r.URL.Path; {
		case path == "/healthz":
			healthz(w, r)
		case !cfg.admit(w, r): // it has answered
		case path == "/mcp", path == "/mcp/":
			if !preflight(w, r) {
				endpoint.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitKey{}, v)))
			}
		case cfg.Auth != nil && cfg.Auth.routes[path] != nil:
			cfg.Auth.routes[path].ServeHTTP(w, r)
		default:
			http.Error(w, "not found: MCP is at /mcp", http.StatusNotFound)
		}
	})
}

// A visit is what the tool needs to know of an HTTP request. It travels as a
// context value because the SDK passes values on to a handler, but before
// revision 2026-07-28 not the cancellation of a client that has gone.
type visit struct {
	ctx    context.Context
	caller caller
}

type visitKey struct{}

// visitOf returns nil on stdio.
func visitOf(ctx context.Context) *visit {
	v, _ := ctx.Value(visitKey{}).(*visit)
	return v
}

func healthz(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		methodNotAllowed(w, "GET, HEAD")
		return
	}
	_, _ = io.WriteString(w, "ok\n") // the client may have left
}

func methodNotAllowed(w http.ResponseWriter, allow string) {
	w.Header().Set("Allow", allow)
	http.Error(w, "method not allowed: use "+allow, http.StatusMethodNotAllowed)
}

// endpoint returns the SDK's handler, behind what real clients need of it.
// Accept is the only header that it changes.
func (s *Server) endpoint() http.Handler {
	standard, portable := s.sdkServer(s.cfg.Portable), s.sdkServer(true)
	handler := func(asJSON bool) http.Handler {
		return sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
			if r.URL.RawQuery != "" && r.URL.Query().Get("schema") == "portable" {
				return portable
			}
			return standard
		}, &sdk.StreamableHTTPOptions{
			Stateless:                  true,
			JSONResponse:               asJSON,
			DisableLocalhostProtection: true, // HTTPConfig.admit does that, and knows of proxies
		})
	}
	asJSON, asStream := handler(true), handler(false)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			methodNotAllowed(w, http.MethodPost)
			return
		}
		if !screenBody(w, r) {
			return
		}
		takesJSON, takesStream := accepts(r.Header.Values("Accept"))
		r.Header.Set("Accept", "application/json, text/event-stream") // the SDK insists on both
		switch {
		case takesJSON:
			asJSON.ServeHTTP(w, r)
		case takesStream:
			asStream.ServeHTTP(w, r)
		default:
			http.Error(w, "Accept must allow application/json or text/event-stream", http.StatusNotAcceptable)
		}
	})
}

// screenBody refuses a large body, and a batch, with which one request could
// make hundreds to GitHub. It reports whether the request may go on.
func screenBody(w http.ResponseWriter, r *http.Request) bool {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBody))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		http.Error(w, "the body is over 64 KiB", http.StatusRequestEntityTooLarge)
	case err != nil:
		http.Error(w, "the body did not arrive whole", http.StatusBadRequest)
	case isBatch(body):
		http.Error(w, noBatches, http.StatusBadRequest)
	default:
		r.Body = io.NopCloser(bytes.NewReader(body))
		return true
	}
	return false
}

const noBatches = "JSON-RPC batches are not supported: send one message at a time"

func isBatch(message []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(message), []byte("[")) }

// accepts reads Accept headers. With none, anything will do.
func accepts(headers []string) (takesJSON, takesStream bool) {
	list := strings.Join(headers, ",")
	if strings.TrimSpace(list) == "" {
		return true, true
	}
	wanted := map[string]bool{}
	for item := range strings.SplitSeq(list, ",") {
		mediaType, params, _ := mime.ParseMediaType(item)
		q, err := strconv.ParseFloat(params["q"], 64)
		wanted[mediaType] = err != nil || q > 0
	}
	mostSpecific := func(types ...string) bool {
		for _, t := range types {
			if yes, listed := wanted[t]; listed {
				return yes
			}
		}
		return false
	}
	return mostSpecific("application/json", "application/*", "*/*"), mostSpecific("text/event-stream", "text/*", "*/*")
}
