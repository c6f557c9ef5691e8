package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"stillopen/cmd/internal/launch"
	"stillopen/schema"
)

// A rig is the running binary, with a fake GitHub behind it and a client in front.
type rig struct {
	*launch.Server
	github *httptest.Server
	client *http.Client
	tally  *tally
}

// start runs the binary's serve command, with flags of the phase's own.
func start(ctx context.Context, o options, counts *tally, github http.Handler, flags ...string) (r *rig, err error) {
	r = &rig{tally: counts, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: tenants}, Timeout: time.Minute}}
	r.github = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		counts.add(countRequests, 1)
		github.ServeHTTP(w, req)
	}))
	args := []string{"serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--graphql-url", r.github.URL, "--rate", "0"}
	r.Server, err = launch.Start(ctx, []string{"GH_TOKEN=the-servers"}, o.binary, append(args, flags...)...)
	return r, err
}

// stop counts the server's peak memory, and ends it.
func (r *rig) stop(ctx context.Context) error {
	defer r.github.Close()
	usage, err := r.Usage(ctx)
	r.tally.add(countPeakMiB, int(math.Ceil(usage.PeakMiB)))
	return errors.Join(err, r.Stop())
}

// ask makes one call, and counts its outcome under label. It returns the result, or
// else the code of a failure that a soak can cause. An error means that the server broke down.
func (r *rig) ask(ctx context.Context, label, bearer string, req schema.Request) (*schema.Result, schema.Code, error) {
	call, err := launch.NewCall(req, "2025-11-25")
	if err != nil {
		return nil, "", err
	}
	call.Header.Set("Authorization", "Bearer "+bearer)
	var body bytes.Buffer
	if err := call.Send(ctx, r.client, r.URL, &body); err != nil {
		return nil, "", err
	}
	var reply struct {
		Result struct {
			IsError           bool
			Content           [1]struct{ Text string }
			StructuredContent *schema.Result
		}
	}
	err = json.Unmarshal(body.Bytes(), &reply)
	result := reply.Result.StructuredContent
	word, _, _ := strings.Cut(reply.Result.Content[0].Text, ":")
	switch code := schema.Code(word); {
	case err == nil && !reply.Result.IsError && result != nil && result.Belief != nil:
		r.tally.add(label+": ok", 1)
		r.tally.add(countVerdicts, len(req.BelievedOpen))
		return result, "", nil
	case err == nil && reply.Result.IsError && result == nil && (code == schema.RateLimited || code == schema.GitHubUnavailable):
		r.tally.add(label+": "+word, 1)
		return nil, code, nil
	default:
		return nil, "", fmt.Errorf("neither an answer nor a failure that a soak can cause: %s", &body)
	}
}
