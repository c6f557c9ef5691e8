package wire

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// A scanner walks a JSON text once, and keeps only the values that it is asked
// for. A value of the wrong type is kept like any other, for its reader to
// judge. Only bad syntax or too long an array stops the walk.
type scanner struct {
	dec  *jsontext.Decoder
	text string // what dec reads; every value is a slice of it
	err  error
}

var errTooLong = errors.New("an array is longer than any that GitHub sends")

func newScanner(body []byte) *scanner {
	return &scanner{
		dec:  jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)),
		text: string(body),
	}
}

// keep puts the next value in slot.
func (s *scanner) keep(slot *value) { fill(slot, s.next()) }

// object reads a value that should be an object, and notes in slot what it was.
// It calls member with each key, and skips the value if member does not read it.
func (s *scanner) object(slot *value, member func(key string)) {
	if !s.open('{', slot) {
		return
	}
	for s.before('}') {
		key := s.next().text()
		at := s.dec.InputOffset()
		member(key)
		if s.dec.InputOffset() == at {
			s.next()
		}
	}
	fill(slot, anObject)
}

// array reads a value that should be an array of at most limit items, and notes
// in slot what it was. It calls item to read each.
func (s *scanner) array(slot *value, limit int, item func()) {
	if !s.open('[', slot) {
		return
	}
	for n := 0; s.before(']'); n++ {
		if n == limit {
			s.err = errTooLong
			return
		}
		item()
	}
	fill(slot, anArray)
}

// field reads an object, and keeps only the value of key, in slot.
func (s *scanner) field(object *value, key string, slot *value) {
	s.object(object, func(k string) {
		if k == key {
			s.keep(slot)
		}
	})
}

// finished reports whether the walk has read the whole text, and found it sound.
func (s *scanner) finished() bool {
	if s.err != nil {
		return false
	}
	_, err := s.dec.ReadToken()
	return errors.Is(err, io.EOF)
}

// open enters the next value if it is of the given kind, and the first for its
// slot. Otherwise it keeps the value whole.
func (s *scanner) open(kind jsontext.Kind, slot *value) bool {
	if s.err != nil || *slot != absent || s.dec.PeekKind() != kind {
		s.keep(slot)
		return false
	}
	_, s.err = s.dec.ReadToken()
	return true
}

// before reports whether another value comes before the closing bracket end.
// If none does, it reads the bracket.
func (s *scanner) before(end jsontext.Kind) bool {
	if s.err == nil && s.dec.PeekKind() == end {
		_, s.err = s.dec.ReadToken()
		return false
	}
	return s.err == nil
}

func (s *scanner) next() value {
	if s.err != nil {
		return absent
	}
	raw, err := s.dec.ReadValue()
	if err != nil {
		s.err = err
		return absent
	}
	end := int(s.dec.InputOffset())
	return value(s.text[end-len(raw) : end])
}

// fill puts v in slot. A slot that is filled twice belongs to a repeated key.
func fill(slot *value, v value) {
	if *slot != absent {
		v = repeated
	}
	*slot = v
}
