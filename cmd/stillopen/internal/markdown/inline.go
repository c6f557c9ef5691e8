package markdown

import (
	"cmp"
	"slices"
	"strings"
)

// A SpanKind is a kind of markup within a block.
type SpanKind int

// The kinds of span.
const (
	Hidden SpanKind = iota // there is nothing to read: a comment, struck-out text or a tag
	Code
	Link
	Break // a tag that parts two statements, such as <br>
)

// A Span is a piece of markup within a block.
type Span struct {
	Kind         SpanKind
	Text, Target string // what the code or the link shows, and where the link leads
	Length       int    // in bytes, with its marks
}

// An Inline finds the spans of one block, from left to right.
type Inline struct {
	Definitions map[string]string // of the whole text
	missing     []string          // closing marks that the rest lacks, so that none is sought twice
}

// Span returns the span that starts s, which is the rest of the block. If there
// is none, its Length is 0.
func (in *Inline) Span(s string) Span {
	switch {
	case s[0] == '`':
		return in.code(s)
	case s[0] == '[':
		return in.link(s)
	case strings.HasPrefix(s, "~~"):
		return in.enclosed(Hidden, s, "~~", "~~")
	case strings.HasPrefix(s, "<!--"):
		return in.enclosed(Hidden, s, "<!--", "-->")
	case s[0] == '<':
		return in.tag(s)
	case strings.HasPrefix(s, `\|`):
		return Span{Length: 2}
	}
	return Span{}
}

// enclosed returns the span from opening, which starts s, to closing.
func (in *Inline) enclosed(kind SpanKind, s, opening, closing string) Span {
	for at := len(opening); !slices.Contains(in.missing, closing); {
		n := strings.Index(s[at:], closing)
		if n < 0 {
			in.missing = append(in.missing, closing)
			break
		}
		at += n
		ticks := run(s[at:], "`")
		if ticks <= len(closing) {
			return Span{Kind: kind, Text: s[len(opening):at], Length: at + len(closing)}
		}
		at += ticks // a longer run of backticks does not close a code span
	}
	return Span{}
}

// code reads a code span, or else hides backticks that nothing closes.
func (in *Inline) code(s string) Span {
	const longest = 8 // each length may cost a search of the whole block
	ticks := s[:run(s, "`")]
	unclosed := Span{Length: len(ticks)}
	if len(ticks) > longest {
		return unclosed
	}
	return cmp.Or(in.enclosed(Code, s, ticks, ticks), unclosed)
}

// link reads [text](target), or [text][label] or [label] with a definition.
func (in *Inline) link(s string) Span {
	text, rest, ok := bracketed(s, '[', ']')
	if !ok {
		return Span{}
	}
	target, after, ok := bracketed(rest, '(', ')')
	if !ok {
		var label string
		label, after, _ = bracketed(rest, '[', ']')
		target, ok = in.Definitions[strings.ToLower(cmp.Or(label, text))]
	}
	if !ok {
		return Span{}
	}
	target, _, _ = strings.Cut(strings.TrimSpace(target), " ")
	return Span{Kind: Link, Text: text, Target: strings.Trim(target, "<>"), Length: len(s) - len(after)}
}

// tag reads an HTML tag, or the whole of an element that is a link or is hidden.
func (in *Inline) tag(s string) Span {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	tag, _, _ := bracketed(s, '<', '>')
	name, attributes, _ := strings.Cut(strings.Trim(tag, "/"), " ")
	if run(name, letters) == 0 || run(name, letters+digits) < len(name) {
		return Span{}
	}
	opening := "<" + tag + ">"
	var element Span
	if _, target, ok := strings.Cut(attributes, `href="`); ok {
		element = in.enclosed(Link, s, opening, "</a>")
		element.Target, _, _ = strings.Cut(target, `"`)
	} else if slices.Contains([]string{"del", "s", "strike", "code", "pre", "blockquote"}, tag) {
		element = in.enclosed(Hidden, s, opening, "</"+tag+">")
	}
	switch {
	case element.Length > 0:
		return element
	case name == "br" || name == "li" || name == "td":
		return Span{Kind: Break, Length: len(opening)}
	}
	return Span{Length: len(opening)}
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
