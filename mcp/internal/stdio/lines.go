package stdio

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"stillopen/mcp/internal/rpc"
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
	r := bufio.NewReader(in)
	var ended error
	for ended == nil {
		var l line
		l, ended = readLine(r)
		if len(l.text) == 0 && !l.tooLong {
			continue
		}
		select {
		case lines <- l:
		case <-done:
			return
		}
	}
	select {
	case lines <- line{err: ended}:
	case <-done:
	}
}

// readLine reads to the end of a line, and keeps none of one that is too long.
func readLine(r *bufio.Reader) (l line, _ error) {
	for {
		part, err := r.ReadSlice('\n')
		if l.tooLong || len(l.text)+len(part) > maxLine {
			l = line{tooLong: true}
		} else {
			l.text = append(l.text, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			l.text = bytes.TrimSpace(bytes.TrimPrefix(l.text, []byte("\uFEFF")))
			return l, err
		}
	}
}

// decode returns the line's message, or else the reply that it gets, if any.
func (l line) decode() (jsonrpc.Message, *jsonrpc.Response) {
	if l.tooLong {
		return nil, rpc.Invalid("the line is over 4 MiB")
	}
	if ok, refusal := rpc.Screen(l.text); !ok {
		return nil, refusal
	}
	message, err := jsonrpc.DecodeMessage(l.text)
	if err != nil {
		return nil, rpc.Invalid("the line is not a JSON-RPC message")
	}
	return message, nil
}

func writeLine(out io.Writer, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	_, err = out.Write(append(data, '\n'))
	return err
}
