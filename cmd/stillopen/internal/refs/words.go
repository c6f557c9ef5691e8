package refs

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"stillopen/cmd/stillopen/internal/text"
	"stillopen/schema"
)

// AddWords adds references that are separated by white space, commas or semicolons.
func (l *List) AddWords(words string) error {
	for line := range listItems(words) {
		for line != "" {
			var word string
			word, line = nextWord(line)
			if err := l.addWord(word); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *List) addWord(word string) error {
	e, err := l.readWord(word)
	if err == nil {
		l.add(e)
	}
	return err
}

func separator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// listItems yields each line without the marker of a list, and without separators at its ends.
func listItems(input string) iter.Seq[string] {
	numbered := isNumbered(input)
	return func(yield func(string) bool) {
		for line := range strings.Lines(input) {
			if marker, rest := cutMarker(line); numbered || marker == "-" || marker == "*" {
				line = rest
			}
			if !yield(strings.TrimFunc(line, separator)) {
				return
			}
		}
	}
}

// isNumbered reports whether the lines that are not blank start with "1.", "2." and so on.
// Only then is "2." a marker: elsewhere it could be a pull request at the end of a sentence.
func isNumbered(input string) bool {
	count := 0
	for line := range strings.Lines(input) {
		if marker, rest := cutMarker(line); rest != "" {
			count++
			if marker != strconv.Itoa(count)+"." {
				return false
			}
		}
	}
	return true
}

// cutMarker cuts a line at its first space. A line of one word has no marker, and a blank one no rest either.
func cutMarker(line string) (marker, rest string) {
	line = strings.TrimSpace(line)
	end := max(0, strings.IndexFunc(line, unicode.IsSpace))
	return line[:end], line[end:]
}

// nextWord cuts off the first word of s. A link's text is part of its word.
func nextWord(s string) (word, rest string) {
	s = strings.TrimLeftFunc(s, separator)
	start := len(s) - len(strings.TrimLeft(s, `"'`))
	start += linkText(s[start:])
	end := strings.IndexFunc(s[start:], separator)
	if end < 0 {
		return s, ""
	}
	return s[:start+end], s[start+end:]
}

// linkText returns the length of the "[text]" that opens a Markdown link at the
// start of s, or 0.
func linkText(s string) int {
	if !strings.HasPrefix(s, "[") {
		return 0
	}
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++ // skips the escaped character
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 && strings.HasPrefix(s[i+1:], "(") {
			return i + 1
		} else if depth == 0 {
			break
		}
	}
	return 0
}

// readWord reads one reference, from inside whatever is wrapped around it.
func (l *List) readWord(word string) (entry, error) {
	if len(word) > maxWord {
		return entry{}, fmt.Errorf("%s is a word of over 64 KiB; give 123, #123, OWNER/NAME#123 or a pull request's URL", text.Quote(word))
	}
	core := unwrapWord(word)
	if n, ok := schema.ParseNumber(core); ok {
		return entry{Ref: schema.Ref{Number: n}}, nil
	}
	if ref, ok := ParseShort(core); ok {
		return entry{Ref: ref}, nil
	}
	if ref, ok := ParseURL(core, l.host); ok {
		return entry{Ref: ref, home: true}, nil
	}

	problem := "is not a pull request; give 123, #123, OWNER/NAME#123 or its URL. " +
		"For a list in a file use `- < FILE`, for a branch `--branch NAME`, and for prose `stillopen scan`"
	switch path := repoPath(core, l.host); {
	case strings.HasPrefix(core, "refs/pull/"):
		problem = "is a git ref, not a pull request; give the number in it"
	case len(path) > 2 && path[2] == "issues":
		problem = "is the URL of an issue; give a pull request's, which has /pull/ in it"
	case strings.Contains(core, "://"):
		problem = "is not of the form https://" + l.host + "/OWNER/NAME/pull/NUMBER (--host sets the host)"
	case strings.Contains(core, "\x00"):
		problem = "is not text; save it as UTF-8, or as UTF-16 with a BOM"
	}
	return entry{}, fmt.Errorf("%s %s", text.Quote(word), problem)
}

// unwrapWord takes off quotes, <…>, a link's text and a full stop. A bare
// number keeps its full stop, since "7." may number a list.
func unwrapWord(word string) string {
	if inner, ok := strings.CutSuffix(word, "."); ok && strings.Trim(inner, "0123456789") != "" {
		word = inner
	}
	word = unquote(word)
	if n := linkText(word); n > 0 && strings.HasSuffix(word, ")") {
		word = word[n+1 : len(word)-1]
	}
	return unquote(word)
}

func unquote(word string) string {
	for _, marks := range [...][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"`", "`"}, {"<", ">"}} {
		if inner, ok := strings.CutPrefix(word, marks[0]); ok && strings.HasSuffix(inner, marks[1]) {
			word = strings.TrimSuffix(inner, marks[1])
		}
	}
	return word
}
