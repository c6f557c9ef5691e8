package install

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/tailscale/hujson"
)

// A node is a value in a text of JSON with comments. It holds offsets into
// that text, so it is good only until the next edit.
type node struct {
	hujson.Value
	parent *node
	items  []*node // an object's members, or an array's elements
	name   string  // a member's
	start  int     // where its name starts, or else its value
	lead   string  // the white space and comments before start
	source string  // the text from start to the end of the value
	tail   string  // the white space and comments before a container's closing bracket
	comma  int     // where the comma after it is, or 0
}

// parseJSON returns the object that text holds, or nil if text is blank.
func parseJSON(text string) (*node, error) {
	if blank(text) {
		return nil, nil
	}
	v, err := hujson.Parse([]byte(text + "\n")) // hujson refuses a text that ends in the middle of a // comment
	if err != nil {
		// The rest of the message may quote a secret.
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":")
		return nil, errors.New("it is not valid JSON at " + place + "; mend it, and run setup again")
	}
	if v.Value.Kind() != '{' {
		return nil, errors.New("it does not hold a JSON object")
	}
	return newNode(text, nil, v, v), nil
}

// newNode makes the node of v, whose text starts with first: its name, or v itself.
func newNode(text string, parent *node, first, v hujson.Value) *node {
	n := &node{Value: v, parent: parent, start: first.StartOffset, lead: string(first.BeforeExtra), source: text[first.StartOffset:v.EndOffset]}
	if after := v.EndOffset + len(v.AfterExtra); parent != nil && text[after] == ',' {
		n.comma = after
	}
	switch container := v.Value.(type) {
	case *hujson.Object:
		n.tail = string(container.AfterExtra)
		for _, m := range container.Members {
			member := newNode(text, n, m.Name, m.Value)
			member.name = m.Name.Value.(hujson.Literal).String()
			n.items = append(n.items, member)
		}
	case *hujson.Array:
		n.tail = string(container.AfterExtra)
		for _, element := range container.Elements {
			n.items = append(n.items, newNode(text, n, element, element))
		}
	}
	return n
}

func (n *node) is(kind hujson.Kind) bool { return n != nil && n.Value.Value.Kind() == kind }

// get follows a path of names, and returns nil if it leads nowhere. Of two
// members with one name it takes the last, as the clients do.
func (n *node) get(path ...string) *node {
	if len(path) == 0 {
		return n
	}
	if n.is('{') {
		for _, member := range slices.Backward(n.items) {
			if member.name == path[0] {
				return member.get(path[1:]...)
			}
		}
	}
	return nil
}

// elements returns an array's elements, and none for any other node.
func (n *node) elements() []*node {
	if !n.is('[') {
		return nil
	}
	return n.items
}

// text returns a string's value, and "" for any other node.
func (n *node) text() string {
	if !n.is('"') {
		return ""
	}
	return n.Value.Value.(hujson.Literal).String()
}

// decode reports whether v can hold all that n does, so that replacing n would
// lose neither a member that v lacks nor a comment.
func (n *node) decode(v any) bool {
	name := n.source[:n.StartOffset-n.start] // with its colon, and any comment beside that
	value := n.source[len(name):]
	return !strings.Contains(name, "/") && json.Unmarshal([]byte(value), v, json.RejectUnknownMembers(true)) == nil
}
