package mcp

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const maxLine = 4 << 20

// A line is one line of standard input, or the error that ended it.
type line struct {
	text    []byte
	tooLong bool
	err     error
}

// readLines sends each line that is not blank, trimmed, and then the error
// that ended in. It stops early when done is closed.
func readLines(in io.Reader, lines chan<- line, done <-chan struct{}) {
	send := func(l line) bool {
		select {
		case lines <- l:
			return true
		case <-done:
			return false
		}
	}
	for r := bufio.NewReader(in); ; {
		l, err := readLine(r)
		if (len(l.text) > 0 || l.tooLong) && !send(l) {
			return
		}
		if err != nil {
			send(line{err: err})
			return
		}
	}
}

// readLine reads to the end of a line, and keeps none of one that is too long.
func readLine(r *bufio.Reader) (l line, _ error) {
	for {
		part, err := r.ReadSlice('\n')
		if l.tooLong = l.tooLong || len(l.text)+len(part) > maxLine; l.tooLong {
			l.text = nil
		} else {
			l.text = append(l.text, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			l.text = bytes.TrimSpace(bytes.TrimPrefix(l.text, []byte("\uFEFF")))
			return l, err
		}
	}
}

// A refusal is the reply to a bad line. The SDK's Response cannot say "id":null.
type refusal struct {
	Version string        `json:"jsonrpc"`
	ID      any           `json:"id"`
	Error   jsonrpc.Error `json:"error"`
}

func refused(id any, code int64, message string) *refusal {
	return &refusal{"2.0", id, jsonrpc.Error{Code: code, Message: message}}
}

func decodeLine(l line) (jsonrpc.Message, *refusal) {
	options := json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	switch {
	case l.tooLong:
		return nil, refused(nil, jsonrpc.CodeInvalidRequest, "the line is over 4 MiB")
	case !jsontext.Value(l.text).IsValid(options):
		return nil, refused(nil, jsonrpc.CodeParseError, "the line is not JSON: send one JSON-RPC message on each line")
	case isBatch(l.text):
		return nil, refused(nil, jsonrpc.CodeInvalidRequest, noBatches)
	}

	var envelope struct {
		ID jsontext.Value `json:"id"`
	}
	_ = json.Unmarshal(l.text, &envelope, options) // what is not an object has no id
	message, _ := jsonrpc.DecodeMessage(l.text)    // nil if it fails
	switch m := message.(type) {
	case *jsonrpc.Request:
		if envelope.ID.Kind() != 'n' { // the SDK takes "id":null for a notification
			return m, nil
		}
	case *jsonrpc.Response:
		if m.Result != nil || m.Error != nil {
			return m, nil
		}
	}
	var id any
	if kind := envelope.ID.Kind(); kind == '"' || kind == '0' {
		id = envelope.ID
	}
	return nil, refused(id, jsonrpc.CodeInvalidRequest, `not a JSON-RPC request: it needs "jsonrpc":"2.0", a method, and a string or number as its id`)
}
