package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	headerTimeout  = 10 * time.Second
	requestTimeout = 15 * time.Second // headers and body
	replyTimeout   = 10 * time.Second
	idleTimeout    = 75 * time.Second // longer than the 60 s that load balancers tend to keep a connection
	maxHeaderBytes = 32 << 10

	// drainGrace is how long an open connection may still bring a request
	// after the listener has closed.
	drainGrace = time.Second
)

// Serve serves handler on l until ctx ends, and then lets the calls in flight
// finish, each of which may take callTimeout. It closes l.
func Serve(ctx context.Context, l net.Listener, handler http.Handler, callTimeout time.Duration, log slog.Handler) error {
	var open atomic.Int64
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			handler.ServeHTTP(drainingWriter{w, ctx}, r)
		}),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      requestTimeout + callTimeout + replyTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(log, slog.LevelError),
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				open.Add(1)
			case http.StateClosed:
				open.Add(-1)
			}
		},
	}
	stop := context.AfterFunc(ctx, func() { _ = l.Close() }) // this makes server.Serve return
	defer stop()
	if err := server.Serve(l); ctx.Err() == nil {
		return errors.Join(err, server.Close())
	}

	// Shutdown alone would drop a request that is already on its way down a
	// kept-alive connection. So busy connections first get one more reply,
	// which tells them to close.
	end := time.Now().Add(drainGrace)
	for open.Load() > 0 && time.Now().Before(end) {
		time.Sleep(10 * time.Millisecond)
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.WriteTimeout)
	defer cancel()
	if server.Shutdown(drain) != nil {
		return server.Close() // every call is past its deadline
	}
	return nil
}

// A drainingWriter adds "Connection: close" to a reply that is written after
// serving has ended, even if its request came before.
type drainingWriter struct {
	http.ResponseWriter
	serving context.Context
}

func (w drainingWriter) Write(p []byte) (int, error) {
	w.mark()
	return w.ResponseWriter.Write(p)
}

func (w drainingWriter) WriteHeader(status int) {
	w.mark()
	w.ResponseWriter.WriteHeader(status)
}

func (w drainingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w drainingWriter) mark() {
	if w.serving.Err() != nil {
		w.Header().Set("Connection", "close")
	}
}
