package prose

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/schema"
)

// A Reference is one place at which a text names a pull request.
type Reference struct {
	schema.Ref      // Repo is zero for a bare number
	Index      int  // counts the references of the text, from 0
	Line       int  // from 1
	MayBeIssue bool // it is a bare #123, not "PR #123", OWNER/NAME#123 or a URL
	Enclosed   bool // it is alone in parentheses: "the parser (#1)"

	// Beside is what looks like a repository next to a bare number, as in "PR 1
	// in acme/api" or "acme/api#1 and #2". It may be a branch or a folder.
	Beside schema.Repo

	Aside  []Clause // the parentheses after it: "#1 (draft)"
	Object *Object  // of JSON, if it is in one

	quoted  bool // it is in a quotation, with other words
	counted bool // it is the number of something else: "issue #1"
}

// gap is what may stand between "PR" and its number.
const gap = " *_\u00a0"

// MayRefer reports whether a text has a number after "#", "PR" or the like, or
// says "the PR". If not, [Sentences] finds no reference. It allocates nothing.
func MayRefer(text string) bool {
	for i, c := range text {
		if _, ok := cutThePR(text[i:]); ok {
			return true
		}
		if i == 0 || !isDigit(c) || isDigit(rune(text[i-1])) {
			continue
		}
		before := strings.TrimRight(text[:i], gap)
		for _, word := range []string{"#", "pull/", "pulls/", "pr", "prs", "request", "requests"} {
			if strings.EqualFold(before[max(0, len(before)-len(word)):], word) {
				return true
			}
		}
	}
	return false
}

// cutThePR removes "the PR" or the like from the start of s, unless s goes on
// to say which, as "the PR (#1)" and "the PR is at https://…" do.
func cutThePR(s string) (after string, ok bool) {
	after, ok = cutAny(s, "the ", "this ", "the\n", "this\n")
	if !ok {
		return s, false
	}
	after, ok = cutAny(strings.TrimLeft(after, gap), "pr", "pull request", "pull-request")
	if !ok || span(after, isAlnum) > 0 {
		return s, false
	}
	rest := strings.TrimLeft(after, gap+"\r\n:([<`—–-")
	which, _ := cutAny(rest, "is at ", "is ", "at ")
	_, isURL := cutAny(which, "http://", "https://", "github.com/")
	_, _, isNumber := number(which[span(which, inRepoName):]) // #1 or acme/api#1
	return after, !isURL && !isNumber && span(rest, isDigit) == 0
}

// reference reads the reference or the URL that starts s, if any.
func (l *lexer) reference(s string) bool {
	if s[0] == '#' {
		return l.mayStartNumber() && l.numbers(s, false, false)
	}
	return isAlnum(rune(s[0])) && (l.url(s) || l.short(s) || l.named(s))
}

// mayStartNumber is false for the # in JIRA#1, page/#1 and &#1;, but not in #1/#2.
func (l *lexer) mayStartNumber() bool {
	c, _ := utf8.DecodeLastRuneInString(l.text[:l.at])
	return !isAlnum(c) && c != '&' && c != '#' && (c != '/' || l.at > 1 && !isLower(rune(l.text[l.at-2])))
}

func (l *lexer) url(s string) bool {
	if _, ok := cutAny(s, "https://", "http://", "www."); !ok {
		if rest, ok := cutAny(s, l.host); !ok || !strings.HasPrefix(rest, "/") || l.at < l.nameEnd {
			return false
		}
	}
	n := span(s, func(c rune) bool { return ' ' < c && c < 0x7f && !strings.ContainsRune("<>()[]\"'`*|,", c) })
	url := strings.TrimRight(s[:n], ".;:!?_~")
	l.linkTo(url, "")
	l.at += len(url)
	return true
}

// linkTo emits a link. Its target decides what it refers to.
func (l *lexer) linkTo(target, text string) {
	ref, isHere := refs.ParseURL(target, l.host)
	hasPart := func(part string) bool { return strings.Contains(target, part) }
	switch {
	case isHere:
		l.mention(ref, false)
	case slices.ContainsFunc([]string{"/pull/", "/pull-requests/", "/pullrequest/", "/merge_requests/"}, hasPart):
		l.say(Foreign)
	case hasPart("/issues/"), strings.Contains(text, "#"):
		l.say(Issue)
	default:
		l.noteRepoAt(target)
		l.say(Opaque)
	}
}

