// Package stdio is the stdio transport. The SDK's will not do: it ends at the
// first bad line, reads without bound, and at the end of input drops the replies
// in flight, so that a file of requests gets no answers.
package stdio

import (
	"context"
	"io"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"stillopen/mcp/internal/rpc"
)

const maxHeld = 16 << 20 // bytes of requests

// Transport returns a transport for one session. It stops reading while
// readAhead requests, or 16 MiB of them, are unanswered, and takes the closing
// of stop for the end of input.
func Transport(in io.Reader, out io.Writer, readAhead int, stop <-chan struct{}) sdk.Transport {
	c := &conn{
		in:        in,
		out:       make(chan io.Writer, 1),
		readAhead: readAhead,
		stop:      stop,
		lines:     make(chan line),
		closed:    make(chan struct{}),
		pending:   map[jsonrpc.ID]request{},
		settled:   make(chan struct{}, 1),
	}
	c.out <- out
	return c
}

type conn struct {
	in        io.Reader
	readAhead int
	stop      <-chan struct{}
	lines     chan line

	closeOnce sync.Once
	closed    chan struct{}

	out chan io.Writer // holds the output, except while someone is writing to it

	mu          sync.Mutex
	initialized bool
	pending     map[jsonrpc.ID]request // not yet answered
	held        int                    // the sum of their sizes
	settled     chan struct{}          // signalled when one of them ends
}

type request struct {
	size   int  // of its line
	wanted bool // the client has not cancelled it
}

func (c *conn) Connect(context.Context) (sdk.Connection, error) {
	go readLines(c.in, c.lines, c.closed)
	return c, nil
}

func (c *conn) SessionID() string { return "" }

func (c *conn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

// Read returns the next message that the SDK must act on, and itself answers
// the lines that are not valid.
func (c *conn) Read(context.Context) (jsonrpc.Message, error) {
	c.awaitFewerThan(c.readAhead)
	for {
		next := line{err: io.EOF}
		select {
		case next = <-c.lines:
		case <-c.stop:
		case <-c.closed:
		}
		if next.err != nil {
			c.awaitFewerThan(1)
			return nil, next.err
		}
		message, refusal := next.decode()
		req, _ := message.(*jsonrpc.Request) // we ask the client nothing, so its replies are of no use
		switch {
		case req == nil:
		case !req.IsCall():
			if c.heed(req) {
				return req, nil
			}
		case c.begin(req.ID, len(next.text)):
			return req, nil
		default: // the refusal has no id, or the client would take it for the earlier request's answer
			refusal = rpc.Invalid("a request with this id is still in flight: give each its own")
		}
		if refusal != nil {
			if err := c.send(refusal); err != nil {
				return nil, err
			}
		}
	}
}

// begin notes a request, unless its id is in use.
func (c *conn) begin(id jsonrpc.ID, size int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, inUse := c.pending[id]
	if !inUse {
		c.pending[id] = request{size: size, wanted: true}
		c.held += size
	}
	return !inUse
}

// heed notes a notification, and reports whether it changes anything. The
// rest are dropped: they get no reply, so nothing else would bound the SDK's
// queue of them.
func (c *conn) heed(notification *jsonrpc.Request) (news bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch notification.Method {
	case "notifications/initialized":
		news = !c.initialized
		c.initialized = true
	case "notifications/cancelled":
		var params struct {
			RequestID jsontext.Value `json:"requestId"`
		}
		_ = json.Unmarshal(notification.Params, &params) // what cannot be read cancels nothing
		if id := rpc.ReadID(params.RequestID); c.pending[id].wanted {
			c.pending[id] = request{size: c.pending[id].size, wanted: false}
			return true
		}
	}
	return news
}

// awaitFewerThan waits until fewer than n requests, and fewer than maxHeld
// bytes, are unanswered.
func (c *conn) awaitFewerThan(n int) {
	for {
		c.mu.Lock()
		room := len(c.pending) < n && c.held < maxHeld
		c.mu.Unlock()
		if room {
			return
		}
		select {
		case <-c.settled:
		case <-c.closed:
			return
		}
	}
}

// Write sends a message, unless it answers a cancelled request. A request
// counts as unanswered until its reply is the next to go out, and no longer:
// a client that has read the reply may use the id again.
func (c *conn) Write(_ context.Context, message jsonrpc.Message) error {
	out := <-c.out
	defer func() { c.out <- out }()
	if reply, ok := message.(*jsonrpc.Response); ok {
		if wanted := c.settle(reply.ID); !wanted {
			return nil
		}
	}
	return writeLine(out, message)
}

// settle ends a request, and reports whether its answer is wanted.
func (c *conn) settle(id jsonrpc.ID) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	req := c.pending[id]
	c.held -= req.size
	delete(c.pending, id)
	select {
	case c.settled <- struct{}{}:
	default:
	}
	return req.wanted
}

func (c *conn) send(refusal *jsonrpc.Response) error {
	out := <-c.out
	defer func() { c.out <- out }()
	return writeLine(out, refusal)
}
