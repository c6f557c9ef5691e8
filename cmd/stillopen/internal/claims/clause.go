package claims

import "slices"

// A clause is the words between two boundaries, and what has been read of them.
type clause struct {
	words      []token // of the whole sentence
	start, end int

	inAside        bool // it is in parentheses
	referenceLater bool // a later clause of the sentence has a reference

	mood   mood
	latest topic // its latest reference
	other  bool  // a word other than a filler has come since that, or since the start
	linked bool  // a verb such as "is" has come since the last such word
}

// A mood is what earlier words do to the cues in the rest of their clause.
type mood struct {
	notYet bool // "once it is merged" means open
	denied bool // "not merged" means open, and "not open for review" nothing
	past   bool // "was open" and "was not merged" mean nothing
	unsure bool // after "whether", no cue means anything
}

func (m *mood) add(e effect) {
	m.notYet = m.notYet || e == notYet
	m.denied = m.denied || e == denied
	m.past = m.past || e == past
	m.unsure = m.unsure || e == unsure
}

// state returns what a cue with the effect e says in this mood.
func (m mood) state(e effect) State {
	isEnding := e == ended || e == over || e == done
	switch {
	case m.unsure:
		return neither
	case isEnding && !m.notYet && !m.denied:
		return saidEnded
	case e == ended && !m.past, !isEnding && !m.past && !m.denied:
		return saidOpen
	}
	return neither
}

// mark returns the boundary that ends the clause.
func (c *clause) mark() string { return wordAt(c.words, c.end) }

func (c *clause) atStart() bool { return c.latest.role == absent && !c.other }

// pass reads a word that is neither a reference nor part of a cue.
func (c *clause) pass(t token) {
	switch {
	case t.word == "it" || t.word == "they":
		c.other = false // "I see it has merged"
	case t.is(filler):
		c.linked = c.linked || t.is(verb)
	default:
		c.other = true
		c.linked = false
	}
}

func (c *clause) roleOf(i int) role {
	before := i - 1
	if before > 0 && (c.words[before].is(filler) || c.words[before].word == ":") {
		before--
	}
	switch {
	case c.words[i].ref.foreign:
		return oblique
	case before >= 0 && c.words[before].is(preposition) && !c.mood.notYet: // not "after #1 is merged"
		return oblique
	case c.atStart():
		return leading
	}
	return inner
}

// object returns the reference that is in the cue from start to end, or that
// the cue leads to: "draft #1", "merged as #1".
func (c *clause) object(start, end int) *mention {
	for i := start; i < min(c.end, end+4); i++ {
		t := c.words[i]
		if t.isReference() {
			return t.ref
		}
		if i >= end && (t.is(verb) || !t.is(filler) && !slices.Contains([]string{"in", "as", "at", "via"}, t.word)) {
			break
		}
	}
	return nil
}

// isLabel reports whether the clause speaks of later references: "Merged: #1".
func (c *clause) isLabel(earlier topic) bool {
	if earlier.role == absent {
		return c.referenceLater && slices.Contains([]string{":", "-", "|", "("}, c.mark())
	}
	return c.mark() == ":" && startsWithReference(c.words[c.end+1:])
}

// antecedent returns what the clause is about if it has no subject: the
// sentence's topic t, unless it follows "which" or a label of something else.
func (c *clause) antecedent(t topic) topic {
	switch mark := c.start - 1; {
	case wordAt(c.words, mark) == "which" && wordAt(c.words, mark-2) == reference:
		return topic{mention: c.words[mark-2].ref, role: inner}
	case wordAt(c.words, mark) == "which", c.mark() == ":" && c.end == len(c.words)-1:
		return topic{}
	case wordAt(c.words, mark) == ":" && mark > 0 && !c.words[mark-1].is(filler) && !c.words[mark-1].isReference():
		return topic{} // "Deployment: pending"
	}
	return t
}

func startsWithReference(words []token) bool {
	return wordAt(words, slices.IndexFunc(words[:min(len(words), longestGap)], func(t token) bool { return !t.is(filler) })) == reference
}

func wordAt(words []token, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].word
}
