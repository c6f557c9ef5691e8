package github

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"stillopen/schema"
)

const (
	maxBody       = 8 << 20
	maxPooledBody = 256 << 10
	maxLoggedBody = 256 << 10
)

// A sender makes single HTTP requests. It calls its transport directly, so no
// redirect is ever followed and a token goes to the given URL alone.
type sender struct {
	transport http.RoundTripper
	userAgent string
	buffers   sync.Pool
	large     chan struct{} // the places that each [largePlace] shares
}

// errDropped marks a connection that was made, and then lost.
var errDropped = errors.New("connection dropped")

// send returns the answer, or else why none came.
func (s *sender) send(ctx context.Context, place *largePlace, method, url, token string, body []byte) (*Exchange, *schema.Error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	req, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, trace), method, url, bytes.NewReader(body))
	if err != nil {
		return nil, unanswered(ctx, err)
	}
	req.Header = http.Header{
		"Authorization": {"Bearer " + token},
		"Content-Type":  {"application/json"},
		"User-Agent":    {s.userAgent},
		// Enterprise Server 3.12 has mergeStateStatus only in this preview.
		"Accept": {"application/vnd.github.merge-info-preview+json"},
	}
	x := &Exchange{URL: url, RequestBody: body}
	began := time.Now()
	if err := s.receive(req, place, x); err != nil {
		cause := withoutToken(err, token)
		if ctx.Err() == nil && (connected.Load() || brokeOff(err)) {
			cause = fmt.Errorf("%w: %w", errDropped, cause)
		}
		return nil, unanswered(ctx, cause)
	}
	x.Arrived = time.Now()
	x.Took = x.Arrived.Sub(began)
	x.redact(token)
	return x, nil
}

func (s *sender) receive(req *http.Request, place *largePlace, x *Exchange) error {
	resp, err := s.transport.RoundTrip(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	x.Status = resp.StatusCode
	x.Header = resp.Header
	x.Body, err = s.readStart(resp.Body)
	switch {
	case len(x.Body) <= maxSmallBody:
	case x.Status == http.StatusOK:
		x.Body, err = place.readRest(req.Context(), x.Body, resp.Body)
	default:
		x.Body = nil // an error page this long tells no more than its status, and would be held between attempts
	}
	if x.Status != http.StatusOK && req.Context().Err() == nil {
		return nil // a refusal stands even if its body breaks off
	}
	return err
}

// readStart stops once a body has proved to be large. It reuses buffers: GitHub compresses
// its answers, so their length is unknown, and a new buffer would be grown many times.
func (s *sender) readStart(body io.Reader) ([]byte, error) {
	buffer, ok := s.buffers.Get().(*bytes.Buffer)
	if !ok {
		buffer = new(bytes.Buffer)
	}
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(body, maxSmallBody+1))
	if buffer.Len() <= maxPooledBody {
		defer s.buffers.Put(buffer)
	}
	return bytes.Clone(buffer.Bytes()), err
}

// brokeOff reports whether the peer hung up, as it may during a TLS handshake.
func brokeOff(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "read" || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

const (
	redacted = "[redacted]"

	// A shorter token is a dummy for a fake GitHub, such as "x". Replacing it
	// would protect nothing and garble the answer.
	shortestSecret = 6
)

// redact removes the token from x by value, in case a server echoed it.
func (x *Exchange) redact(token string) {
	if len(token) < shortestSecret {
		return
	}
	if bytes.Contains(x.Body, []byte(token)) {
		x.Body = bytes.ReplaceAll(x.Body, []byte(token), []byte(redacted))
	}
	for _, values := range x.Header {
		for i, v := range values {
			values[i] = strings.ReplaceAll(v, token, redacted)
		}
	}
}

func withoutToken(err error, token string) error {
	if len(token) < shortestSecret || !strings.Contains(err.Error(), token) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), token, redacted))
}

// log gives GitHub's own words to the operator, at debug level.
func (x *Exchange) log(ctx context.Context) {
	zerolog.Ctx(ctx).Debug().Int("status", x.Status).Bytes("body", x.Body[:min(len(x.Body), maxLoggedBody)]).Msg("GitHub answered")
}
