package config

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/mcp/access"
)

// newTransport returns the transport for GitHub and an OIDC issuer. It honours
// HTTPS_PROXY, NO_PROXY and SSL_CERT_FILE.
func newTransport(getenv func(string) string) (http.RoundTripper, error) {
	t := &http.Transport{
		Proxy:               proxyUnlessLoopback,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     50 * time.Second,
		MaxIdleConnsPerHost: 256, // the default of 2 would close most connections under load
		ForceAttemptHTTP2:   true,
		// Calls share one HTTP/2 connection, so one that has died in silence must be found.
		// The default buffer, of 4 MiB for each answer, would let a burst of large ones take too much memory.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second, MaxReceiveBufferPerStream: 256 << 10},
	}
	file := getenv("SSL_CERT_FILE")
	if file == "" {
		return t, nil
	}
	// Go reads this variable by itself, but not on macOS or Windows, and it
	// passes over a missing file in silence.
	certificates, err := os.ReadFile(file)
	if err != nil {
		return nil, Faultf("SSL_CERT_FILE", "%w", err)
	}
	return lazyTransport(sync.OnceValue(func() *http.Transport {
		roots, err := x509.SystemCertPool()
		if err != nil {
			roots = x509.NewCertPool()
		}
		roots.AppendCertsFromPEM([]byte(text.Of(certificates)))
		t.TLSClientConfig = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
		return t
	})), nil
}

// proxyUnlessLoopback keeps plain http on this machine. Go's own exception
// for loopback misses some spellings, such as LOCALHOST.
func proxyUnlessLoopback(r *http.Request) (*url.URL, error) {
	if access.IsLoopback(r.URL.Host) {
		return nil, nil
	}
	return http.ProxyFromEnvironment(r)
}

// A lazyTransport keeps the parsing of certificates out of start-up.
type lazyTransport func() *http.Transport

func (t lazyTransport) RoundTrip(r *http.Request) (*http.Response, error) { return t().RoundTrip(r) }
