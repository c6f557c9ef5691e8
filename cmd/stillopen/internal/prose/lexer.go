package prose

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A Word is a word in lower case, a "?", or one of the constants below. A
// contraction is spelled out, "pull request" is "pr", and a hyphen parts two words.
type Word struct {
	Text  string
	Refs  []*Reference // for a [Ref]: one, or all those of a list
	Field *Field       // if it is one of JSON
}

// The words that stand for a kind of thing.
const (
	Ref      = "#"        // a reference, or a list of them
	ThePR    = "the-pr"   // "the PR" or "this pull request", with no number or URL after it
	Issue    = "issue"    // also the number of anything that is no pull request here
	Foreign  = "other-pr" // a link to a pull request on another site, or to a new one's form
	Opaque   = "_"        // code, a quotation, a link, a hash or a foreign word
	Zero     = "0"
	Number   = "N" // any other
	Date     = "DATE"
	Ticked   = "☑"
	Unticked = "☐"
	Cross    = "☒"

	fullStop = "."
	lineEnd  = "\n"
)

// A lexer turns the text of one block into words and marks. A method that
// "reads" what starts s, the rest of the text, emits it and moves past it.
type lexer struct {
	host    string
	unquote bool
	inline  inline
	emit    func(Word)

	text     string
	at, line int
	last     string  // the text of the last word
	quoteEnd int     // words before this are in quotation marks
	masked   bool    // and are opaque
	object   *Object // the innermost one of JSON that it is in, or nil
	nameEnd  int     // no OWNER/NAME starts before this
	repos    Repos   // those named since the caller last took them
}

func (l *lexer) run() {
	if _, ok := cutAny(l.text, "[x] "); ok {
		l.say(Ticked)
		l.skip(len("[x] "))
	} else if _, ok := cutAny(l.text, "[ ] "); ok {
		l.say(Unticked)
		l.skip(len("[ ] "))
	}
	for l.at < len(l.text) {
		s := l.text[l.at:]
		switch {
		case l.reference(s), l.markup(s):
		case isAlnum(rune(s[0])):
			l.word(s)
		default:
			l.character(s)
		}
	}
}

func (l *lexer) put(w Word) {
	l.last = w.Text
	l.emit(w)
}

// say emits a word that is no reference. A quotation is one opaque word.
func (l *lexer) say(text string) {
	if l.isMasked() {
		text = Opaque
	}
	if text != Opaque || l.last != Opaque {
		l.put(Word{Text: text})
	}
}

func (l *lexer) skip(n int) {
	l.line += strings.Count(l.text[l.at:l.at+n], "\n")
	l.at += n
}

// markup reads the Markdown or HTML that starts s, if any.
func (l *lexer) markup(s string) bool {
	m := l.inline.markup(s)
	switch m.kind {
	case code:
		l.code(m.text)
	case link:
		l.linkTo(m.target, m.text)
	case lineBreak:
		l.say(";")
	}
	l.skip(m.length)
	return m.length > 0
}

// code emits a code span. It is opaque unless it holds just a reference, or
// one of the few words that are written as code in prose: "is on `main`".
func (l *lexer) code(inside string) {
	switch {
	case l.isReference(inside):
		alone := lexer{host: l.host, text: strings.TrimSpace(inside), line: l.line, object: l.object, emit: l.put}
		alone.quoteEnd, alone.masked = len(inside), l.isMasked()
		alone.reference(alone.text)
	case isAny(inside, "MERGED", "CLOSED", "main", "master", "origin/main"):
		l.say(strings.ToLower(strings.TrimPrefix(inside, "origin/")))
	default:
		l.noteRepo(inside)
		l.say(Opaque)
	}
}

// isReference reports whether s is a reference and nothing more.
func (l *lexer) isReference(s string) bool {
	trial := lexer{host: l.host, text: strings.TrimSpace(s), emit: func(Word) {}}
	return trial.text != "" && trial.reference(trial.text) && trial.at == len(trial.text)
}

// word reads what starts with a letter or a digit.
func (l *lexer) word(s string) {
	l.noteNamedRepo(s)
	text, n := phrase(s)
	if n == 0 {
		n = span(s, isAlnum)
		text = spell(l.text[:l.at], strings.ToLower(s[:n]), s[n:])
	}
	l.say(text)
	l.skip(n)
}

