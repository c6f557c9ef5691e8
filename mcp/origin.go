package mcp

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// IsLoopback reports whether host, a name or address with an optional port,
// can only mean this machine. It resolves no names.
func IsLoopback(host string) bool {
	name := hostname(host)
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

func hostname(host string) string { return (&url.URL{Host: host}).Hostname() }

// admit keeps web pages from using the server, directly or by rebinding a DNS
// name to it. It answers 403 and reports false, or adds the CORS headers.
func (cfg *HTTPConfig) admit(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Add("Vary", "Origin")
	if !cfg.AnyHost && !IsLoopback(r.Host) && !listed(cfg.Hosts, r.Host) && !listed(cfg.Hosts, hostname(r.Host)) {
		http.Error(w, "this Host is not allowed: the server's operator can add it with --allow-host", http.StatusForbidden)
		return false
	}
	origins, present := r.Header["Origin"]
	if !present {
		return true
	}
	if len(origins) != 1 || !listed(cfg.Origins, origins[0]) {
		http.Error(w, "this Origin is not allowed: the server's operator can add it with --allow-origin", http.StatusForbidden)
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origins[0])
	w.Header().Set("Access-Control-Expose-Headers", "WWW-Authenticate, X-Request-Id")
	return true
}

func listed(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}

// preflight answers a browser's question before an admitted call, and reports
// whether r was one. Browsers send it without credentials.
func preflight(w http.ResponseWriter, r *http.Request) bool {
	if r.Method != http.MethodOptions || r.Header.Get("Origin") == "" {
		return false
	}
	// Clients probe with GET and DELETE, and must be able to read the 405.
	w.Header().Set("Access-Control-Allow-Methods", "POST, GET, DELETE")
	w.Header().Set("Access-Control-Allow-Headers",
		"Authorization, Content-Type, Accept, MCP-Protocol-Version, Mcp-Method, Mcp-Name, Mcp-Session-Id, X-Request-Id")
	w.Header().Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return true
}
