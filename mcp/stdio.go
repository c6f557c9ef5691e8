package mcp

import (
	"context"
	"io"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStdio serves one client that writes to in and reads from out. When in
// or ctx ends, it answers the requests that it has read, and returns.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	c := &stdioConn{
		out:     out,
		lines:   make(chan line),
		stop:    ctx.Done(),
		closed:  make(chan struct{}),
		pending: map[jsonrpc.ID]bool{},
		settled: make(chan struct{}, 1),
		// A cassette answers at once, and its sequences must follow the order of the lines.
		oneByOne: s.cfg.Replaying,
	}
	go readLines(in, c.lines, c.closed)
	return s.sdkServer(s.cfg.Portable).Run(context.WithoutCancel(ctx), c)
}

// A stdioConn replaces the SDK's stdio transport, which ends at the first bad
// line and drops the replies in flight at the end of input.
type stdioConn struct {
	lines    chan line
	stop     <-chan struct{}
	oneByOne bool

	closeOnce sync.Once
	closed    chan struct{}

	outMu sync.Mutex
	out   io.Writer

	mu      sync.Mutex
	pending map[jsonrpc.ID]bool // requests not yet answered, and whether the client still wants the answer
	settled chan struct{}       // signalled when one of them ends
}

func (c *stdioConn) Connect(context.Context) (sdk.Connection, error) { return c, nil }

func (c *stdioConn) SessionID() string { return "" }

func (c *stdioConn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

// Read returns the next valid message, and itself answers the lines that are not.
func (c *stdioConn) Read(context.Context) (jsonrpc.Message, error) {
	if c.oneByOne {
		c.awaitReplies()
	}
	for {
		next := line{err: io.EOF}
		select {
		case next = <-c.lines:
		case <-c.stop:
		case <-c.closed:
		}
		if next.err != nil {
			c.awaitReplies()
			return nil, next.err
		}
		message, refusal := decodeLine(next)
		if refusal == nil {
			refusal = c.track(message)
		}
		if refusal == nil {
			return message, nil
		}
		if err := c.refuse(refusal); err != nil {
			return nil, err
		}
	}
}

// track notes a request, or its cancellation.
func (c *stdioConn) track(message jsonrpc.Message) *refusal {
	req, ok := message.(*jsonrpc.Request)
	if !ok {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if req.IsCall() {
		if _, inUse := c.pending[req.ID]; inUse {
			return refused(nil, jsonrpc.CodeInvalidRequest, "a request with this id is still in flight: give each its own")
		}
		c.pending[req.ID] = true
	} else if req.Method == "notifications/cancelled" {
		var params struct {
			RequestID any `json:"requestId"`
		}
		_ = json.Unmarshal(req.Params, &params) // what cannot be read cancels nothing
		if id, err := jsonrpc.MakeID(params.RequestID); err == nil && c.pending[id] {
			c.pending[id] = false
		}
	}
	return nil
}

func (c *stdioConn) awaitReplies() {
	for {
		c.mu.Lock()
		left := len(c.pending)
		c.mu.Unlock()
		if left == 0 {
			return
		}
		select {
		case <-c.settled:
		case <-c.closed:
			return
		}
	}
}

// Write sends a message, unless it answers a cancelled request.
func (c *stdioConn) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	c.outMu.Lock()
	defer c.outMu.Unlock()
	if reply, ok := message.(*jsonrpc.Response); ok && !c.settle(reply.ID) {
		return nil
	}
	_, err = c.out.Write(append(data, '\n'))
	return err
}

// settle ends a request, and reports whether its answer is wanted.
func (c *stdioConn) settle(id jsonrpc.ID) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	wanted := c.pending[id]
	delete(c.pending, id)
	select {
	case c.settled <- struct{}{}:
	default:
	}
	return wanted
}

func (c *stdioConn) refuse(r *refusal) error {
	data, err := json.Marshal(r, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	c.outMu.Lock()
	defer c.outMu.Unlock()
	_, err = c.out.Write(append(data, '\n'))
	return err
}
