package web

import (
	"context"
	"net/http"

	"stillopen/mcp/internal/report"
)

// A Visit is what the tool needs to know of an HTTP request. It travels as a
// context value, which the SDK passes on to a handler.
type Visit struct {
	ID          string
	Traceparent string

	request context.Context
}

type visitKey struct{}

// BeginVisit gives r an id, puts that in the reply, and returns r with its [Visit].
func BeginVisit(w http.ResponseWriter, r *http.Request) *http.Request {
	v := Visit{ID: report.RequestID(r.Header.Get("X-Request-Id")), Traceparent: r.Header.Get("Traceparent"), request: r.Context()}
	w.Header().Set("X-Request-Id", v.ID)
	return r.WithContext(context.WithValue(r.Context(), visitKey{}, v))
}

// VisitOf returns the zero Visit on any other transport.
func VisitOf(ctx context.Context) Visit {
	v, _ := ctx.Value(visitKey{}).(Visit)
	return v
}

// UntilDisconnect returns a child of ctx that also ends when the client goes.
// The SDK can do that only from revision 2026-07-28 on.
func (v Visit) UntilDisconnect(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if v.request == nil {
		return ctx, cancel
	}
	stop := context.AfterFunc(v.request, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}
