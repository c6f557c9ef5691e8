package scenario

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"
)

// A value is a piece of the file, with what a message about it needs.
//
// Values are not loaded into structs. The library would pass over an empty
// value or list item in silence, so that "state:" read as open, and its message
// for an unknown key names a Go type in place of the keys that are allowed.
type value struct {
	node *yaml.Node // never an alias
	line int
	key  string // if it is a mapping's member
}

func valueOf(n *yaml.Node) value { return value{node: n, line: n.Line} }

func (v value) isNull() bool { return v.node.Kind == yaml.ScalarNode && v.node.ShortTag() == "!!null" }

func (v value) isText() bool { return v.node.Kind == yaml.ScalarNode && !v.isNull() }

// items returns the items of a list, and reports whether v is one.
func (v value) items() (items []value, ok bool) {
	for _, n := range v.node.Content {
		items = append(items, valueOf(n))
	}
	return items, v.node.Kind == yaml.SequenceNode
}

// members returns the members of a mapping in order, each on its key's line.
func (v value) members() (members []value, _ error) {
	seen := map[string]bool{}
	for pair := range slices.Chunk(v.node.Content, 2) {
		key := valueOf(pair[0])
		switch {
		case !key.isText():
			return nil, key.slip("a key must be text, not %s", key)
		case seen[key.node.Value]:
			return nil, key.slip("%s is given twice; keep one", key)
		}
		seen[key.node.Value] = true
		members = append(members, value{node: pair[1], line: key.line, key: key.node.Value})
	}
	return members, nil
}

// A field is a key that a mapping may have, and what to do with its value.
type field struct {
	key  string
	read func(value) error
}

// readFields passes each member of a mapping to the field of its name, and
// returns the members by key. what and example describe the mapping.
func (v value) readFields(what, example string, fields []field) (map[string]value, error) {
	if v.node.Kind != yaml.MappingNode {
		return nil, v.slip("give %s as %s, not as %s", what, example, v)
	}
	members, err := v.members()
	if err != nil {
		return nil, err
	}
	var keys []string
	for _, f := range fields {
		keys = append(keys, f.key)
	}
	given := map[string]value{}
	for _, member := range members {
		i := slices.Index(keys, member.key)
		if i < 0 {
			return nil, slip(member.line, "%s has no key %.140q; its keys are %s", what, member.key, join(keys))
		}
		if err := fields[i].read(member); err != nil {
			return nil, err
		}
		given[member.key] = member
	}
	return given, nil
}

// String shows v in a message, at a bounded length.
func (v value) String() string {
	switch {
	case v.isNull():
		return "nothing"
	case v.isText():
		return fmt.Sprintf("%.140q", v.node.Value)
	case v.node.Kind == yaml.SequenceNode:
		return "a list"
	default:
		return "a mapping"
	}
}

func (v value) slip(format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if v.key != "" {
		message = v.key + ": " + message
	}
	return slip(v.line, "%s", message)
}
