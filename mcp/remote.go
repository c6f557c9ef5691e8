package mcp

import (
	"net/http"

	"stillopen/github"
	"stillopen/mcp/internal/remote"
)

// RemoteConfig says which stillopen server to ask, and as whom.
type RemoteConfig struct {
	URL       string            // of its /mcp
	Token     string            // the bearer; empty: send none
	Host      string            // the GitHub host of the repositories, which must be the server's too
	Version   string            // of this client
	Transport http.RoundTripper // nil: [http.DefaultTransport]
}

// Remote returns the source that asks a stillopen server's tool, in one HTTP request
// a call. It is safe for concurrent use. A result that the tool could not have given
// fails the call, and the server's own words go only to the context's debug log.
func Remote(cfg RemoteConfig) github.Asker { return remote.Source(cfg) }
