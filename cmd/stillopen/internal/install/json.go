package install

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"stillopen/cmd/stillopen/internal/clients"
)

// A document is a file of JSON with comments, in which remove undoes add to the byte.
//
// For that, remove must know whether add made the container that it empties, which
// then goes too. The layout shows it: add starts a new line in a container that it
// makes, but writes `"allow": [ITEM]` into an empty one of the user's. If a client
// has since laid the file out afresh, that empty container is all that can be lost.
//
// The edits change hujson's tree directly. Its Patch deletes the user's
// comments beside an item that it removes, and indents nothing that it adds.
type document struct {
	*Change
	root   *node // nil if the file is blank or missing
	format clients.Format
}

func openJSON(c *Change, format clients.Format) *document {
	d := &document{Change: c, format: format}
	if isBlank(c.old.text) {
		return d
	}
	root, err := hujson.Parse([]byte(c.old.text + "\n")) // it refuses a text that ends inside a // comment
	switch {
	case err != nil && !utf8.ValidString(c.old.text):
		c.failToRead(errors.New("it is not UTF-8; save it as that, and run setup again"))
	case err != nil:
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":") // the rest may quote a secret
		c.failToRead(fmt.Errorf("it is not valid JSON at %s; mend it, and run setup again", place))
	case root.Value.Kind() != '{':
		c.failToRead(errors.New("it does not hold a JSON object"))
	default:
		root.AfterExtra = bytes.TrimSuffix(root.AfterExtra, []byte("\n"))
		d.root = &node{value: &root, first: &root}
	}
	return d
}

func (d *document) find(path ...string) *node { return d.root.find(path...) }

// add appends a value to the array at path, or with a name to the object
// there, and makes the containers that are missing.
func (d *document) add(path []string, name string, value any) {
	into := d.find(path...)
	switch {
	case into == nil && name == "":
		d.addContainer(path, []any{value})
	case into == nil:
		d.addContainer(path, map[string]any{name: value})
	case name == "" && !into.is('['):
		d.fail(fmt.Errorf("its %q is not an array", strings.Join(path, ".")))
	case name != "" && !into.is('{'):
		d.fail(fmt.Errorf("its %q is not an object", strings.Join(path, ".")))
	default:
		d.append(into, name, value)
	}
}

func (d *document) addContainer(path []string, container any) {
	if n := len(path); n > 0 {
		d.add(path[:n-1], path[n-1], container)
		return
	}
	root := &hujson.Value{Value: d.render(container, "")}
	if d.old.exists { // a line break at the start tells remove not to delete the file
		root.BeforeExtra = hujson.Extra(d.old.text + d.old.eol())
	} else {
		root.AfterExtra = hujson.Extra("\n")
	}
	d.root = &node{value: root, first: root}
	d.pack()
}

func (d *document) append(into *node, name string, value any) {
	// The item goes after any last comment, so that the comment stays beside the item that it describes.
	comments := bytes.TrimRight(*into.tail(), space)
	*into.tail() = (*into.tail())[len(comments):]

	items := into.items()
	gap, indent := "", into.indent()
	switch {
	case items != nil && items[len(items)-1].startsLine():
		indent = items[len(items)-1].indent()
		gap = d.old.eol() + indent
	case len(comments) > 0:
		indent += d.step()
		gap = d.old.eol() + indent
	case items != nil:
		gap = " "
	}

	item := hujson.Value{BeforeExtra: hujson.Extra(string(comments) + gap), Value: d.render(value, indent)}
	if items != nil && hasTrailingComma(items[len(items)-1]) {
		item.AfterExtra = hujson.Extra{}
	}
	switch container := into.value.Value.(type) {
	case *hujson.Array:
		container.Elements = append(container.Elements, item)
	case *hujson.Object:
		key := hujson.Value{BeforeExtra: item.BeforeExtra, Value: hujson.String(name)}
		item.BeforeExtra = hujson.Extra(" ")
		container.Members = append(container.Members, hujson.ObjectMember{Name: key, Value: item})
	}
	d.pack()
}

// hasTrailingComma reads a container's last item, whose AfterExtra hujson leaves nil unless a comma follows.
func hasTrailingComma(last *node) bool { return last.value.AfterExtra != nil }

// set replaces a node's value.
func (d *document) set(n *node, value any) {
	n.value.Value = d.render(value, n.indent())
	d.pack()
}

// remove takes out a node, and the containers that add made for it alone. They may include the file.
func (d *document) remove(n *node) {
	for n.parent != nil && n.isAlone() && n.startsLine() {
		n = n.parent
	}
	if n.parent != nil {
		d.cut(n)
		return
	}
	before, after := string(n.value.BeforeExtra), string(n.value.AfterExtra)
	switch {
	case before == "" && isBlank(after): // there was no file
		d.new.exists = false
		d.new.text = "{}" + after
	case isBlank(before) && after == "": // it was blank
		d.new.text = trimEOL(before)
	default:
		d.cut(n.items()[0])
		return
	}
	d.root = nil
}

// cut takes out a node with its comma and the white space before it. Comments around it stay.
func (d *document) cut(n *node) {
	items := n.parent.items()
	isLast := n.index == len(items)-1
	next := n.parent.tail()
	if !isLast {
		next = &items[n.index+1].first.BeforeExtra
	}

	rest := slices.Concat(n.value.AfterExtra, *next)
	*next = slices.Concat(bytes.TrimRight(n.first.BeforeExtra, space), rest)
	if !next.IsValid() { // the line break that ends a comment has to stay
		*next = slices.Concat(n.first.BeforeExtra, rest)
	}
	if isLast && n.index > 0 {
		previous := items[n.index-1].value
		if hasTrailingComma(n) {
			previous.AfterExtra = append(hujson.Extra{}, previous.AfterExtra...)
		} else {
			*next = slices.Concat(previous.AfterExtra, *next)
			previous.AfterExtra = nil
		}
	}

	switch container := n.parent.value.Value.(type) {
	case *hujson.Array:
		container.Elements = slices.Delete(container.Elements, n.index, n.index+1)
	case *hujson.Object:
		container.Members = slices.Delete(container.Members, n.index, n.index+1)
	}
	d.pack()
}

// pack brings the file's new text up to date with the tree.
func (d *document) pack() {
	d.new.exists = true
	d.new.text = string(d.root.value.Pack())
}

// render lays a value out over several lines, as the file does.
func (d *document) render(value any, indent string) hujson.ValueTrimmed {
	text := marshal(value, jsontext.WithIndentPrefix(indent), jsontext.WithIndent(d.step()))
	if d.format.NoDoubleSlash && strings.Contains(text, "//") {
		text = strings.ReplaceAll(text, "/", `\/`)
	}
	rendered, _ := hujson.Parse([]byte(strings.ReplaceAll(text, "\n", d.old.eol()))) // it has just been made
	return rendered.Value
}

// step returns one level of the file's indentation.
func (d *document) step() string {
	const usual = "  "
	if members := d.root.members(); members != nil {
		return cmp.Or(strings.TrimPrefix(members[0].indent(), d.root.indent()), usual)
	}
	return usual
}
