package claims

import "slices"

// A sentence gives each of its cues to the reference that it is about.
//
// It is strict with a cue for open, which must be said of the reference itself,
// and generous with an ending. Either way, a doubt raises no alarm.
type sentence struct {
	topic topic
	own   bool     // the sentence has had a reference, so the topic is its own
	entry *mention // what a heading above it would be about
	label State    // what it says of the references to come, as in "Merged: #1"
	stray status   // what it says, but of no reference

	hasEnding      bool // of anything
	hedged, unreal bool // it has a word of that class, which is still in force
	announces      bool // it has stated a merge of the next reference, as in "Merged: #1"
	entryIsFact    bool // a heading may state that the entry has merged
}

// A topic is what a clause with no subject of its own is about.
type topic struct {
	*mention
	role     role
	rivalled bool // "it" may mean something that was named since
}

// A role is how a reference stands in its clause. The greater makes the better topic.
type role int

const (
	absent  role = iota
	oblique      // "the bug in #1"
	inner        // "I rebased #1"
	leading      // "#1 is"
)

// read judges a sentence, which may go on about an earlier topic. If it is
// hedged, as the steps of a plan are, it states no merge.
func read(words []token, earlier topic, hedged bool) sentence {
	s := sentence{topic: earlier, hedged: hedged || hasAny(words, hedge)}
	words = joinLists(liftAsides(words, s.hedged))
	last := len(words) - 1 // the index of the last reference
	for last >= 0 && !words[last].isReference() {
		last--
	}
	for start, inAside := 0, false; start < len(words); {
		end := start
		for end < len(words) && !words[end].is(boundary) {
			end++
		}
		c := clause{words: words, start: start, end: end, inAside: inAside, referenceLater: end < last}
		startsAfresh := isAny(words, start-1, "; but") || isAny(words, start, "i we")
		s.unreal = s.unreal && !startsAfresh || hasAny(words[start:end], unreal)
		s.readClause(&c)
		s.announces = s.announces && c.mark() != ";" && wordAt(words, start-1) != ":"
		inAside = c.mark() == "(" || inAside && c.mark() != ")"
		if s.own && isAny(words, end, "; . but so") {
			s.label = neither
		}
		start = end + 1
	}
	for _, t := range words {
		if t.isReference() && s.stray.ended {
			t.ref.suggested = saidEnded
		}
	}
	return s
}

func (s *sentence) readClause(c *clause) {
	if s.own && c.mark() == ":" && !slices.ContainsFunc(c.words[c.start:c.end], token.isReference) {
		s.label = neither // another label takes over
	}
	for i, cueEnd := c.start, 0; i < c.end; i++ {
		if i >= cueEnd {
			effect, n := match(c.words[i:], c.atStart())
			switch effect {
			case notYet, denied, past, unsure:
				c.mood.add(effect)
				continue // the pattern's other words may start a cue of their own
			case open, asked, ended, over, done:
				s.bind(c, effect, i, i+n)
			}
			cueEnd = i + n
		}
		if c.words[i].isReference() {
			s.meet(c, i)
		} else if i >= cueEnd {
			c.pass(c.words[i])
			s.topic.rivalled = s.topic.rivalled || c.words[i].is(rival)
		}
	}
}

// meet takes note of the reference at i.
func (s *sentence) meet(c *clause, i int) {
	t := topic{mention: c.words[i].ref, role: c.roleOf(i)}
	if c.inAside && (s.own || t.role == oblique) {
		t = topic{mention: t.mention, role: oblique, rivalled: true} // a later "the PR" is not this one
	}
	// An entry is "#1 for the parser" or "the parser (#1)", but not "port #1 to Windows".
	isEntry := t.role == leading || t.role == inner && i == c.end-1 && (!s.own || s.topic.role < leading)
	if isEntry || s.label == saidEnded {
		t.suggested = max(t.suggested, s.label)
	}
	if isEntry && s.entry == nil {
		s.entry = t.mention
		s.entryIsFact = (t.role == leading || t.enclosed) && !s.hedged && !s.unreal
	}
	if s.announces && t.role == leading && isAny(c.words, c.start-1, ": - | (") && !isAny(c.words, i+1, "is are has have will") {
		t.merged = true
	}
	s.announces = false
	s.topic.rivalled = true
	if !s.own || t.role >= s.topic.role {
		s.topic = t
	}
	s.own = true
	c.latest = t
	c.other = false
	c.linked = false
}

// bind finds what the cue from start to end is about.
func (s *sentence) bind(c *clause, e effect, start, end int) {
	state, object, about := c.mood.state(e), c.object(start, end), c.antecedent(s.topic)
	say := func(m *mention) {
		if e == asked {
			m.asked = true
		} else {
			m.said = max(m.said, state)
		}
	}
	s.hasEnding = s.hasEnding || state == saidEnded && e != done
	s.narrow(c, e, start, end)
	hasOtherObject := end+1 < c.end && c.words[end].is(article) && !c.words[end+1].is(pronoun) // "merged the two files"
	pointsBack := !about.rivalled && hasAny(c.words[max(c.start, end-8):end], pronoun)         // "the fix is in #1, and it is ready"
	switch {
	case state == neither, e == asked && c.words[0].word == ticked: // a ticked task asks nothing
	case e == done:
		s.bindDone(c, about)
	case object != nil:
		say(object)
		s.label = neither
		if state == saidEnded { // "Merged #1 for the parser, #2 for the docs"
			s.label = state
		}
	case state == saidEnded && hasOtherObject:
		s.stray.ended = true
	case c.latest.role != absent:
		linked := c.linked || c.words[start].is(verb)
		if state == saidEnded || c.latest.role > oblique && !c.other || c.latest.role == leading && linked {
			say(c.latest.mention)
		}
	case c.isLabel(s.topic):
		s.label = state
	case about.role != absent && (!c.other || c.words[end-1].word == "it") && (state == saidEnded || about.role > oblique || pointsBack):
		say(about.mention)
	case state == saidOpen:
		s.stray.open = true
	case e != over || !c.other: // "the connection closed" is too little
		s.stray.ended = true
	}
}

// bindDone counts "done" after a reference, in a row and as a label, but not as
// the word that a report opens with.
func (s *sentence) bindDone(c *clause, about topic) {
	switch {
	case s.own && about.role != absent:
		about.suggested = saidEnded
	case c.words[len(c.words)-1].word == "|":
		s.stray.ended = true
	case c.start == 0 && c.mark() != fullStop:
		s.stray.done = true
	}
}
