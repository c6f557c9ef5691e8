package scenario

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

// readJSON returns the nodes that the same content would have in YAML, so that
// one set of rules reads both. The YAML parser itself will not do: it refuses
// JSON's surrogate pairs, and takes some characters for line breaks.
func readJSON(data []byte) (*yaml.Node, error) {
	r := jsonReader{dec: jsontext.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	top, err := r.node()
	if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := lineAt(data, int(bad.ByteOffset))
		if errors.Is(bad, jsontext.ErrDuplicateName) {
			return nil, slip(line, "%.140q is given twice; keep one", bad.JSONPointer.LastToken())
		}
		return nil, slip(line, "this is not valid JSON: %v", bad.Err)
	} else if err != nil {
		return nil, slip(r.line, "this is not valid JSON: %v", err)
	}
	if _, err := r.dec.ReadToken(); !errors.Is(err, io.EOF) {
		rest := bytes.TrimLeft(data[r.offset:], " \t\n")
		return nil, slip(lineAt(data, len(data)-len(rest)), "more follows the end of the JSON; put every repository in one object")
	}
	return top, nil
}

// A jsonReader counts lines as it goes.
type jsonReader struct {
	dec          *jsontext.Decoder
	data         []byte
	offset, line int
}

func (r *jsonReader) node() (*yaml.Node, error) {
	token, err := r.token()
	if err != nil {
		return nil, err
	}
	n := &yaml.Node{Line: r.line}
	switch token.Kind() {
	case '[':
		n.Kind = yaml.SequenceNode
	case '{':
		n.Kind = yaml.MappingNode
	case 'n':
		return &yaml.Node{Line: r.line, Kind: yaml.ScalarNode, Tag: "!!null"}, nil
	default:
		return &yaml.Node{Line: r.line, Kind: yaml.ScalarNode, Tag: "!!str", Value: token.String()}, nil
	}
	for r.dec.PeekKind() != ']' && r.dec.PeekKind() != '}' {
		next, err := r.node()
		if err != nil {
			return nil, err
		}
		n.Content = append(n.Content, next)
	}
	_, err = r.token() // the closing bracket
	return n, err
}

func (r *jsonReader) token() (jsontext.Token, error) {
	token, err := r.dec.ReadToken()
	end := int(r.dec.InputOffset())
	r.line += bytes.Count(r.data[r.offset:end], []byte("\n"))
	r.offset = end
	return token, err
}
