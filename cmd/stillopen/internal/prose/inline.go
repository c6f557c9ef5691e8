package prose

import (
	"cmp"
	"slices"
	"strings"
)

// A markupKind is a kind of markup within a block.
type markupKind int

// The kinds of markup.
const (
	hidden markupKind = iota // there is nothing to read: a comment, struck-out text or a tag
	code
	link
	lineBreak // a tag that parts two statements, such as <br>
)

// A markup is a piece of markup within a block.
type markup struct {
	kind         markupKind
	text, target string // what the code or the link shows, and where the link leads
	length       int    // in bytes, with its marks
}

// An inline finds the markup of one block, from left to right.
type inline struct {
	definitions map[string]string // of the whole text
	missing     []string          // closing marks that the rest lacks, so that none is sought twice
}

// markup returns the markup that starts s, which is the rest of the block. If there
// is none, its length is 0.
func (in *inline) markup(s string) markup {
	switch {
	case s[0] == '`':
		return in.code(s)
	case s[0] == '[':
		return in.link(s)
	case strings.HasPrefix(s, "~~"):
		return in.enclosed(hidden, s, "~~", "~~")
	case strings.HasPrefix(s, "<!--"):
		return in.enclosed(hidden, s, "<!--", "-->")
	case s[0] == '<':
		return in.tag(s)
	case strings.HasPrefix(s, `\|`):
		return markup{length: 2}
	}
	return markup{}
}

// enclosed returns the markup from opening, which starts s, to closing.
func (in *inline) enclosed(kind markupKind, s, opening, closing string) markup {
	for at := len(opening); !slices.Contains(in.missing, closing); {
		n := strings.Index(s[at:], closing)
		if n < 0 {
			in.missing = append(in.missing, closing)
			break
		}
		at += n
		ticks := run(s[at:], "`")
		if ticks <= len(closing) {
			return markup{kind: kind, text: s[len(opening):at], length: at + len(closing)}
		}
		at += ticks // a longer run of backticks does not close a code span
	}
	return markup{}
}

// code reads a code span, or else hides backticks that nothing closes.
func (in *inline) code(s string) markup {
	const longest = 8 // each length may cost a search of the whole block
	ticks := s[:run(s, "`")]
	unclosed := markup{length: len(ticks)}
	if len(ticks) > longest {
		return unclosed
	}
	return cmp.Or(in.enclosed(code, s, ticks, ticks), unclosed)
}

// link reads [text](target), or [text][label] or [label] with a definition.
func (in *inline) link(s string) markup {
	text, rest, ok := bracketed(s, '[', ']')
	if !ok {
		return markup{}
	}
	target, after, ok := bracketed(rest, '(', ')')
	if !ok {
		var label string
		label, after, _ = bracketed(rest, '[', ']')
		target, ok = in.definitions[strings.ToLower(cmp.Or(label, text))]
	}
	if !ok {
		return markup{}
	}
	target, _, _ = strings.Cut(strings.TrimSpace(target), " ")
	return markup{kind: link, text: text, target: strings.Trim(target, "<>"), length: len(s) - len(after)}
}

// tag reads an HTML tag, or the whole of an element that is a link or is hidden.
func (in *inline) tag(s string) markup {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	tag, _, _ := bracketed(s, '<', '>')
	name, attributes, _ := strings.Cut(strings.Trim(tag, "/"), " ")
	if run(name, letters) == 0 || run(name, letters+digits) < len(name) {
		return markup{}
	}
	opening := "<" + tag + ">"
	var element markup
	if _, target, ok := strings.Cut(attributes, `href="`); ok {
		element = in.enclosed(link, s, opening, "</a>")
		element.target, _, _ = strings.Cut(target, `"`)
	} else if slices.Contains([]string{"del", "s", "strike", "code", "pre", "blockquote"}, tag) {
		element = in.enclosed(hidden, s, opening, "</"+tag+">")
	}
	switch {
	case element.length > 0:
		return element
	case name == "br" || name == "li" || name == "td":
		return markup{kind: lineBreak, length: len(opening)}
	}
	return markup{length: len(opening)}
}

// bracketed splits s after the bracket that closes its first byte. It gives up
// at a third level, which keeps a text of opening brackets linear.
func bracketed(s string, opening, closing byte) (inside, rest string, ok bool) {
	depth := 0
	for i := 0; i < len(s) && s[0] == opening && depth < 3; i++ {
		switch s[i] {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			return s[1:i], s[i+1:], true
		}
	}
	return "", s, false
}
