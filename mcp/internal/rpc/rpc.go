// Package rpc screens JSON-RPC messages before the SDK sees them, so that both
// transports answer a fault alike, and with a JSON-RPC error. The SDK would
// answer in plain text over HTTP, and end the session on stdio.
package rpc

import (
	stdjson "encoding/json"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// IsModern reports whether revision is 2026-07-28 or later.
func IsModern(revision string) bool { return revision >= "2026-07-28" }

// An envelope takes members of any type, so that even with "method":7 we can reply to the right id.
type envelope struct {
	Version any            `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  any            `json:"method"`
	Result  jsontext.Value `json:"result"`
	Error   jsontext.Value `json:"error"`
}

func open(message []byte) (e envelope, err error) {
	err = json.Unmarshal(message, &e, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return e, err
}

// Screen reports whether the SDK should see message. If not, it returns the
// reply, which has the message's id if that can be read. A notification that
// is merely unknown gets no reply.
func Screen(message []byte) (ok bool, refusal *jsonrpc.Response) {
	e, err := open(message)
	method, isRequest := e.Method.(string)
	hasID := e.ID.Kind() == '"' || e.ID.Kind() == '0'
	isReply := hasID && e.Method == nil && (e.Result != nil || e.Error.Kind() == '{')

	switch text := jsontext.Value(message); {
	case err != nil && !text.IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)):
		return false, refuse(nil, jsonrpc.CodeParseError, "not JSON: send one whole JSON-RPC message at a time")
	case text.Kind() == '[': // with a batch, one request could make hundreds to GitHub
		return false, Invalid("JSON-RPC batches are not supported: send one message at a time")
	case err != nil, e.Version != "2.0", !isRequest && !isReply, e.ID != nil && !hasID:
		return false, refuse(e.ID, jsonrpc.CodeInvalidRequest, `not a JSON-RPC request: it needs "jsonrpc":"2.0", a method, and a string or number as its id`)
	case isReply, known(method):
		return true, nil
	case hasID:
		return false, refuse(e.ID, jsonrpc.CodeMethodNotFound, fmt.Sprintf("method not found: %.60q; this server has tools/list and tools/call", method))
	default:
		return false, nil
	}
}

// known reports whether some revision lets a client send method to a server.
// The SDK decides which of them this server answers.
func known(method string) bool {
	switch method {
	case "tools/call", "tools/list", "initialize", "server/discover", "ping", "subscriptions/listen",
		"prompts/list", "prompts/get", "completion/complete", "logging/setLevel",
		"resources/list", "resources/templates/list", "resources/read", "resources/subscribe", "resources/unsubscribe",
		"notifications/initialized", "notifications/cancelled", "notifications/progress", "notifications/roots/list_changed":
		return true
	}
	return false
}

// Invalid returns the reply, with no id, to a message that is not a valid request.
func Invalid(why string) *jsonrpc.Response { return refuse(nil, jsonrpc.CodeInvalidRequest, why) }

// Reject returns the reply to a message that passed [Screen], and that the SDK
// then found invalid.
func Reject(message []byte, why string) *jsonrpc.Response {
	e, _ := open(message) // Screen has read it
	return refuse(e.ID, jsonrpc.CodeInvalidRequest, why)
}

func refuse(id jsontext.Value, code int64, why string) *jsonrpc.Response {
	return &jsonrpc.Response{ID: ReadID(id), Error: &jsonrpc.Error{Code: code, Message: why}}
}

// ReadID reads an id as the SDK does, with all the digits of a long number. It
// returns the zero ID for what is neither a string nor a number.
func ReadID(v jsontext.Value) jsonrpc.ID {
	var value any
	switch v.Kind() {
	case '"':
		_ = stdjson.Unmarshal(v, &value) // v is valid JSON
	case '0':
		value = stdjson.Number(v)
	}
	id, _ := jsonrpc.MakeID(value) // zero for a number out of range
	return id
}
