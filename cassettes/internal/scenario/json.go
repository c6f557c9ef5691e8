package scenario

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// A jsonReader counts lines as it goes.
type jsonReader struct {
	*jsontext.Decoder
	data         []byte
	offset, line int
}

func readJSON(data []byte) (*value, error) {
	r := jsonReader{Decoder: jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowDuplicateNames(true)), data: data, line: 1}
	top, err := r.value()
	if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, slip(lineAt(data, int(bad.ByteOffset)), "this is not valid JSON: %v", bad.Err)
	} else if err != nil {
		return nil, err
	}
	if _, err := r.ReadToken(); !errors.Is(err, io.EOF) {
		rest := bytes.TrimLeft(data[r.offset:], " \t\n")
		return nil, slip(lineAt(data, len(data)-len(rest)), "more follows the end of the JSON; put every repository in one object")
	}
	return top, nil
}

func (r *jsonReader) value() (*value, error) {
	token, err := r.token()
	if err != nil {
		return nil, err
	}
	v := &value{line: r.line}
	switch token.Kind() {
	case 'n':
		return v, nil
	case '[':
		v.kind = list
	case '{':
		v.kind = mapping
	default:
		return &value{kind: scalar, line: r.line, text: token.String()}, nil
	}
	for r.PeekKind() != ']' && r.PeekKind() != '}' {
		next, err := r.value()
		if err != nil {
			return nil, err
		}
		v.items = append(v.items, next)
	}
	if v.kind == mapping {
		for pair := range slices.Chunk(v.items, 2) {
			v.members = append(v.members, member{pair[0], pair[1]})
		}
	}
	_, err = r.token() // the closing bracket
	return v, err
}

func (r *jsonReader) token() (jsontext.Token, error) {
	token, err := r.ReadToken()
	end := int(r.InputOffset())
	r.line += bytes.Count(r.data[r.offset:end], []byte("\n"))
	r.offset = end
	return token, err
}
