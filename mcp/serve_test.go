package mcp_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"stillopen/mcp"
	"stillopen/mcp/access"
)

// A pipeListener keeps connections in memory, where a fake clock can drive them.
type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case c := <-l.conns:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error   { l.once.Do(func() { close(l.closed) }); return nil }
func (l *pipeListener) Addr() net.Addr { return new(net.TCPAddr) }

func servePipes(ctx context.Context, cfg mcp.Config) (dial func() net.Conn, done <-chan error) {
	l, result, s := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}, make(chan error, 1), mcp.New(cfg)
	go func() { result <- s.Serve(ctx, l, s.Handler(mcp.HTTPConfig{Gate: access.Open()})) }()
	return func() net.Conn {
		client, server := net.Pipe()
		l.conns <- server
		return client
	}, result
}

func rawCall() string {
	body := toolCall(1, `{}`)
	return fmt.Sprintf("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
}

func TestSlowAndIdleConnectionsTimeOut(t *testing.T) {
	for sent, want := range map[string]time.Duration{
		"":                            10 * time.Second,
		rawCall()[:30]:                10 * time.Second,
		rawCall()[:len(rawCall())-10]: 15 * time.Second,
		rawCall():                     75 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			cfg, _ := testConfig()
			ctx, stop := context.WithCancel(t.Context())
			dial, done := servePipes(ctx, cfg)
			conn, began := dial(), time.Now()
			must(io.WriteString(conn, sent))
			must(io.ReadAll(conn))
			if took := time.Since(began); took < want || took > want+time.Second {
				t.Errorf("%q: closed after %v, want %v", sent, took, want)
			}
			stop()
			if err := <-done; err != nil {
				t.Error(err)
			}
		})
	}
}

func TestADrainLosesNoCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg, up := testConfig()
		up.delay = 19 * time.Second // longer than any timeout for reading
		ctx, stop := context.WithCancel(t.Context())
		dial, done := servePipes(ctx, cfg)
		inFlight, late, silent := dial(), dial(), dial()
		defer silent.Close()
		must(io.WriteString(inFlight, rawCall()))
		synctest.Wait()

		stop()
		time.Sleep(time.Second / 2)
		must(io.WriteString(late, rawCall()))
		for _, conn := range []net.Conn{inFlight, late} {
			resp, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil {
				t.Fatal(err)
			}
			if body := string(must(io.ReadAll(resp.Body))); !strings.Contains(body, `"count":3`) || !resp.Close {
				t.Errorf("close %v, body %s", resp.Close, body)
			}
			resp.Body.Close()
		}
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}
