package claims

import "stillopen/cmd/stillopen/internal/markdown"

// An outline passes what a heading or lead-in says on to the blocks under it.
//
// An ending holds for every reference there, but "open" only for an entry: the
// reference that an item or row is about. Under "Open PRs", the entry of
// "- #1 follows #2" is #1.
type outline struct {
	scopes []scope // the blocks that the current one stands under, and last that one
	leadIn status  // what the paragraph just before the current one passed on
}

type scope struct {
	rank int
	status
	hedged bool // it stands under words such as "Plan:", so it states no fact
}

// A status is what words with no reference say, such as the heading "Open PRs".
type status struct {
	open, ended bool
	done        bool // as often about the writer's work, so it ends only an entry
	merged      bool // the ending is the fact of a merge, as in "Merged today"
}

func (o *outline) current() *scope { return &o.scopes[len(o.scopes)-1] }

func (o *outline) enter(b markdown.Block) {
	o.leadIn = status{}
	if b.Kind == markdown.Paragraph && b.Rank == o.current().rank {
		o.leadIn = o.current().status
	}
	for o.current().rank >= b.Rank {
		o.scopes = o.scopes[:len(o.scopes)-1]
	}
	above := o.current().status
	if b.Kind == markdown.Heading && o.current().rank == 1 {
		above = status{open: above.open} // the title "Three merged today" is not about each section
	}
	o.scopes = append(o.scopes, scope{b.Rank, above, o.current().hedged})
}

// imply gives a sentence's mentions, and its entry if any, what the outline says.
func (o *outline) imply(b markdown.Block, mentions []*mention, entry *mention, entryIsFact bool) {
	here := o.current()
	if entry != nil && o.leadIn != (status{}) {
		here.status = o.leadIn
	}
	o.leadIn = status{}
	if here.ended {
		for _, m := range mentions {
			m.implied = saidEnded
		}
	}
	if entry != nil && here.open {
		entry.implied = saidOpen
	} else if entry != nil && (here.ended || here.done) {
		entry.implied = saidEnded
		entry.merged = entry.merged || here.merged && entryIsFact && entry.said == neither
	}
	// "Open" and "merged" go on to the next line of a paragraph of entries, but not to an item's details.
	here.merged = here.merged && entry != nil && b.Kind == markdown.Paragraph
	here.open = here.open && entry != nil && b.Kind == markdown.Paragraph
}

// label takes in a sentence with no reference, which may speak of what follows.
// A fragment is one with no full stop, such as a heading.
func (o *outline) label(says status, fragment bool) {
	here, above := o.current(), o.scopes[len(o.scopes)-2]
	o.leadIn = status{}
	here.merged = false
	switch {
	case says == status{open: true}, says == status{done: true}:
		here.status = says
	case says.open: // "Open and merged"
		here.status = status{}
	case fragment && says.ended:
		here.status = status{ended: true, merged: says.merged}
	case fragment: // "Notes:" starts another subject, and keeps only an ending from further up
		here.status = status{ended: here.ended && above.ended, done: here.done && above.done}
	}
}
