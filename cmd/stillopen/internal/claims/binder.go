package claims

import "stillopen/cmd/stillopen/internal/prose"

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
	near    bool    // the topic is this sentence's, the last one's or the heading's
	own     bool    // the topic is this sentence's
	label   *record // of the references that the sentence announces
	unbound *record // of the unnamed pull request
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
	if t.record == b.topic.record && t.grip >= likely { // to speak of the topic keeps it alive
		b.topic.age = 0
	}
	return t
}

// resolve returns what the reference, "the PR" or the pronoun at i stands for.
func (b *binder) resolve(c *clause, i int) target {
	w := &c.words[i]
	switch {
	case w.ref != nil:
		return target{w.ref.record, sure}
	case w.text == prose.ThePR:
		return b.thePR()
	case b.opening && b.topic.record == nil && !w.is(plural): // a message that starts "Sam approved it"
		return b.unnamed()
	case !b.near, b.topic.displaced, w.is(plural) && !b.topic.plural:
		return b.topic.atMost(loose)
	default:
		return b.topic.asIt()
	}
}

// thePR returns the topic if "the PR" can mean no other, and else the unnamed pull request.
func (b *binder) thePR() target {
	t := b.topic
	isOnlyOne := !t.rivalled && (b.own || !t.crowded)
	if isOnlyOne && t.grip >= likely && t.isRecent() {
		return t.target
	}
	return target{b.unbound, sure}
}

// subject returns what the subject of the words from i on stands for.
func (b *binder) subject(c *clause, i int) target {
	at := c.lastBefore(i)
	if at < 0 && c.textAt(0) == "both" { // it is a filler only in "they are both open"
		at = 0
	}
	if at < 0 {
		return b.leftOut(c)
	}
	w := &c.words[at]
	switch {
	case w.ref != nil && !c.isGoverned(at): // "#1 is open"
		return target{w.ref.record, sure}
	case c.announces && w.is(listable|speaker): // "PRs merged:", "I opened:"
		return target{b.label, sure}
	case c.beforeRef && w.text == prose.ThePR: // "the PR is up: #1"
		return target{b.label, sure}
	case w.ref == nil && c.isOwnerOfPart(at): // "a part of it is open"
		return target{}
	case w.text == prose.ThePR, w.is(pronoun): // "it is open"
		return b.resolve(c, at)
	case c.announces && c.beforeRef && c.has(verb) && !c.has(stranger|rival): // "the parser is ready for review: #1"
		return target{b.label, sure}
	case w.text == "pr" && at == 0: // "PR merged"
		return b.leftOut(c)
	case c.startsWithQualifiedRef(at, i): // "#1 for the parser is open"
		return target{c.firstRef.record, sure}
	default: // "the file is open"
		return target{}
	}
}

// leftOut returns what a clause is about whose subject is left out.
func (b *binder) leftOut(c *clause) target {
	t := b.topic
	switch {
	case c.before == "which": // "#1, which is open"
		return c.antecedent
	case c.announces: // "Merged: #1"
		return target{b.label, sure}
	case c.firstRef != nil: // "waiting for review on #1"
		return target{c.firstRef.record, likely}
	case c.field == ownField && !t.rivalled && t.isRecent(): // "Status: open"
		return t.target
	case c.field == otherField, c.before == ":" && !b.own: // "Deployment: pending"
		return target{}
	case !b.near, t.displaced: // "the design was read and approved"
		return target{}
	case b.own && c.has(verb): // "#1 replaces #2 and is open"
		return t.target
	default: // "#1: green, approved"
		return t.asIt()
	}
}

// nearest returns what a cue is about that needs no subject, such as "CI is green".
func (b *binder) nearest(c *clause) target {
	t := b.topic
	hasOwnSubject := c.has(part | speaker | verb)
	isInReach := b.near || c.field == ownField && t.isRecent()
	switch {
	case c.firstRef != nil: // "CI is green on #1"
		return target{c.firstRef.record, likely}
	case c.announces && !c.has(verb|speaker): // "CI green: #1"
		return target{b.label, sure}
	case c.field == otherField: // "Ruff: all checks pass"
		return t.atMost(loose)
	case t.displaced && c.before != "" && !hasOwnSubject: // "the other one is green and ready to merge"
		return t.atMost(loose)
	case isInReach && t.grip >= likely && !t.rivalled: // "I opened #1. CI is green"
		return t.target
	default:
		return b.unnamed()
	}
}

// unnamed returns the pull request that the text does not name.
func (b *binder) unnamed() target { return target{b.unbound, likely} }
