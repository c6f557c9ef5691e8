// Package remote asks another stillopen server, and checks what it says.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"stillopen/github"
	"stillopen/schema"
)

const (
	maxReply  = 8 << 20 // 100 rows with 100 reviewers each, as text and as structure, take about 3 MiB
	maxLogged = 64 << 10
)

// A Client asks a stillopen server's tool, in one HTTP request a call. It is
// safe for concurrent use. The server's own words go only to the context's debug log.
type Client struct {
	URL       string            // of the server's /mcp
	Token     string            // the bearer; empty: send none
	Host      string            // the GitHub host of the repositories, which must be the server's too
	Version   string            // of this client
	Transport http.RoundTripper // nil: [http.DefaultTransport]
}

// Ask implements [github.Asker]. It never sends a caller's GitHub token.
func (c Client) Ask(ctx context.Context, req schema.Request, _ string) (github.Answer, error) {
	req.Limit = cmp.Or(req.Limit, 30) // the tool's default, which read must know too
	reply, err := c.call(ctx, req)
	if err != nil {
		c.log(ctx, err.Error())
		return github.Answer{}, unanswered(ctx, err)
	}
	result, err := read(reply, req)
	if err != nil {
		c.log(ctx, string(reply))
	}
	return github.Answer{Result: result}, err
}

// call returns the result of one tools/call. It uses the SDK's client connection with no
// session on top: revision 2026-07-28 needs none, and opening one costs a round trip.
func (c Client) call(ctx context.Context, req schema.Request) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	params, err := json.Marshal(sdk.CallToolParams{
		Meta: sdk.Meta{sdk.MetaKeyProtocolVersion: "2026-07-28", sdk.MetaKeyClientCapabilities: struct{}{}},
		Name: schema.ToolName,
		Arguments: struct {
			schema.Request
			Repo string `json:"repo"` // a URL, which a server for another GitHub host refuses
		}{req, "https://" + c.Host + "/" + req.Repo.String()},
	})
	if err != nil {
		return nil, err
	}
	transport := sdk.StreamableClientTransport{Endpoint: c.URL, HTTPClient: &http.Client{Transport: c}, MaxRetries: -1}
	conn, err := transport.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	id, _ := jsonrpc.MakeID("call") // any string is an id
	if err := conn.Write(ctx, &jsonrpc.Request{ID: id, Method: "tools/call", Params: params}); err != nil {
		return nil, err
	}
	message, err := conn.Read(ctx)
	if reply, ok := message.(*jsonrpc.Response); ok && reply.ID == id {
		return reply.Result, reply.Error
	}
	return nil, cmp.Or(err, errors.New("the server sent something other than the reply"))
}

// RoundTrip adds the bearer and bounds the reply. Any status but 200 is an
// error, so no redirect is followed.
func (c Client) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("User-Agent", "stillopen/"+c.Version)
	if c.Token != "" {
		r.Header.Set("Authorization", "Bearer "+c.Token)
	}
	resp, err := cmp.Or(c.Transport, http.DefaultTransport).RoundTrip(r)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoAnswer, err)
	}
	resp.Body = http.MaxBytesReader(nil, resp.Body, maxReply)
	if resp.StatusCode == http.StatusOK {
		return resp, nil
	}
	defer resp.Body.Close()
	words, _ := io.ReadAll(resp.Body) // the status stands even if the body breaks off
	return nil, &refusal{status: resp.StatusCode, retryAfter: resp.Header.Get("Retry-After"), body: string(words)}
}

// log gives the server's own words to the operator, without the token if it echoed that.
func (c Client) log(ctx context.Context, words string) {
	if c.Token != "" {
		words = strings.ReplaceAll(words, c.Token, "[redacted]")
	}
	zerolog.Ctx(ctx).Debug().Str("reply", words[:min(len(words), maxLogged)]).Msg("the server gave no result")
}
