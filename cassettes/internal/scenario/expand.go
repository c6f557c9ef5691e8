package scenario

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v4"
)

// An alias can refer to itself, or to others that multiply it. These bound the
// work of writing aliases out, far above what a real file needs.
const (
	maxDepth   = 100
	maxAliased = 4 << 20 // bytes, roughly
)

// An expander writes out aliases and merge keys. The library does so only as it
// loads Go values, and then takes quadratic time to look for repeated keys.
type expander struct{ aliased int }

// expand returns a copy of n that has neither. What an alias stands for is put
// on the alias's own line, which is aliasLine. Outside any alias that is 0.
func (e *expander) expand(n *yaml.Node, aliasLine, depth int) (*yaml.Node, error) {
	out := &yaml.Node{Kind: n.Kind, Tag: n.Tag, Value: n.Value, Line: cmp.Or(aliasLine, n.Line)}
	if aliasLine != 0 {
		e.aliased += len(n.Value) + 4
	}
	if depth > maxDepth || e.aliased > maxAliased {
		return nil, slip(out.Line, "this nests or repeats too much; look for an alias of itself, or use fewer")
	}
	if n.Kind == yaml.AliasNode {
		return e.expand(n.Alias, out.Line, depth+1)
	}
	for _, child := range n.Content {
		next, err := e.expand(child, aliasLine, depth+1)
		if err != nil {
			return nil, err
		}
		out.Content = append(out.Content, next)
	}
	if n.Kind == yaml.MappingNode {
		return out, merge(out)
	}
	return out, nil
}

// merge replaces a mapping's "<<" with the members that it brings in from other
// mappings. The first mapping to have a key decides its value.
func merge(mapping *yaml.Node) error {
	others, err := cutMergeKey(mapping)
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	added := mapping.Content
	for _, other := range others {
		if other.Kind != yaml.MappingNode {
			return slip(other.Line, "<< takes the alias of a mapping, not %s", valueOf(other))
		}
		for pair := range slices.Chunk(added, 2) {
			taken[pair[0].Value] = true
		}
		added = nil
		for pair := range slices.Chunk(other.Content, 2) {
			if !taken[pair[0].Value] {
				added = append(added, pair...)
			}
		}
		mapping.Content = append(mapping.Content, added...)
	}
	return nil
}

// cutMergeKey takes "<<" out of a mapping, and returns what it names.
func cutMergeKey(mapping *yaml.Node) (others []*yaml.Node, _ error) {
	var own []*yaml.Node
	var given *yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch {
		case pair[0].Value != "<<":
			own = append(own, pair...)
		case given != nil:
			return nil, slip(pair[0].Line, "<< is given twice; give it once, with a list such as [*a, *b]")
		default:
			given = pair[1]
		}
	}
	mapping.Content = own
	switch {
	case given == nil:
		return nil, nil
	case given.Kind == yaml.SequenceNode:
		return given.Content, nil
	default:
		return []*yaml.Node{given}, nil
	}
}
