package prose

import (
	"strings"
	"unicode/utf8"
)

// An Object is what stands between the braces of JSON.
type Object struct {
	Outer *Object // nil for the outermost
}

// A Field is a key of an [Object] whose value is not null, false or empty, or
// else a value of one word. It speaks of its object, and of nothing beside it.
type Field struct {
	Object *Object
	Text   string // in lower case
}

// quotation reads the mark that starts s, and notes the quotation that it opens, if any.
func (l *lexer) quotation(mark rune, s string) {
	previous, _ := utf8.DecodeLastRuneInString(l.text[:l.at])
	_, isElided := cutAny(s, "' ", "'s ", "'d ", "'ed ", "'em ", "'n'", "'til ", "'cause ")
	if isElided || isAlnum(previous) || previous == '\\' { // as in it's, 5" and \"
		return
	}
	inside, after, ok := cutQuotation(s[utf8.RuneLen(mark):], closingMarks(mark))
	if !ok || l.isReference(inside) { // "#1" is read like #1
		return
	}
	value, isKey := strings.CutPrefix(after, ":")
	isField := l.object != nil && (isKey || !strings.Contains(inside, " "))
	_, isUnset := cutAny(strings.TrimLeft(value, " \t\r\n"), "null", "none", "false", "0", `""`, "[]")
	if isField && !isUnset {
		l.put(Word{Text: Opaque, Field: &Field{Object: l.object, Text: strings.ToLower(inside)}})
	}
	l.quoteEnd = len(l.text) - len(after)
	l.masked = isField || !l.unquote
}

// isMasked reports whether the lexer is in a quotation whose words are opaque.
func (l *lexer) isMasked() bool { return l.at < l.quoteEnd && l.masked }

// closingMarks returns the marks that end a quotation, or show that it is none.
func closingMarks(opening rune) string {
	switch opening {
	case '“':
		return "“”"
	case '‘':
		return "‘’"
	default:
		return string(opening)
	}
}

// cutQuotation splits s around the first of marks that ends a word. It gives up
// at one that opens another quotation, so no part of a text is searched twice.
func cutQuotation(s, marks string) (inside, after string, ok bool) {
	var previous rune
	for i, r := range s {
		if strings.ContainsRune(marks, r) && previous != '\\' {
			after = s[i+utf8.RuneLen(r):]
			endsWord := span(after, isAlnum) == 0
			if endsWord || !isAlnum(previous) { // or else it is an apostrophe
				return s[:i], after, endsWord
			}
		}
		previous = r
	}
	return "", "", false
}
