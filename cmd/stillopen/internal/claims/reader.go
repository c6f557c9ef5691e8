package claims

import (
	"slices"

	"stillopen/cmd/stillopen/internal/markdown"
)

const (
	longestSentence = 4096 // in tokens; a longer one is cut
	topicLife       = 8    // sentences after which "the PR" or "Status:" is anyone's guess
)

// A reader carries what one sentence needs to know of those before it.
type reader struct {
	reading     *Reading // for what it finds of the whole text
	unquote     bool     // read quoted words like any others
	host        string
	definitions map[string]string // of links
	mentions    []*mention        // all so far

	outline outline
	columns [][]token // the header of the current table
	words   []token   // of the current sentence

	topic topic // of the last sentence with a reference, since a next one may speak of it
	rank  int   // of that sentence's block
	age   int   // how many sentences ago that was
}

func readText(text, host string, reading *Reading, unquote bool) []*mention {
	r := reader{reading: reading, unquote: unquote, host: host, definitions: markdown.Definitions(text), outline: outline{scopes: []scope{{}}}}
	for b := range markdown.Blocks(text) {
		r.readBlock(b)
	}
	return r.mentions
}

func (r *reader) readBlock(b markdown.Block) {
	r.outline.enter(b)
	if b.Kind != markdown.Row {
		r.columns = nil
	}
	if b.Kind == markdown.Heading && b.Rank <= r.rank || b.Kind == markdown.Header {
		r.topic = topic{}
	}
	first := true
	flush := func() {
		if len(r.words) > 0 && len(r.mentions) <= MaxMentions { // beyond that, Read refuses the text
			r.readSentence(b, r.words, first)
			first = false
		}
		r.words = r.words[:0]
	}
	l := lexer{reading: r.reading, unquote: r.unquote, host: r.host, inline: markdown.Inline{Definitions: r.definitions}, text: b.Text, line: b.Line, emit: func(t token) {
		if t.word != lineEnd {
			r.words = append(r.words, t)
		}
		if t.word == lineEnd || t.word == fullStop && !b.InTable() || len(r.words) == longestSentence {
			flush()
		}
	}}
	l.run()
	flush()
}

func (r *reader) readSentence(b markdown.Block, words []token, first bool) {
	switch b.Kind {
	case markdown.Header:
		r.columns = headers(words)
	case markdown.Row:
		words = withHeaders(words, r.columns)
	}
	var mentions []*mention
	for _, t := range words {
		if t.isReference() {
			mentions = append(mentions, t.ref)
		}
	}
	fragment := wordAt(words, len(words)-1) != fullStop
	listed := first && (b.Kind == markdown.Item || b.InTable()) || startsWithReference(words) && (fragment || len(words) == 2)

	r.age++
	here := r.outline.current()
	startsPlan := fragment && hasAny(words, hedge|unreal) && (mentions == nil || words[len(words)-1].word == ":")
	s := read(words, r.earlierTopic(b, words, first), here.hedged)
	here.hedged = here.hedged || startsPlan
	r.reading.HasEnding = r.reading.HasEnding || s.hasEnding
	switch {
	case s.own:
		if !listed {
			s.entry = nil
		}
		r.outline.imply(b, mentions, s.entry, s.entryIsFact)
		r.mentions = append(r.mentions, slices.DeleteFunc(mentions, func(m *mention) bool { return m.foreign })...)
		r.topic = s.topic
		r.rank = b.Rank
		r.age = 0
	case !b.InTable():
		r.outline.label(s.stray, fragment)
	}
}

// earlierTopic returns the last topic, if a sentence may still be about it: one
// that starts with "The PR" or "Status:", or the very next one, as "It is open".
func (r *reader) earlierTopic(b markdown.Block, words []token, first bool) topic {
	if b.Kind == markdown.Heading || b.InTable() || words[len(words)-1].word == ":" {
		return topic{}
	}
	named := isAny(words, 0, "pr pull status state") || isAny(words, 1, "pr pull status state")
	beside := !first || b.Rank > r.rank || words[0].is(pronoun)
	if named && r.age <= topicLife || beside && r.age == 1 && (words[0].is(pronoun) || !slices.ContainsFunc(words, token.isReference)) {
		return r.topic
	}
	return topic{}
}
