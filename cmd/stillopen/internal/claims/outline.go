package claims

import "stillopen/cmd/stillopen/internal/prose"

// A scope is what a heading, a lead-in or an item passes on to the words under it.
type scope struct {
	rank      int
	label     Set    // what it claims of each entry: "Ready to merge:"
	about     topic  // the pull request that it names, if any: "Summary for #12:"
	mood      mood   // "Next steps:"
	elsewhere rowSet // "Local results:"
	repos     prose.Repos
}

// An outline has the scopes that the current block stands under, and last that block's.
type outline struct {
	scopes      []scope
	afterLeadIn bool // the last sentence was a lead-in, in a paragraph
}

func newOutline() outline { return outline{scopes: []scope{{}}} }

func (o *outline) here() *scope  { return &o.scopes[len(o.scopes)-1] }
func (o *outline) above() *scope { return &o.scopes[len(o.scopes)-2] }

// enter moves to the block of s, and returns the scope in which s is read.
func (o *outline) enter(s *prose.Sentence) scope {
	isIntroduced := o.afterLeadIn && s.Kind == prose.Paragraph && s.Rank == o.here().rank
	if s.First && !isIntroduced {
		for o.here().rank >= s.Rank {
			o.scopes = o.scopes[:len(o.scopes)-1]
		}
		o.scopes = append(o.scopes, *o.here())
		o.here().rank = s.Rank
	}
	if s.LeadsIn { // it takes the place of an earlier one in its paragraph
		o.here().mood = o.above().mood
	}
	return *o.here()
}

// leave takes in what s passes on. named is the pull request that s is about, if any.
func (o *outline) leave(s *sentence, named topic) {
	here := o.here()
	o.afterLeadIn = s.LeadsIn && s.Kind == prose.Paragraph
	here.label = o.labelAfter(s)
	if !s.LeadsIn && s.Kind != prose.Item {
		return
	}
	here.mood |= s.marks & inherited
	here.elsewhere |= s.elsewhere
	here.repos = here.repos.With(s.Repos...)
	if len(s.Refs) > 0 {
		here.about = named
	}
}

// labelAfter returns the label that is in force after s.
func (o *outline) labelAfter(s *sentence) Set {
	label, own := o.here().label, s.label.said
	switch {
	case s.Kind == prose.Header, s.hadEntry && s.Kind == prose.Paragraph: // the next line may be an entry
		return label
	case len(s.Refs) > 0: // an entry's details are no entries
		return label & SetOf(ended)
	case !s.LeadsIn: // it may be "None so far."
		return label & (SetOf(Open) | internal)
	case own.Has(Open) && own&internal != 0: // "Open and merged"
		return 0
	case own != 0:
		return s.label.claims()
	default: // "Notes:" starts another subject, and keeps only an ending from further up
		return label & o.above().label & SetOf(ended)
	}
}
