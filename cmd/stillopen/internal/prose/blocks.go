package prose

import (
	"iter"
	"strings"
)

// Markdown is read here line by line, and not with goldmark, since a text's
// author may be anyone and the cost must stay linear. The block parser of
// goldmark v2.1.16 is quadratic on a run of link definitions, on short rows
// under a wide header and on blank lines in a deep list. It also holds the
// whole tree, and knows neither the box-drawn tables nor the "•" that agents
// print in a terminal.

// A Kind is a kind of block.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item   // the first paragraph of a list's item, without its marker
	Header // a table's first row
	Row
)

// InTable reports whether k is a row of a table, even the first.
func (k Kind) InTable() bool { return k == Header || k == Row }

// A block is a run of lines that is read as prose.
type block struct {
	kind Kind
	text string
	line int // of its start, from 1
	rank int // as in a [Sentence]
}

const belowHeadings = 7 // headings rank from 1 to 6, and other blocks from here

// blocks yields the blocks of a text. It leaves out fenced and indented code,
// block quotes, blocks of comment and the definitions of links.
func blocks(text string) iter.Seq[block] {
	return func(yield func(block) bool) {
		var items []int // the column at which each open item's content starts
		inTable := false
		for c := (cursor{rest: text}); c.rest != ""; {
			from := c.rest
			line := c.next()
			column, content := indent(line, 0)
			if content == "" {
				inTable = false
				continue
			}
			for len(items) > 0 && column < items[len(items)-1] {
				items = items[:len(items)-1]
			}
			if column >= 4 && (len(items) == 0 || column >= items[len(items)-1]+4) {
				continue // indented code
			}
			b := block{line: c.line, rank: belowHeadings + 2*len(items)}
			if n := marker(content); n > 0 && !isRule(content) {
				for ; n > 0; n = marker(content) {
					column, content = indent(content[n:], column+min(n, 3))
				}
				items = append(items, column)
				b.kind = Item
				b.rank++
			}
			from = from[len(line)-len(content):]

			inTable = inTable && b.kind != Item && hasPipe(content)
			switch {
			case fence(content) != "":
				c.skipFence(fence(content), column)
				continue
			case strings.HasPrefix(content, ">"):
				c.skipParagraph()
				continue
			case strings.HasPrefix(content, "<!--"):
				from = c.skipComment(from)
				b.line = c.line
			case content == "" || isRule(content) || isDefinition(content):
				continue
			case headingLevel(content) > 0:
				b.kind = Heading
				b.rank = headingLevel(content)
			case !inTable && hasPipe(content) && isDelimiterRow(c.peek()):
				inTable = true
				b.kind = Header
				b.rank++
			case inTable || startsRow(content):
				b.kind = Row
				b.rank += 2
			case b.kind == Paragraph && underlineLevel(c.peek()) > 0:
				b.kind = Heading
				b.rank = underlineLevel(c.peek())
			default:
				c.skipParagraph()
			}
			b.text = from[:len(from)-len(c.rest)]
			if !yield(b) {
				return
			}
		}
	}
}

// A cursor reads lines.
type cursor struct {
	rest string
	line int // of the last one read
}

func (c *cursor) next() (line string) {
	line, c.rest, _ = strings.Cut(c.rest, "\n")
	c.line++
	return strings.TrimRight(line, " \t\r")
}

// peek returns the next line without its indent. It moves only a copy of c.
func (c cursor) peek() string { return strings.TrimLeft(c.next(), " \t") }

// skipParagraph reads up to a blank line or the start of another block.
func (c *cursor) skipParagraph() {
	for {
		ahead := *c
		s := strings.TrimLeft(ahead.next(), " \t")
		if s == "" || s[0] == '>' || marker(s) > 0 || headingLevel(s) > 0 || fence(s) != "" || isRule(s) ||
			strings.HasPrefix(s, "<!--") || startsRow(s) || hasPipe(s) && isDelimiterRow(ahead.peek()) {
			return
		}
		*c = ahead
	}
}

func (c *cursor) skipFence(opening string, column int) {
	for c.rest != "" {
		at, s := indent(c.next(), 0)
		if at < column+4 && strings.HasPrefix(s, opening) && strings.Trim(s, opening[:1]) == "" {
			return
		}
	}
}

// skipComment reads the lines of the comment that starts from, and returns the
// text after it.
func (c *cursor) skipComment(from string) string {
	_, after, _ := strings.Cut(from, "-->")
	for len(c.rest) > len(after) {
		c.next()
	}
	return after
}

// indent returns s without its leading space, and the column that this leads to.
func indent(s string, column int) (int, string) {
	for i := range len(s) {
		switch s[i] {
		case ' ':
			column++
		case '\t':
			column += 4 - column%4
		default:
			return column, s[i:]
		}
	}
	return column, ""
}

// marker returns the length of the list marker that starts s, or 0.
func marker(s string) int {
	if n := strings.IndexAny(s, " \t"); n >= 0 {
		s = s[:n]
	}
	n := run(s, digits)
	numbered := 0 < n && n < 10 && (s[n:] == "." || s[n:] == ")")
	if numbered || s == "-" || s == "*" || s == "+" || s == "•" {
		return len(s)
	}
	return 0
}

// fence returns the fence that s opens, or "".
func fence(s string) string {
	ticks, tildes := run(s, "`"), run(s, "~")
	if tildes >= 3 || ticks >= 3 && !strings.Contains(s[ticks:], "`") {
		return s[:ticks+tildes]
	}
	return ""
}

func headingLevel(s string) int {
	if n := run(s, "#"); n < belowHeadings && n < len(s) && (s[n] == ' ' || s[n] == '\t') {
		return n
	}
	return 0
}

// underlineLevel returns 1 for a line of "===", 2 for one of "---", and else 0.
func underlineLevel(s string) int {
	if len(s) < 3 || run(s, s[:1]) < len(s) {
		return 0
	}
	return strings.IndexByte("=-", s[0]) + 1
}

// isRule reports whether s is only a drawn line, such as a table's second row.
func isRule(s string) bool {
	return len(s) >= 3 && strings.Trim(s, "-=*_:|+ \t─┌┬┐├┼┤└┴┘") == ""
}

func isDelimiterRow(s string) bool { return isRule(s) && strings.ContainsAny(s, "|┼") }
func hasPipe(s string) bool        { return strings.ContainsAny(s, "|│") }
func startsRow(s string) bool      { return strings.HasPrefix(s, "|") || strings.HasPrefix(s, "│") }
func isDefinition(s string) bool   { return strings.HasPrefix(s, "[") && len(definitions(s)) > 0 }

// definitions reads each line such as "[label]: https://example.com". It
// returns the targets, by label in lower case.
func definitions(text string) map[string]string {
	targets := map[string]string{}
	for line := range strings.Lines(text) {
		rest, ok := strings.CutPrefix(strings.TrimSpace(line), "[")
		label, rest, _ := strings.Cut(rest, "]:")
		target, title, _ := strings.Cut(strings.TrimSpace(rest), " ")
		if ok && strings.Contains(target, "/") && !strings.ContainsAny(label, "^]") && (title == "" || title[0] == '"') {
			targets[strings.ToLower(label)] = target
		}
	}
	return targets
}
