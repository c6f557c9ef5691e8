package claims

import (
	"slices"

	"stillopen/cmd/stillopen/internal/prose"
)

// topicLife is the number of sentences after which "the PR" or "Status:" is anyone's guess.
const topicLife = 8

// A topic is the pull request last spoken of, which words with no subject of
// their own may be about.
type topic struct {
	target
	number int
	plural bool
	leads  bool // it led its clause, so a later object does not take its place
	age    int  // in sentences since it was spoken of

	crowded   bool // another was spoken of just before it, so "the PR" may be either
	rivalled  bool // another has been named since, so "it" may be either
	blurred   bool // a branch or the like has been named since
	displaced bool // a clause has had another subject since
}

func (t topic) atMost(g grip) target { return target{t.record, min(t.grip, g)} }

func (t topic) isRecent() bool { return t.age <= topicLife }

// asIt returns the topic as what "it" stands for, which is less sure if something else has been named.
func (t topic) asIt() target {
	switch {
	case t.rivalled:
		return t.atMost(loose)
	case t.blurred:
		return t.atMost(likely)
	default:
		return t.target
	}
}

// begin tells the binder what s may be about before it names anything. last is
// the sentence before it, or nil.
func (b *binder) begin(s, last *sentence, unbound *record) {
	b.label = &s.label
	b.unbound = unbound
	if s.Kind.InTable() || len(s.Repos)+len(s.scope.repos) > 0 {
		b.unbound = &record{} // what it says of no reference is too likely about something else
	}
	b.topic.age++
	b.near = b.topic.age == 1 && last != nil && s.goesOnFrom(last)
	b.own = false

	switch {
	case s.Kind.InTable(): // a row is about its reference, in whichever cell
		b.topic, b.near = topic{}, false
		isSubject := func(c clause) bool { return c.firstRef != nil && c.firstRef.grip == sure }
		if i := slices.IndexFunc(s.clauses, isSubject); i >= 0 {
			b.meet(s.clauses[i].firstRef)
		}
	case s.scope.about.record != nil && (!b.near || s.Kind == prose.Heading): // under "Summary for #1:"
		b.topic, b.near = s.scope.about, true
	case s.Kind == prose.Heading: // a new section starts afresh
		b.topic.age, b.near = topicLife+1, false
	}
}

// goesOnFrom reports whether s may be about what the last sentence was. A next
// item of a list is not, unless it says "it".
func (s *sentence) goesOnFrom(last *sentence) bool {
	switch {
	case !s.First, s.Rank > last.Rank:
		return true
	case s.Kind == prose.Paragraph && last.Kind == prose.Paragraph:
		return true
	default:
		return len(s.clauses) > 0 && s.clauses[0].words[0].is(pronoun)
	}
}

// named returns the topic that the current sentence has named, if it is a good one.
func (b *binder) named() topic {
	t := b.topic
	if !b.own || t.grip < likely {
		return topic{}
	}
	return topic{target: t.target, number: t.number, plural: t.plural, rivalled: t.rivalled}
}

// pass moves on over the word at i, which may change the topic.
func (b *binder) pass(c *clause, i int) {
	w := &c.words[i]
	switch {
	case w.ref != nil:
		b.meet(w.ref)
	case w.text == prose.ThePR:
		b.resume(b.resolve(c, i))
	case w.text == "it" && c.lastBefore(i) < 0: // the last sentence's topic becomes this one's
		b.own = b.own || b.resolve(c, i).grip >= likely
	case w.is(stranger):
		b.topic.displaced = true
	case w.is(rival):
		b.topic.blurred = true
	case w.is(verb) && b.changesSubject(c, i):
		b.topic.displaced = true
	}
}

// changesSubject reports whether the subject of the verb at i is neither the
// writer, nor a pull request, nor a part of one.
func (b *binder) changesSubject(c *clause, i int) bool {
	at := c.lastBefore(i)
	return at >= 0 && !c.words[at].is(speaker) && !c.has(part) && b.subject(c, i).record == nil
}

// meet makes a reference the topic, unless the sentence has a better one.
func (b *binder) meet(ref *listed) {
	last, number := b.topic, ref.refs[0].Number
	isOther := last.record != nil && last.number != number
	if b.own && (ref.grip < last.grip || last.leads && !ref.leads) {
		b.topic.rivalled = last.rivalled || isOther
		return
	}
	b.topic = topic{
		target:  target{ref.record, ref.grip},
		number:  number,
		plural:  len(ref.refs) > 1,
		leads:   ref.leads,
		crowded: last.isRecent() && (isOther || last.crowded),
	}
	b.near, b.own = true, true
}

// resume makes the topic of what "the PR" stands for.
func (b *binder) resume(t target) {
	if t.record != b.topic.record {
		b.topic = topic{target: t}
	}
	b.topic.age = 0
	b.topic.displaced, b.topic.blurred = false, false
	b.near, b.own = true, true
}
