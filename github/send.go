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
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"stillopen/schema"
)

const (
	// maxBody bounds a live answer. An ordinary page of 100 rows is under a
	// twentieth of it. A recorded answer may be larger, and is still read.
	maxBody = 2 << 20

	// maxDecoding bounds the bytes of the answers that are decoded at once, since
	// that can take several times their size. Twenty full pages fit.
	maxDecoding = maxBody

	maxLoggedBody = 256 << 10
)

// errDropped marks a connection that was made, and then lost.
var errDropped = errors.New("connection dropped")

// send makes one HTTP request, and returns the answer, or else why none came. It calls
// the transport directly, so no redirect is followed and the token goes to this URL alone.
func (c *Client) send(ctx context.Context, method, url, token string, body []byte) (*Exchange, *schema.Error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	req, err := http.NewRequestWithContext(httptrace.WithClientTrace(ctx, trace), method, url, bytes.NewReader(body))
	if err != nil {
		return nil, unanswered(ctx, err)
	}
	req.Header = http.Header{
		"Authorization": {"Bearer " + token},
		"Content-Type":  {"application/json"},
		"User-Agent":    {c.cfg.UserAgent},
		// Enterprise Server 3.12 has mergeStateStatus only in this preview.
		"Accept": {"application/vnd.github.merge-info-preview+json"},
	}
	x := &Exchange{URL: url, RequestBody: body}
	began := time.Now()
	if err := c.receive(req, x); err != nil {
		cause := err
		if safe := redact(err.Error(), token); safe != err.Error() {
			cause = errors.New(safe)
		}
		if ctx.Err() == nil && (connected.Load() || brokeOff(err)) {
			cause = fmt.Errorf("%w: %w", errDropped, cause)
		}
		return nil, unanswered(ctx, cause)
	}
	x.Arrived = time.Now()
	x.Took = x.Arrived.Sub(began)
	x.Body = redact(x.Body, token)
	for _, values := range x.Header {
		for i := range values {
			values[i] = redact(values[i], token)
		}
	}
	return x, nil
}

func (c *Client) receive(req *http.Request, x *Exchange) error {
	resp, err := c.cfg.Transport.RoundTrip(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	x.Status = resp.StatusCode
	x.Header = resp.Header
	x.Body, err = io.ReadAll(io.LimitReader(resp.Body, maxBody+1))
	if len(x.Body) > maxBody {
		x.Body = nil
	}
	if x.Status != http.StatusOK && req.Context().Err() == nil {
		return nil // a refusal stands even if its body breaks off
	}
	return err
}

// brokeOff reports whether the peer hung up, as it may during a TLS handshake.
func brokeOff(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "read" || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// redact removes the token from text by value, in case a server has echoed it. A very
// short one is a dummy for a fake GitHub, such as "x", and to replace it would garble the answer.
func redact[Text string | []byte](text Text, token string) Text {
	const shortestSecret = 6
	if len(token) < shortestSecret || !bytes.Contains([]byte(text), []byte(token)) {
		return text
	}
	return Text(strings.ReplaceAll(string(text), token, "[redacted]"))
}

// log gives GitHub's own words to the operator, at debug level.
func (x *Exchange) log(ctx context.Context) {
	zerolog.Ctx(ctx).Debug().Int("status", x.Status).Bytes("body", x.Body[:min(len(x.Body), maxLoggedBody)]).Msg("GitHub answered")
}