// phrase returns the one word that stands for the first few of s, and their
// length in bytes. That is 0 if there is none.
func phrase(s string) (text string, n int) {
	if after, ok := cutThePR(s); ok {
		return ThePR, len(s) - len(after)
	}
	if after, ok := cutAny(s, "pull requests", "pull-requests"); ok {
		return "prs", len(s) - len(after)
	}
	if after, ok := cutAny(s, "pull request", "pull-request"); ok {
		return "pr", len(s) - len(after)
	}
	if after, ok := cutAny(s, "can confirm"); ok { // its "can" hedges nothing
		return "confirmed", len(s) - len(after)
	}
	if startsWithDate(s) {
		return Date, span(s, func(c rune) bool { return isDigit(c) || strings.ContainsRune("-TZ", c) })
	}
	return "", 0
}

func startsWithDate(s string) bool {
	if len(s) < len(time.DateOnly) || s[4] != '-' {
		return false
	}
	_, err := time.Parse(time.DateOnly, s[:len(time.DateOnly)])
	return err == nil
}

// spell returns the Text of a word, given what stands before and after it.
func spell(before, word, after string) string {
	_, isNegated := cutAny(after, "'t", "’t")
	if strings.HasSuffix(before, "'") || strings.HasSuffix(before, "’") {
		switch word {
		case "t":
			return "not"
		case "s", "m":
			return "is"
		case "re":
			return "are"
		case "ve":
			return "have"
		case "ll":
			return "will"
		case "d":
			return "would"
		}
	}
	switch {
	case isNegated && word == "won":
		return "will"
	case isNegated && word != "can":
		return strings.TrimSuffix(word, "n")
	case word == "cannot":
		return "not"
	case word == "0", word == "zero":
		return Zero
	case span(word, isDigit) == len(word), isAny(word, "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"):
		return Number
	case strings.ContainsAny(word, digits):
		return Opaque
	default:
		return word
	}
}

// character reads a space, a mark or a symbol. Most of them say nothing.
func (l *lexer) character(s string) {
	r, n := utf8.DecodeRuneInString(s)
	endsWord := n == len(s) || !isAlnum(rune(s[n]))
	isQuoted := l.at < l.quoteEnd
	switch {
	case r == ' ':
	case r == '\n':
		l.newline(s[n:])
	case strings.ContainsRune(`"“'‘`, r) && !isQuoted:
		l.quotation(r, s)
	case r == '{' && !isQuoted:
		l.object = &Object{Outer: l.object}
	case r == '}' && !isQuoted && l.object != nil:
		l.object = l.object.Outer
	case r == '?' && endsWord:
		l.say("?")
		l.say(fullStop)
	case strings.ContainsRune(".!。", r) && endsWord:
		l.say(fullStop)
	case strings.ContainsRune(",;()&+", r), r == ':' && endsWord:
		l.say(s[:n])
	case r == '|' || r == '│':
		l.say("|")
	case strings.ContainsRune("—–·•→←=[]\t", r), strings.ContainsRune("-/", r) && endsWord:
		l.say("-")
	case strings.ContainsRune("✅✔✓☑🟢", r):
		l.say(Ticked)
	case strings.ContainsRune("☐⬜", r):
		l.say(Unticked)
	case strings.ContainsRune("❌✗✘✖☒❎🔴🚫⛔", r):
		l.say(Cross)
	case strings.ContainsRune("⏳⌛🟡", r):
		l.say("pending")
	case unicode.IsLetter(r):
		l.say(Opaque)
	}
	l.skip(n)
}

// newline ends a sentence, unless that goes on in the next line: prose is
// wrapped in mid-sentence, but notes have a statement on each line.
func (l *lexer) newline(next string) {
	next = strings.TrimLeft(next, " \t")
	if next == "" || !isLower(rune(next[0])) && !isUnfinished(l.last) {
		l.say(lineEnd)
	}
}

// isUnfinished reports whether a line that ends with a word goes on in the next.
func isUnfinished(word string) bool {
	return isAny(word,
		",", "and", "or", "the", "is", "are", "not", "once", "when", "until", "if", "pr", "prs",
		"about", "after", "against", "as", "at", "before", "by", "from", "for", "in", "into", "like",
		"of", "on", "onto", "over", "per", "see", "since", "than", "to", "under", "via", "with")
}
