package mcp

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"stillopen/mcp/access"
	"stillopen/mcp/internal/report"
	"stillopen/mcp/internal/web"
)

// A door decides which HTTP requests reach the tool.
type door struct {
	HTTPConfig
	tool     http.Handler
	reporter *report.Reporter
}

// ServeHTTP matches paths itself, because a ServeMux would redirect untidy
// ones, and a client loses its token on a redirect.
func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r = web.BeginVisit(w, r)
	if r.URL.Path == "/healthz" {
		health(w, r)
		return
	}
	if !d.allowsHost(r.Host) {
		d.reporter.Refuse(w, http.StatusForbidden, "this Host is not allowed: the server's operator can add it with --allow-host")
		return
	}
	w.Header().Add("Vary", "Origin")
	if origins, isWebPage := r.Header["Origin"]; isWebPage {
		if len(origins) != 1 || !listed(d.Origins, origins[0]) {
			d.reporter.Refuse(w, http.StatusForbidden, "this Origin is not allowed: the server's operator can add it with --allow-origin")
			return
		}
		w.Header().Set("Access-Control-Allow-Origin", origins[0])
		w.Header().Set("Access-Control-Expose-Headers", "WWW-Authenticate, X-Request-Id")
	}

	public := d.Gate.Public[r.URL.Path]
	switch {
	case public == nil && r.URL.Path != "/mcp" && r.URL.Path != "/mcp/":
		http.Error(w, "not found: MCP is at /mcp", http.StatusNotFound)
	case r.Method == http.MethodOptions && r.Header.Get("Origin") != "":
		preflight(w)
	case public != nil:
		public.ServeHTTP(w, r)
	default:
		d.admit(w, r)
	}
}

// admit passes r on to the tool, with its caller, if the gate knows who that is.
func (d *door) admit(w http.ResponseWriter, r *http.Request) {
	who, err := d.Gate.Admit(r.Context(), bearer(r))
	denial, denied := errors.AsType[*access.Denial](err)
	switch {
	case denied:
		w.Header().Set("WWW-Authenticate", d.Gate.Challenge(denial))
		d.reporter.Refuse(w, denial.Status, denial.Message)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		d.tool.ServeHTTP(w, r.WithContext(access.WithCaller(r.Context(), who)))
	}
}

// bearer returns r's bearer token, or "".
func bearer(r *http.Request) string {
	words := strings.Fields(r.Header.Get("Authorization"))
	if len(words) != 2 || !strings.EqualFold(words[0], "Bearer") {
		return ""
	}
	return words[1]
}

// allowsHost keeps a web page from using the server by rebinding a DNS name to it.
func (d *door) allowsHost(host string) bool {
	withoutPort := (&url.URL{Host: host}).Hostname()
	return d.AnyHost || access.IsLoopback(host) || listed(d.Hosts, host) || listed(d.Hosts, withoutPort)
}

func listed(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}

// preflight answers a browser's question before a call, which comes without credentials.
func preflight(w http.ResponseWriter) {
	// Clients probe with GET and DELETE, and must be able to read the 405.
	w.Header().Set("Access-Control-Allow-Methods", "POST, GET, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Accept, "+
		"MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id, X-Request-Id, traceparent, tracestate, baggage")
	w.Header().Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
}

func health(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		web.AllowOnly(w, "GET, HEAD")
		return
	}
	_, _ = io.WriteString(w, "ok\n") // the client may have left
}
