package install

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A node is a value in hujson's tree, with its place there. A nil node is a value
// that is missing. It is good until its container gains an item or loses an earlier one.
//
// hujson's own Find takes the first of two members with one name, where the clients take the last.
type node struct {
	value  *hujson.Value
	first  *hujson.Value // what its text starts with: a member's name, or else the value
	parent *node
	index  int
}

// members returns those of an object, and none for any other node.
func (n *node) members() (members []*node) {
	if n.is('{') {
		object := n.value.Value.(*hujson.Object)
		for i := range object.Members {
			members = append(members, &node{&object.Members[i].Value, &object.Members[i].Name, n, i})
		}
	}
	return members
}

// elements returns those of an array, and none for any other node.
func (n *node) elements() (elements []*node) {
	if n.is('[') {
		array := n.value.Value.(*hujson.Array)
		for i := range array.Elements {
			elements = append(elements, &node{&array.Elements[i], &array.Elements[i], n, i})
		}
	}
	return elements
}

func (n *node) items() []*node { return append(n.members(), n.elements()...) }

func (n *node) is(kind hujson.Kind) bool { return n != nil && n.value.Value.Kind() == kind }

// find follows a path of names.
func (n *node) find(path ...string) *node {
	if len(path) == 0 {
		return n
	}
	for _, member := range slices.Backward(n.members()) {
		if member.name() == path[0] {
			return member.find(path[1:]...)
		}
	}
	return nil
}

// name returns a member's name.
func (n *node) name() string { return n.first.Value.(hujson.Literal).String() }

// isShadowed reports whether a later member has the same name.
func (n *node) isShadowed() bool { return n.parent.find(n.name()).index != n.index }

// text returns a string's value, and "" for any other node.
func (n *node) text() string {
	if !n.is('"') {
		return ""
	}
	return n.value.Value.(hujson.Literal).String()
}

func (n *node) entry() entry {
	plain := hujson.Value{Value: n.value.Value}.Clone()
	written := plain.Pack()
	plain.Standardize() // which blanks the comments, slashes and all
	inside := bytes.Count(written, []byte("/")) > bytes.Count(plain.Pack(), []byte("/"))
	afterName := n.first != n.value && hasComment(n.first.AfterExtra, n.value.BeforeExtra)
	return entry{json: plain.Pack(), personal: inside || afterName}
}

// tail returns the white space and comments before a container's closing bracket.
func (n *node) tail() *hujson.Extra {
	if object, ok := n.value.Value.(*hujson.Object); ok {
		return &object.AfterExtra
	}
	return &n.value.Value.(*hujson.Array).AfterExtra
}

// isAlone reports whether the node's container holds no other item, and no comment.
func (n *node) isAlone() bool {
	return len(n.parent.items()) == 1 &&
		!hasComment(n.first.BeforeExtra, n.first.AfterExtra, n.value.BeforeExtra, n.value.AfterExtra, *n.parent.tail())
}

func (n *node) startsLine() bool { return bytes.Contains(n.first.BeforeExtra, []byte("\n")) }

// indent returns that of the node's line, or else of its container's.
func (n *node) indent() string {
	switch {
	case n.startsLine():
		line := string(n.first.BeforeExtra[bytes.LastIndexByte(n.first.BeforeExtra, '\n')+1:])
		return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
	case n.parent != nil:
		return n.parent.indent()
	default:
		return ""
	}
}

func hasComment(gaps ...hujson.Extra) bool { return slices.Contains(slices.Concat(gaps...), '/') }
