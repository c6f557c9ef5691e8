package wire

import (
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// decode leaves repeated keys for a [Field] to notice. The decoder would
// remember every key of an object, and refuse the whole answer for one repeat.
func decode(text []byte, out any) error {
	return json.Unmarshal(text, out, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// A Field is a piece of an answer that is decoded apart from its neighbours, so
// that it spoils none of them if it is malformed.
type Field[T any] struct {
	Value T // zero unless the field is OK
	found finding
}

type finding uint8

const (
	absent finding = iota
	null
	decoded
	malformed // it is no T, or its key is repeated
)

// UnmarshalJSONFrom notes what it finds. It fails only if the text is not JSON.
func (f *Field[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	depth, start := dec.StackDepth(), dec.InputOffset()
	switch {
	case f.found == absent && dec.PeekKind() == 'n':
		f.found = null
	case f.found == absent && json.UnmarshalDecode(dec, &f.Value) == nil:
		f.found = decoded
	default:
		*f = Field[T]{found: malformed}
	}
	// Skip what is left of the value, which may be all of it or nothing.
	for dec.InputOffset() == start || dec.StackDepth() > depth {
		if _, err := dec.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}

// OK reports whether the field holds a T.
func (f Field[T]) OK() bool { return f.found == decoded }

// Null reports whether the field is there, and is null.
func (f Field[T]) Null() bool { return f.found == null }

// missing reports whether the field is null or absent.
func (f Field[T]) missing() bool { return f.found == absent || f.found == null }

// sound reports whether the field is either OK or missing.
func (f Field[T]) sound() bool { return f.found != malformed }

// orNil returns the value, or nil unless the field is OK.
func (f Field[T]) orNil() *T {
	if !f.OK() {
		return nil
	}
	return new(f.Value)
}

// A Time is an RFC 3339 time.
type Time struct {
	At   time.Time
	Text string // as GitHub wrote it
}

// UnmarshalJSON holds to the RFC, where time.Parse would let a one-digit hour pass.
func (t *Time) UnmarshalJSON(text []byte) error {
	if err := decode(text, &t.At); err != nil {
		return err
	}
	return decode(text, &t.Text)
}
