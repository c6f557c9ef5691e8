package web

import (
	"mime"
	"net/http"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Stateless returns the SDK's handler for the server that pick chooses. It
// answers in JSON, or as a stream to a client that takes nothing else. Accept
// is the only header that it changes.
func Stateless(pick func(*http.Request) *sdk.Server) http.Handler {
	handler := func(asJSON bool) http.Handler {
		return sdk.NewStreamableHTTPHandler(pick, &sdk.StreamableHTTPOptions{
			Stateless:                  true,
			JSONResponse:               asJSON,
			DisableLocalhostProtection: true, // Host is checked before this, by a rule that allows for proxies
		})
	}
	asJSON := handler(true)
	asStream := handler(false)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
