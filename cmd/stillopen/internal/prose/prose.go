// Package prose cuts Markdown or plain English into sentences, clauses and
// words, and finds the references to pull requests among them. It leaves out
// code, block quotes, comments and struck-out text. What the words mean is for
// package claims to say.
package prose

import (
	"iter"
	"slices"
)

const longestSentence = 4096 // in words; a longer one is cut

// A Sentence is a sentence, a line of notes, a heading or a row of a table.
type Sentence struct {
	Kind  Kind // of its block
	First bool // in its block

	// Rank places its block in the outline. A block stands under the nearest
	// earlier one of a lower rank: an item under its lead-in, and that under a heading.
	Rank int

	Fragment  bool // it has no full stop
	LeadsIn   bool // it introduces what follows, as a heading or "Open PRs:" does
	BeforeRef bool // the next sentence is a reference and nothing more

	Clauses []Clause
	Refs    []*Reference // in order, with those in asides and quotations
	Repos   Repos
}

// Options say how to read a text.
type Options struct {
	Host    string // on which a URL must be to count as a reference
	Unquote bool   // read the words of a quotation like any others, and not as [Opaque]
}

// Sentences yields the sentences of a text, in time and memory that are linear
// in its length.
func Sentences(text string, options Options) iter.Seq[*Sentence] {
	return func(yield func(*Sentence) bool) {
		// Each sentence is held back, since the next one shows whether it leads in.
		var held *Sentence
		for s := range split(text, options) {
			if held != nil {
				held.LeadsIn = held.LeadsIn || held.isTitleOf(s)
				held.BeforeRef = s.isOnlyRef()
				if !yield(held) {
					return
				}
			}
			held = s
		}
		if held != nil {
			yield(held)
		}
	}
}

func (s *Sentence) isOnlyRef() bool {
	return len(s.Clauses) == 1 && len(s.Clauses[0].Words) == 1 && s.Clauses[0].Words[0].Text == Ref
}

// isTitleOf reports whether s is a line such as "**Shipped**", above a list or
// above a line with a reference.
func (s *Sentence) isTitleOf(next *Sentence) bool {
	isField := slices.ContainsFunc(s.Clauses, func(c Clause) bool { return c.After == ":" })
	if !s.Fragment || len(s.Refs) > 0 || isField || s.Kind.InTable() {
		return false
	}
	return next.Rank > s.Rank || s.Kind == Paragraph && next.Kind == Paragraph && len(next.Refs) > 0
}

// split yields the sentences of a text as they end.
func split(text string, options Options) iter.Seq[*Sentence] {
	return func(yield func(*Sentence) bool) {
		sp := splitter{yield: yield}
		links := definitions(text)
		for b := range blocks(text) {
			sp.lexer = lexer{
				host: options.Host, unquote: options.Unquote, inline: inline{definitions: links},
				text: b.text, line: b.line, emit: sp.add,
			}
			sp.read(b)
			if sp.stopped {
				return
			}
		}
	}
}

// A splitter gathers a lexer's words into sentences.
type splitter struct {
	lexer   lexer
	yield   func(*Sentence) bool
	stopped bool // yield wants no more

	block   block
	first   bool     // the block has had no sentence
	columns [][]Word // the header of the current table
	words   []Word   // of the current sentence
	refs    int      // how many references the text has had
}

func (sp *splitter) read(b block) {
	sp.block = b
	sp.first = true
	if b.kind != Row {
		sp.columns = nil
	}
	sp.lexer.run()
	sp.flush()
}

func (sp *splitter) add(w Word) {
	if w.Text != lineEnd {
		sp.words = append(sp.words, w)
	}
	endsSentence := w.Text == fullStop && !sp.block.kind.InTable() // a row is one sentence
	if endsSentence || w.Text == lineEnd || len(sp.words) == longestSentence {
		sp.flush()
	}
}

// flush yields the sentence that has been gathered, if any.
func (sp *splitter) flush() {
	words := sp.words
	sp.words = words[:0]
	if len(words) == 0 || sp.stopped {
		return
	}
	end := words[len(words)-1].Text
	s := &Sentence{
		Kind: sp.block.kind, First: sp.first, Rank: sp.block.rank,
		Fragment: end != fullStop,
		LeadsIn:  end == ":" || sp.block.kind == Heading,
		Repos:    sp.lexer.repos,
	}
	sp.first = false
	sp.lexer.repos = nil

	for _, w := range words {
		s.Refs = append(s.Refs, w.Refs...)
	}
	switch s.Kind {
	case Header:
		sp.columns = headers(words)
	case Row:
		words = withHeaders(words, sp.columns)
	}
	s.Clauses = clauses(liftAsides(words))
	s.Refs = slices.DeleteFunc(s.Refs, func(r *Reference) bool { return r.counted })
	for _, r := range s.Refs {
		r.Index = sp.refs
		sp.refs++
	}
	sp.stopped = !sp.yield(s)
}
