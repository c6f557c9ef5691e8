package scenario

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A value is a piece of the file, the same whether that is YAML or JSON.
type value struct {
	kind    kind
	line    int
	label   string   // for messages, if it is the value of a field
	text    string   // of a scalar
	items   []*value // of a list; of a mapping, its keys and values in turn
	members []member // of a mapping, in order, repeats included
}

type member struct{ key, value *value }

type kind int

const (
	null kind = iota
	scalar
	list
	mapping
)

// readTree takes UTF-8 or UTF-16, with any line ends. JSON is not left to the YAML
// reader, which refuses some of its escapes and changes some of its characters.
func readTree(name string, data []byte) (*value, error) {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // decoders replace, and never fail
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, slip(i+1, "this is not UTF-8 text; save the file as UTF-8")
		}
	}
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, slip(1, "it is empty; start with a line such as acme/board: [{number: 12}]")
	case strings.EqualFold(filepath.Ext(name), ".json"), jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true)):
		return readJSON(data)
	default:
		return readYAML(data)
	}
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

// readFields passes the value of each key to the field of that name. It refuses
// an unknown key, and one that is given twice.
func (v *value) readFields(what, example string, fields []field) error {
	if v.kind != mapping {
		return v.slip("give %s as %s, not as %s", what, example, v)
	}
	for _, m := range v.members {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == m.key.text })
		if i < 0 {
			var keys []string
			for _, f := range fields {
				keys = append(keys, f.key)
			}
			return m.key.slip("%s has no key %s; its keys are %s", what, m.key, join(keys))
		}
		if v.get(m.key.text) != m.value {
			return m.key.slip("%s is given twice; keep one", m.key)
		}
		m.value.label = m.key.text + ": "
		if err := fields[i].read(m.value); err != nil {
			return err
		}
	}
	return nil
}

// get returns the first value of key, or nil.
func (v *value) get(key string) *value {
	for _, m := range v.members {
		if m.key.text == key {
			return m.value
		}
	}
	return nil
}

// String shows v in a message, at a bounded length.
func (v *value) String() string {
	switch v.kind {
	case null:
		return "nothing"
	case list:
		return "a list"
	case mapping:
		return "a mapping"
	default:
		return fmt.Sprintf("%.140q", v.text)
	}
}

func (v *value) slip(format string, args ...any) error {
	return slip(v.line, "%s%s", v.label, fmt.Sprintf(format, args...))
}

// slip returns the error for a mistake in the file, at a line.
func slip(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}
