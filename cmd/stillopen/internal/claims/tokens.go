package claims

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"stillopen/cmd/stillopen/internal/markdown"
)

// A token is a word in lower case, a mark of punctuation, or one of those below.
type token struct {
	word  string
	class class
	ref   *mention // if it is a reference
}

const (
	reference = "#"
	opaque    = "_" // code, a quotation, a title or a foreign word: it holds no cue
	digits    = "0" // any word with a digit in it
	fullStop  = "."
	lineEnd   = "\n"
	ticked    = "☑"
	unticked  = "☐"
)

func newToken(word string) token {
	t := token{word: word, class: lexicon().classes[word]}
	if len(word) > len("apply") && strings.HasSuffix(word, "ly") {
		t.class |= filler | auxiliary // an adverb
	}
	return t
}

// A lexer turns the text of one block into tokens. A method that "reads" what
// starts s, the rest of the text, emits its tokens and moves past it.
type lexer struct {
	reading *Reading // for what it finds of the whole text
	unquote bool     // read quoted words like any others
	host    string
	inline  markdown.Inline
	emit    func(token)

	text     string
	at, line int
	last     token
	quoteEnd int     // words before this are in quotation marks
	masked   bool    // and are opaque
	object   *object // the innermost one of JSON that it is in, or nil
	nameEnd  int     // no OWNER/NAME#123 starts before this
}

func (l *lexer) run() {
	if rest, ok := cutAny(l.text, "[x] "); ok {
		l.say(ticked)
		l.at = len(l.text) - len(rest)
	} else if rest, ok := cutAny(l.text, "[ ] "); ok {
		l.say(unticked)
		l.at = len(l.text) - len(rest)
	}
	for l.at < len(l.text) {
		s := l.text[l.at:]
		found := l.reference(s) || l.markup(s)
		if !found {
			l.plain(s)
		}
	}
}

// markup reads the Markdown or HTML that starts s, if any.
func (l *lexer) markup(s string) bool {
	span := l.inline.Span(s)
	switch span.Kind {
	case markdown.Code:
		l.code(span.Text)
	case markdown.Link:
		l.linkTo(span.Target, span.Text)
	case markdown.Break:
		l.say(";")
	}
	l.skip(span.Length)
	return span.Length > 0
}

// code reads a code span. It counts only if it holds just a reference, or one
// of the few words that are written as code in an ending: "is on `main`".
func (l *lexer) code(inside string) {
	switch {
	case l.readAlone(inside, func(token) {}): // a trial, since more may follow a reference
		l.readAlone(inside, l.put)
	case inside == "MERGED", inside == "CLOSED", inside == "main", inside == "master", inside == "origin/main":
		l.say(strings.ToLower(strings.TrimPrefix(inside, "origin/")))
	default:
		l.say(opaque)
	}
}

// readAlone emits the reference that starts s, and reports whether that is all of s.
func (l *lexer) readAlone(s string, emit func(token)) bool {
	alone := lexer{host: l.host, text: strings.TrimSpace(s), line: l.line, object: l.object, emit: emit}
	return alone.text != "" && alone.reference(alone.text) && alone.at == len(alone.text)
}

func (l *lexer) put(t token) {
	l.last = t
	l.emit(t)
}

func (l *lexer) say(word string) {
	if l.at < l.quoteEnd && l.masked {
		word = opaque
	}
	l.put(newToken(word))
}

func (l *lexer) skip(n int) {
	l.line += strings.Count(l.text[l.at:l.at+n], "\n")
	l.at += n
}

// plain reads a word or a single character.
func (l *lexer) plain(s string) {
	r, n := utf8.DecodeRuneInString(s)
	endsWord := span(s[n:min(n+1, len(s))], isAlnum) == 0
	outside := l.at >= l.quoteEnd
	switch {
	case isAlnum(r):
		l.reading.NamesThePR = l.reading.NamesThePR || namesThePR(s)
		n = span(s, isAlnum)
		l.word(strings.ToLower(s[:n]), s[n:])
	case r == '\n':
		// Prose is wrapped in mid-sentence, but notes have a statement on each line.
		next := strings.TrimLeft(s[n:], " \t")
		if next == "" || !isLower(rune(next[0])) && !l.last.is(unfinished|preposition) {
			l.say(lineEnd)
		}
	case strings.ContainsRune(`"“'‘`, r) && outside:
		l.openQuotation(r, s[n:])
	case r == '{' && outside:
		l.object = &object{outer: l.object}
	case r == '}' && outside && l.object != nil:
		l.object = l.object.outer
	case r == '?' && endsWord && outside:
		l.put(token{word: fullStop, class: boundary | hedge}) // a question states no fact
	case strings.ContainsRune(".!?。", r) && endsWord:
		l.say(fullStop)
	case strings.ContainsRune(",;()&+/", r), r == ':' && endsWord:
		l.say(s[:n])
	case strings.ContainsRune("✅✔✓☑", r):
		l.say(ticked)
	case r == '|' || r == '│':
		l.say("|")
	case strings.ContainsRune("—–·•→←=]\t", r), r == '-' && endsWord:
		l.say("-")
	case unicode.IsLetter(r) && l.last.word != opaque:
		l.say(opaque)
	}
	l.skip(n)
}

// word emits a word, and spells out a contraction.
func (l *lexer) word(word, after string) {
	before := l.text[:l.at]
	contracted := strings.HasSuffix(before, "'") || strings.HasSuffix(before, "’")
	_, negated := cutAny(after, "'t", "’t")
	switch {
	case negated:
		l.say(strings.TrimSuffix(word, "n"))
	case contracted && word == "t", word == "cannot":
		l.say("not")
	case contracted && word == "s" && l.last.word != reference:
		l.say("is")
	case strings.ContainsAny(word, "0123456789"):
		l.say(digits)
	default:
		l.say(word)
	}
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }
func isLower(c rune) bool { return 'a' <= c && c <= 'z' }
func isAlnum(c rune) bool { return isDigit(c) || isLower(c) || 'A' <= c && c <= 'Z' }

// span returns how many bytes at the start of s are ok.
func span(s string, ok func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, ok)) }

// cutAny removes the first of the prefixes that s has, in any case.
func cutAny(s string, prefixes ...string) (string, bool) {
	for _, p := range prefixes {
		// Most differ in their first byte, whatever its case.
		if len(s) >= len(p) && s[0]|0x20 == p[0]|0x20 && strings.EqualFold(s[:len(p)], p) {
			return s[len(p):], true
		}
	}
	return s, false
}
