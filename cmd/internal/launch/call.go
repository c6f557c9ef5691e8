package launch

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	"github.com/go-json-experiment/json"

	"stillopen/schema"
)

// A Call is a tools/call request, ready to be sent many times.
type Call struct {
	Header http.Header
	body   []byte
}

// NewCall returns the call of req as a client of the given MCP revision makes it.
func NewCall(req schema.Request, revision string) (*Call, error) {
	arguments, err := json.Marshal(req)
	c := &Call{Header: http.Header{
		"Content-Type":         {"application/json"},
		"Accept":               {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {revision},
	}}
	meta := ""
	if revision >= "2026-07-28" {
		c.Header.Set("Mcp-Method", "tools/call")
		c.Header.Set("Mcp-Name", schema.ToolName)
		meta = fmt.Sprintf(`,"_meta":{"io.modelcontextprotocol/protocolVersion":%q,"io.modelcontextprotocol/clientCapabilities":{}}`, revision)
	}
	c.body = fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s%s}}`, schema.ToolName, arguments, meta)
	return c, err
}

// Send posts c to url, and replaces the content of reply with the answer.
func (c *Call) Send(ctx context.Context, client *http.Client, url string, reply *bytes.Buffer) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(c.body))
	if err != nil {
		return err
	}
	req.Header = c.Header
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	reply.Reset()
	_, err = reply.ReadFrom(resp.Body)
	if err == nil && resp.StatusCode != http.StatusOK {
		return fmt.Errorf("HTTP %d: %s", resp.StatusCode, reply)
	}
	return err
}
