// Package web fits the SDK to HTTP as clients really speak it, and serves it
// so that a restart loses no call.
package web

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"stillopen/mcp/internal/rpc"
)

const maxBody = 64 << 10

// OneMessage passes on only a POST of one JSON-RPC message that [rpc.Screen]
// accepts. A 400 is a JSON-RPC error, whether it comes from here or from next.
func OneMessage(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			AllowOnly(w, http.MethodPost)
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		_, tooLarge := errors.AsType[*http.MaxBytesError](err)
		switch ok, refusal := rpc.Screen(body); {
		case tooLarge:
			http.Error(w, "the body is over 64 KiB", http.StatusRequestEntityTooLarge)
		case err != nil:
			http.Error(w, "the body did not arrive whole", http.StatusBadRequest)
		case ok:
			r.Body = io.NopCloser(bytes.NewReader(body))
			next.ServeHTTP(&rewording{ResponseWriter: w, message: body}, r)
		case !isJSON(r): // the SDK gives a valid message the same answer
			http.Error(w, "Content-Type must be 'application/json'", http.StatusUnsupportedMediaType)
		case refusal == nil:
			w.WriteHeader(http.StatusAccepted)
		default:
			data, _ := jsonrpc.EncodeMessage(refusal) // it holds only text and numbers
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status(refusal, r.Header.Get("Mcp-Protocol-Version")))
			_, _ = w.Write(data) // the client may have left
		}
	})
}

// AllowOnly answers with a 405 that names the methods to use.
func AllowOnly(w http.ResponseWriter, methods string) {
	w.Header().Set("Allow", methods)
	http.Error(w, "method not allowed: use "+methods, http.StatusMethodNotAllowed)
}

// A rewording turns a 400 from [http.Error] into a JSON-RPC error with the same
// words. So the SDK still makes all its checks, and none is copied here.
type rewording struct {
	http.ResponseWriter
	message []byte
	plain   bool // the next write is the text of such a 400
}

func (w *rewording) WriteHeader(status int) {
	w.plain = status == http.StatusBadRequest && strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain")
	if w.plain {
		w.Header().Set("Content-Type", "application/json")
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *rewording) Write(p []byte) (int, error) {
	if !w.plain {
		return w.ResponseWriter.Write(p)
	}
	data, _ := jsonrpc.EncodeMessage(rpc.Reject(w.message, strings.TrimSpace(string(p)))) // it holds only text and numbers
	_, err := w.ResponseWriter.Write(data)
	return len(p), err
}

// Unwrap lets the SDK flush a stream.
func (w *rewording) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func isJSON(r *http.Request) bool {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return mediaType == "application/json"
}

// status returns the HTTP status of a refusal. Before revision 2026-07-28,
// clients take anything but 200 for a broken transport, and never read that
// only one method is missing.
func status(refusal *jsonrpc.Response, revision string) int {
	switch fault, _ := errors.AsType[*jsonrpc.Error](refusal.Error); {
	case fault.Code != jsonrpc.CodeMethodNotFound:
		return http.StatusBadRequest
	case rpc.IsModern(revision):
		return http.StatusNotFound
	default:
		return http.StatusOK
	}
}
