package claims

import (
	"strings"
	"unicode/utf8"
)

// An object is what stands between the braces of JSON.
type object struct {
	outer *object
	ended bool // a field says so, such as "state": "MERGED"
}

// hintsEnding reports whether o, which may be nil, or the object around it has ended.
func (o *object) hintsEnding() bool { return o != nil && (o.ended || o.outer != nil && o.outer.ended) }

// openQuotation notes the quotation that mark opens, if rest closes it.
func (l *lexer) openQuotation(mark rune, rest string) {
	pairs := map[rune]string{'"': `"`, '“': "“”", '\'': "'", '‘': "‘’"}
	previous, _ := utf8.DecodeLastRuneInString(l.text[:l.at])
	_, isElided := cutAny(l.text[l.at:], "' ", "'s ", "'d ", "'ed ", "'em ", "'n'", "'til ", "'cause ")
	if isElided || isAlnum(previous) || previous == '\\' { // as in it's, 5" and \"
		return
	}
	inside, after, ok := cutQuotation(rest, pairs[mark])
	if !ok || l.readAlone(inside, func(token) {}) { // "#1" is read like #1
		return
	}
	// A key or a one-word value speaks of its object, and not of the reference before it.
	value, isKey := strings.CutPrefix(after, ":")
	isField := l.object != nil && (isKey || !strings.Contains(inside, " "))
	_, isEnding := cutAny(inside, "merged", "closed", "landed", "isMerged")
	_, isUnset := cutAny(strings.TrimLeft(value, " \t\r\n"), "null", "none", "false", "0", `""`, "[]")
	if isField && isEnding && !isUnset {
		l.object.ended = true
		l.reading.HasEnding = true
	}
	l.quoteEnd = len(l.text) - len(after)
	l.masked = isField || !l.unquote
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