// short reads OWNER/NAME#123. Of OWNER/NAME alone it only takes note.
func (l *lexer) short(s string) bool {
	if l.at < l.nameEnd {
		return false
	}
	n := span(s, inRepoName)
	l.nameEnd = l.at + n
	if !strings.HasPrefix(s[n:], "#") {
		l.noteRepo(strings.TrimRight(s[:n], "._"))
		return false
	}
	_, rest, _ := number(s[n:])
	ref, ok := refs.ParseShort(s[:len(s)-len(rest)])
	if ok {
		l.mention(ref, false)
		l.at = len(l.text) - len(l.rangeEnd(ref, rest, false))
	}
	return ok
}

// named reads "PR 123", "pull request #123" or "PRs 123 and 124".
func (l *lexer) named(s string) bool {
	rest, ok := cutAny(s, "pr", "pull request", "pull-request")
	if !ok {
		return false
	}
	rest, plural := cutAny(rest, "s")
	digits := strings.TrimLeft(rest, gap)
	return (digits != rest || strings.HasPrefix(rest, "#")) && l.numbers(digits, true, plural)
}

// numbers reads a number or a range, and after a plural the rest of its list.
func (l *lexer) numbers(s string, named, plural bool) bool {
	n, rest, ok := number(s)
	if !ok {
		return false
	}
	var before schema.Repo
	if named { // "review/merge #1" is too common for a bare number
		before = l.repoBefore()
	}
	for hashed := s[0] == '#'; ok; {
		ref := schema.Ref{Number: n}
		after := repoAfter(rest)
		l.mention(ref, !named).Beside = cmp.Or(before, after)
		if !after.IsZero() {
			rest = strings.TrimPrefix(rest, " in "+after.String()) // it is part of the reference
		}
		rest = l.rangeEnd(ref, rest, !named)
		l.at = len(l.text) - len(rest)

		next, more := cutAny(rest, ", and ", " and ", " or ", " & ", ", ", ",", "/", " to ", " through ")
		if !plural || !more || hashed != strings.HasPrefix(next, "#") {
			break
		}
		plural = !strings.Contains(rest[:len(rest)-len(next)], "and") // "and" brings the last number
		n, rest, ok = number(next)
	}
	return true
}

// rangeEnd reads the end of a range that starts at first, and returns the rest of s.
func (l *lexer) rangeEnd(first schema.Ref, s string, mayBeIssue bool) string {
	if end, ok := cutAny(s, "-", "–", "...", "..", "…"); ok {
		if n, rest, ok := number(end); ok && n > first.Number {
			l.mention(schema.Ref{Repo: first.Repo, Number: n}, mayBeIssue)
			return rest
		}
	}
	return s
}

// number reads 123 or #123, unless that is the start of something else: a
// colour, a version, a date or an amount.
func number(s string) (n int, rest string, ok bool) {
	digits, hashed := strings.CutPrefix(s, "#")
	rest = digits[span(digits, isDigit):]
	digits = digits[:len(digits)-len(rest)]
	if digits == "" || span(rest, isAlnum) > 0 || len(rest) > 1 && rest[0] == '.' && isDigit(rune(rest[1])) {
		return 0, s, false
	}
	if _, amount := cutAny(rest, "%", "-0", " minute", " hour", " day", " week", " times"); amount && !hashed {
		return 0, s, false
	}
	n, ok = schema.ParseNumber(digits)
	return n, rest, ok
}

// mention emits a reference, and returns it.
func (l *lexer) mention(ref schema.Ref, mayBeIssue bool) *Reference {
	r := &Reference{Ref: ref, Line: l.line, MayBeIssue: mayBeIssue, Object: l.object, quoted: l.isMasked()}
	l.put(Word{Text: Ref, Refs: []*Reference{r}})
	return r
}
