package access

import (
	"net/netip"
	"net/url"
	"strings"
)

// IsLoopback reports whether host, a name or address with an optional port,
// can only mean this machine. It resolves no names.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}
