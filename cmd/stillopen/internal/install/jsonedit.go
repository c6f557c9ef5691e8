package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// A document is a file of JSON with comments, in which remove undoes add to the byte.
//
// For that, remove must know whether add made the container that it empties, which
// then goes too. The layout shows it: add starts a new line in a container that it
// makes, but writes `"allow": [ITEM]` into an empty one of the user's. If a client
// has since laid the file out afresh, that empty container is all that can be lost.
type document struct {
	*file
	root *node // nil if the file is blank or missing
}

func (d *document) parse() (err error) {
	d.root, err = parseJSON(d.text)
	return err
}

// add appends a value to the array at path, or with a name to the object
// there, and makes the containers that are missing.
func (d *document) add(path []string, name string, value any) error {
	into := d.root.get(path...)
	if into == nil {
		var container any = map[string]any{name: value}
		if name == "" {
			container = []any{value}
		}
		if len(path) == 0 {
			return d.addRoot(container)
		}
		return d.add(path[:len(path)-1], path[len(path)-1], container)
	}

	var key string
	switch {
	case name == "" && !into.is('['):
		return fmt.Errorf("its %q is not an array", strings.Join(path, "."))
	case name != "" && !into.is('{'):
		return fmt.Errorf("its %q is not an object", strings.Join(path, "."))
	case name != "":
		key = string(hujson.String(name)) + ": "
	}

	// The item goes after any last comment, so that the comment stays beside the item it describes.
	at := len(strings.TrimRight(d.text[:into.EndOffset-1], space))
	lead, indent := d.leadIn(into, at)
	item, err := d.render(value, indent)
	if err != nil {
		return err
	}
	switch n := len(into.items); {
	case n == 0:
		d.splice(at, at, lead+key+item)
	case into.items[n-1].comma > 0: // the file has trailing commas
		d.splice(at, at, lead+key+item+",")
	default:
		d.splice(at, at, lead+key+item)
		d.splice(into.items[n-1].EndOffset, into.items[n-1].EndOffset, ",")
	}
	return d.parse()
}

// addRoot fills a blank file. One that was there gets a line break first, which tells remove not to delete it.
func (d *document) addRoot(value any) error {
	root, err := d.render(value, "")
	if err != nil {
		return err
	}
	if d.exists {
		d.text += d.eol() + root
	} else {
		d.text = root + "\n"
	}
	d.exists = true
	return d.parse()
}

// leadIn returns the white space to put before a container's new last item
// at an offset, and the indent of that item's line.
func (d *document) leadIn(container *node, at int) (lead, indent string) {
	n := len(container.items)
	switch {
	case n > 0 && strings.Contains(container.items[n-1].lead, "\n"):
		indent = d.indentAt(container.items[n-1].start)
	case !blank(container.tail):
		indent = d.indentAt(container.StartOffset) + d.step()
	case n > 0:
		return " ", d.indentAt(at)
	default:
		return "", d.indentAt(at)
	}
	return d.eol() + indent, indent
}

// set replaces a node's value.
func (d *document) set(n *node, value any) error {
	text, err := d.render(value, d.indentAt(n.start))
	if err != nil {
		return err
	}
	d.splice(n.StartOffset, n.EndOffset, text)
	return d.parse()
}

// remove takes out a node, and the containers that add made for it alone.
func (d *document) remove(n *node) error {
	for n.parent != nil && n.alone() && strings.Contains(n.lead, "\n") {
		n = n.parent
	}
	if n.parent != nil {
		return d.cut(n)
	}
	before := d.text[:n.start]
	after := d.text[n.EndOffset:]
	switch {
	case before == "" && blank(after): // addRoot made the file
		d.exists = false
		d.text = "{}" + after
	case blank(before) && after == "": // addRoot found it blank
		d.text = trimEOL(before)
	default:
		return d.cut(n.items[0])
	}
	return d.parse()
}

// alone reports whether n's container holds no other item, and no comment.
func (n *node) alone() bool {
	p := n.parent
	return len(p.items) == 1 && !strings.Contains(p.source[:n.start-p.start]+p.source[n.EndOffset-p.start:], "/")
}

// cut takes out a node with its comma and the white space before it. Comments around it stay.
func (d *document) cut(n *node) error {
	siblings := n.parent.items
	if n.comma > 0 {
		d.splice(n.comma, n.comma+1, "")
	}

	// The line break that ends a comment stays, unless another follows.
	comments := strings.TrimRight(n.lead, space)
	rest, _, ended := strings.Cut(d.text[n.EndOffset:], "\n")
	if !hujson.Extra(comments).IsValid() && (!ended || !blank(rest)) {
		comments = n.lead
	}
	d.splice(n.start-len(n.lead), n.EndOffset, comments)

	if i := slices.Index(siblings, n); n.comma == 0 && i > 0 {
		d.splice(siblings[i-1].comma, siblings[i-1].comma+1, "")
	}
	return d.parse()
}

// render lays a value out over several lines, as the file does.
func (d *document) render(value any, indent string) (string, error) {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndentPrefix(indent), jsontext.WithIndent(d.step()))
	return strings.ReplaceAll(string(text), "\n", d.eol()), err
}

// step returns one level of the file's indentation.
func (d *document) step() string {
	if d.root != nil && len(d.root.items) > 0 {
		return cmp.Or(strings.TrimPrefix(d.indentAt(d.root.items[0].start), d.indentAt(d.root.start)), "  ")
	}
	return "  "
}

// indentAt returns the indent of the line that holds an offset.
func (d *document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func blank(s string) bool { return strings.Trim(s, space) == "" }

// trimEOL takes one line break off the end of s.
func trimEOL(s string) string {
	if rest, ok := strings.CutSuffix(s, "\n"); ok {
		return strings.TrimSuffix(rest, "\r")
	}
	return s
}
