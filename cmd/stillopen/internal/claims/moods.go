package claims

import "stillopen/cmd/stillopen/internal/prose"

// A mood is a set of reasons why some words may not state a present fact.
type mood uint16

const (
	negated   mood = 1 << iota // "is not green", or a cross in a cell
	past                       // "was green"
	modal                      // "should pass"
	wish                       // "get it merged"
	condition                  // "once it is green", or an unticked box
	plan                       // "Goal: green"
	doubt                      // "I think that it is green"
	hearsay                    // "Sam says that it is green"
	dated                      // "yesterday"
	lately                     // "this week", which dates an event but not a state
	question                   // "is it green?"
	caveat                     // "it is green, I think" or "it is green, except for lint"
	finished                   // "Done: review #1"
	retracted                  // "scratch that"
)

// How far each mood reaches. Every one reaches from its word to the end of its clause.
const (
	wholeClause = dated | lately | doubt                     // also back to the clause's start
	wholePart   = question | caveat | finished               // also over all between two semicolons or bars
	tense       = past | modal | wish                        // also on to a next clause with no verb of its own
	lasting     = plan | doubt | hearsay | dated | lately    // also on to the end of the sentence
	inherited   = plan | hearsay | dated | lately | finished // also on to what a heading or lead-in introduces
)

// moods lists the wordings of each mood. A quotation needs none, since its words are opaque.
func moods() map[mood][]string {
	return map[mood][]string{
		negated: {"not|no|never|neither|nor|none|nobody|nothing|without|☒"},
		past:    {"was|were|had|looked", "used to"},
		modal:   {"will|would|should|shall|can|could|must"},
		wish: {
			"be|being|get|gets|getting|want|wants|wanted|need|needs|try|trying|tried",
			"would|should|could|will have|like",
		},
		condition: {
			"if|unless|once|until|till|when|whenever|whether|provided|before|☐",
			"after … is|are|has|have|passes|merges|lands", "after you",
			"as soon|long as", "the moment", "in case", "so that",
			"only with", "make|makes|making|keep|keeps|keeping sure|@|ci",
			"ensure|ensures|verify|verifies|verifying",
			"check|checking|confirm|confirming that|@|ci", "checks|require|requires that",
		},
		plan: {
			"plan|planned|goal|goals|target|next|todo|steps|tomorrow|remaining|expected|needs|needed :",
			"criteria|acceptance|definition|requirement|requirements|prerequisite|prerequisites|precondition :",
			"will|must|should|requires :",
			"^ to do|merge :", "^ if|once|when|until|before :", "^ after merge|merging|review :",
			"if|once|when|until|unless|for|on|be $ :",
			"^ step N :", "workflow|flow|lifecycle $ :", "workflow|flow|lifecycle is $ :",
		},
		doubt: {
			"think|thought|believe|believed|guess|suspect|hope|expect|wonder|doubt|suppose|imagine|pretend",
			"assume|assumes|assumed|assuming|seem|seems|seemed|appear|appears|looks|sounds|may|might",
			"maybe|perhaps|probably|possibly|likely|hopefully|apparently|presumably|supposedly",
			"unsure|unclear|unverified|unconfirmed|whether|example|wrongly|mistakenly|incorrectly",
			"almost|nearly|partly|partially|mostly|otherwise",
			"not sure|know|tell|say|confirm|verify",
		},
		hearsay: {
			"say|says|said|saying|claim|claims|claimed|told|tells|hear|heard|according|reportedly",
			"wrote|reports|reported|noted|mentioned|announced|listed|described|called that|@|ci|checks",
			"shows|prints|reads|output|example|message|states :",
			"assert|asserts|expects|comments|posts|logs|prints that|@|ci",
			"test|tests|case|cases|scenario|fixture where", "case|cases for pr|prs", "^ in * fixture|scenario|mock",
		},
		dated: {
			"yesterday|previously|earlier|originally|initially|ago",
			"last night|week|month|sprint|quarter|year|time|<day>",
			"previous|old|older commit|revision|version|run|push|head|session",
			"at first|time",
			"on <day>|DATE", "on|in <month>", "on N <month>",
			"^ <day> $", "^ <day> i|we|N|DATE|<month>|morning|afternoon",
		},
		lately: {
			"this|past week|month|sprint|quarter", "last|past N days|weeks", "week of",
			"^ DATE", "^ <month> N", "^ N <month>",
		},
		question: {"?"},
		caveat: {
			"^ think|believe|guess|hope|assume|apparently|probably|supposedly|reportedly|hopefully $",
			"^ according|except|excluding|ignoring|save",
			"^ apart|aside from", "^ other than", "^ as far as",
			"^ stale|outdated $", "by <day>|tomorrow|eod",
		},
		finished:  {"^ ☑", "^ done|complete|completed|finished $", "^ merged|shipped|landed :"},
		retracted: {"^ correction", "scratch that", "^ that|i was wrong|incorrect|mistaken|before", "i misread|misspoke"},
	}
}

// markMoods gives each word of a sentence the mood that is in force at it.
// above is that of the heading or lead-in.
func markMoods(clauses []clause, above mood) {
	var earlier mood
	for i := range clauses {
		c := &clauses[i]
		earlier = c.takes(earlier)
		m := above | earlier | c.marks&wholeClause
		if c.words[0].text == prose.Ticked {
			m &^= plan // it was planned, and is done
		}
		for j := range c.words {
			c.words[j].mood = m
			m |= c.words[j].marks
		}
		earlier |= c.marks
	}

	start := 0
	for end := 1; end <= len(clauses); end++ {
		if end == len(clauses) || clauses[end].startsPart() {
			markPart(clauses[start:end])
			start = end
		}
	}
}

// markPart gives the clauses between two semicolons or bars the moods that they share.
func markPart(clauses []clause) {
	var shared mood
	for i := range clauses {
		shared |= clauses[i].marks & wholePart
	}
	for i := range clauses {
		clauses[i].mood = shared
	}
}

// takes returns as much of the earlier clauses' mood as goes on into c.
func (c *clause) takes(earlier mood) mood {
	switch {
	case c.before == "|":
		return 0
	case c.startsAfresh():
		return earlier & lasting
	case c.has(verb):
		return earlier & (lasting | condition)
	default:
		return earlier & (lasting | condition | tense)
	}
}
