package claims

import (
	"stillopen/cmd/stillopen/internal/prose"
)

// A grip is how surely some words are about a pull request.
type grip int

const (
	none   grip = iota // they are about something else
	loose              // they may be: enough to withdraw a claim, but not to make one
	likely             // "the fix is in #1. It is green"
	sure               // "#1 is green"
)

// A target is what the binder finds for a cue.
type target struct {
	*record
	grip grip
}

// A binder finds the pull request that a cue is about. It tries, in this order,
// the cue's own clause, the references that the clause labels, the topic of
// its sentence, the last sentence or its heading, and last the unnamed one.
type binder struct {
	topic   topic
	near    bool // the topic is this sentence's, the last one's or the heading's
	own     bool // the topic is this sentence's
	label   *record
	unbound *record // nil where nothing can be Unbound
	opening bool    // this is the first clause of the text
}

// binderFor returns a binder for words that are about one reference alone.
func binderFor(r *record, number int) binder {
	t := topic{target: target{r, sure}, number: number, leads: true}
	return binder{topic: t, near: true, own: true, label: &record{}, unbound: &record{}}
}

// bind returns what a cue is about, which fits c at m.
func (b *binder) bind(c *clause, q *cue, m match) target {
	var t target
	switch {
	case m.object >= 0:
		t = b.resolve(c, m.object)
	case q.isLabel:
		t = target{b.label, sure}
	case q.hasSubject:
		t = b.subject(c, m.start)
	default:
		t = b.nearest(c)
	}
	if t.record == b.topic.record && t.grip >= likely {
		b.topic.age = 0
	}
	return t
}

// resolve returns what the reference, "the PR" or the pronoun at i stands for.
func (b *binder) resolve(c *clause, i int) target {
	w, t := &c.words[i], b.topic
	switch {
	case w.ref != nil:
		return target{w.ref.record, sure}
	case w.text == prose.ThePR && t.grip >= likely && !t.rivalled && (b.own || !t.crowded && t.age <= topicLife):
		return t.target
	case w.text == prose.ThePR:
		return target{b.unbound, sure}
	case b.opening && t.record == nil && !w.is(plural):
		return b.unnamed()
	case !b.near || t.rivalled || t.displaced || w.is(plural) && !t.plural:
		return t.atMost(loose)
	case t.blurred:
		return t.atMost(likely)
	default:
		return t.target
	}
}

// subject returns what the subject of the words from i on stands for.
func (b *binder) subject(c *clause, i int) target {
	at := c.lastBefore(i)
	if at < 0 {
		return b.leftOut(c)
	}
	w := &c.words[at]
	switch {
	case w.ref != nil && !c.isGoverned(at):
		return target{w.ref.record, sure}
	case c.announces && (w.is(listable|speaker) || w.text == prose.ThePR && c.beforeRef):
		return target{b.label, sure}
	case w.text == prose.ThePR, w.is(pronoun):
		return b.resolve(c, at)
	case c.announces && c.beforeRef && c.has(verb) && !c.has(stranger|rival): // "the parser is ready for review: #1"
		return target{b.label, sure}
	case w.text == "pr" && at == 0:
		return b.leftOut(c)
	case c.startsWithQualifiedRef(at, i):
		return target{c.firstRef.record, sure}
	default:
		return target{}
	}
}

// leftOut returns what a clause with no subject is about.
func (b *binder) leftOut(c *clause) target {
	t := b.topic
	switch {
	case c.before == "which":
		return c.antecedent
	case c.announces:
		return target{b.label, sure}
	case c.firstRef != nil: // "waiting for review on #1"
		return target{c.firstRef.record, likely}
	case c.field == otherField, c.before == ":" && c.field != ownField && !b.own:
		return target{}
	case c.field == ownField && !t.rivalled && t.age <= topicLife:
		return t.target
	case !b.near || t.displaced:
		return target{}
	case c.has(verb) && b.own: // "#1 replaces #2 and is open"
		return t.target
	case t.rivalled:
		return t.atMost(loose)
	case t.blurred:
		return t.atMost(likely)
	default:
		return t.target
	}
}

// nearest returns what a cue is about that needs no subject, such as "CI is green".
func (b *binder) nearest(c *clause) target {
	t := b.topic
	isNear := b.near || c.field == ownField && t.age <= topicLife
	switch {
	case c.firstRef != nil:
		return target{c.firstRef.record, likely}
	case c.announces && !c.has(verb|speaker):
		return target{b.label, sure}
	case c.field == otherField:
		return t.atMost(loose)
	case t.displaced && c.before != "" && !c.has(part|speaker|verb): // "the other one is green and ready to merge"
		return t.atMost(loose)
	case isNear && t.grip >= likely && !t.rivalled:
		return t.target
	default:
		return b.unnamed()
	}
}

// unnamed returns the pull request that the text does not name, and that is only likely to be meant.
func (b *binder) unnamed() target { return target{b.unbound, likely} }
