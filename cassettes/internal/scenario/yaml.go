package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"
)

// An alias can refer to itself, or to others that multiply it. These bound the
// work of writing aliases out, far above what a real file needs.
const (
	maxDepth   = 100
	maxAliased = 4 << 20 // bytes, roughly
)

func readYAML(data []byte) (*value, error) {
	// The library takes no %YAML directive but 1.1. The versions differ in the
	// types that they guess for scalars, which no [reader] goes by.
	directive := regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n|%.*\n)*%YAML[ \t]+1\.)2\b`)
	data = directive.ReplaceAll(data, []byte("${1}1"))

	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	top := &value{line: 1}
	for {
		var doc yaml.Node
		if err := loader.Load(&doc); errors.Is(err, io.EOF) {
			return top, nil
		} else if err != nil {
			return nil, yamlSlip(data, err)
		}
		v, err := new(expander).value(doc.Content[0], 0, 0)
		switch {
		case err != nil:
			return nil, err
		case v.kind == null: // a "---" with nothing after it
		case top.kind != null:
			return nil, slip(doc.Line, "a second document starts here; take out the --- and keep all repositories in one")
		default:
			top = v
		}
	}
}

func yamlSlip(data []byte, err error) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return slip(1, "this is not valid YAML: %v", err)
	}
	line := cmp.Or(bad.Mark.Line, lineAt(data, bad.Mark.Index))
	line = min(line, lineAt(data, len(data)-1)) // the end of the file is on its last line
	if text := bytes.Split(data, []byte("\n"))[line-1]; bytes.HasPrefix(bytes.TrimLeft(text, " "), []byte("\t")) {
		return slip(line, "YAML cannot be indented with tabs; use spaces")
	}
	if began := bad.ContextMark.Line; began != 0 && began != line {
		// A bracket or a quote that is left open is noticed only on a later line.
		return slip(line, "this is not valid YAML: %.200s, %s that starts on line %d", bad.Message, bad.ContextMsg, began)
	}
	return slip(line, "this is not valid YAML: %.200s", bad.Message)
}

// An expander writes out aliases and merge keys.
type expander struct{ aliased int }

// value converts n. Under an alias, messages give aliasLine and not the anchor's line; elsewhere it is 0.
func (e *expander) value(n *yaml.Node, aliasLine, depth int) (*value, error) {
	v := &value{line: cmp.Or(aliasLine, n.Line)}
	if aliasLine != 0 {
		e.aliased += len(n.Value) + 4
	}
	if depth > maxDepth || e.aliased > maxAliased {
		return nil, v.slip("this nests or repeats too much; look for an alias of itself, or use fewer")
	}
	for _, child := range n.Content {
		next, err := e.value(child, aliasLine, depth+1)
		if err != nil {
			return nil, err
		}
		v.items = append(v.items, next)
	}
	switch {
	case n.Kind == yaml.AliasNode:
		return e.value(n.Alias, v.line, depth+1)
	case n.Kind == yaml.SequenceNode:
		v.kind = list
	case n.Kind == yaml.MappingNode:
		v.kind = mapping
		return v, v.setMembers()
	case n.ShortTag() != "!!null":
		v.kind = scalar
		v.text = n.Value
	}
	return v, nil
}

// setMembers pairs up a mapping's items. A merge key, "<<", brings in the
// members of other mappings whose keys v lacks.
func (v *value) setMembers() error {
	var others []*value
	has := map[string]bool{}
	for pair := range slices.Chunk(v.items, 2) {
		m := member{pair[0], pair[1]}
		switch {
		case m.key.text != "<<":
			v.members = append(v.members, m)
		case has["<<"]:
			return m.key.slip("<< is given twice; give it once, with a list such as [*a, *b]")
		case m.value.kind == list:
			others = append(others, m.value.items...)
		default:
			others = append(others, m.value)
		}
		has[m.key.text] = true
	}
	for _, other := range others {
		if other.kind != mapping {
			return other.slip("<< takes the alias of a mapping, not %s", other)
		}
		before := len(v.members)
		for _, m := range other.members {
			if !has[m.key.text] {
				v.members = append(v.members, m)
			}
		}
		for _, m := range v.members[before:] { // not in the loop above, which would hide a key that other has twice
			has[m.key.text] = true
		}
	}
	return nil
}
