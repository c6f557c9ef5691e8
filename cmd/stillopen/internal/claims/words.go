package claims

import (
	"strings"

	"stillopen/cmd/stillopen/internal/prose"
)

// namedRef is the word for a reference that is surely a pull request's.
const namedRef = "pr#"

// expand returns the words that one choice in a wording stands for.
func expand(choice string) []string {
	var words string
	switch choice {
	case "#":
		words = "# pr#"
	case "@":
		words = "# pr# it them both the-pr"
	case "<act>":
		words = "merge land review approve rebase"
	case "<run>":
		words = "run runs check checks job jobs build builds tests pipeline workflows status cd"
	case "<green>":
		words = "green passing passed passes pass succeeded successful ☑"
	case "<red>":
		words = "red failing failed fails fail broken"
	case "<review>":
		words = "review reviews reviewer reviewers approval approvals merge merging rebase"
	case "<opened>":
		words = "opened reopened created raised submitted"
	case "<work>":
		words = "fix fixes commit commits change changes update updates edits work branch everything " +
			"rebase resolution rename tweak tweaks cleanup refactor"
	case "<rollout>":
		words = "release released deploy deployed deployment rollout qa staging production"
	case "<trunk>":
		words = "main master trunk develop"
	case "<day>":
		words = "monday tuesday wednesday thursday friday saturday sunday"
	case "<month>":
		words = "january february march april may june july august september october november december " +
			"jan feb mar apr jun jul aug sep sept oct nov dec"
	default:
		words = choice
	}
	return strings.Fields(words)
}

// A class is a set of the parts that a word can play.
type class uint16

const (
	filler      class = 1 << iota // may stand between the words of a cue, and between a cue and its subject
	adverb                        // may also follow a cue
	verb                          // gives its clause a tense of its own
	irregular                     // a verb in the past that does not end in "ed"
	present                       // shows that its clause is about now, whatever date is near
	speaker                       // "I" or "we"
	pronoun                       // stands for the pull request last spoken of
	plural                        // stands for several
	preposition                   // the reference after it is not the subject: "the bug in #1 is open"
	conjunction                   // the reference after it may be a subject, but is no topic: "once #1 merges"
	carrier                       // before "in #1" or "to #1", makes that the topic: "the fix is in #1"
	listable                      // in a label, stands for the references to come: "PRs merged:"
	part                          // belongs to a pull request, so to speak of it is no change of subject
	heading                       // a label of such words is about the pull request: "Status: open"
	rival                         // "it" may now mean this: "I fetched main and merged it"
	stranger                      // "it" may as well mean this: "I wrote a plan, and Sam approved it"
)

// classes lists the words of each class.
func classes() map[class]string {
	return map[class]string{
		filler: "a an the my our your its their any been be being get gets got do please longer " +
			"not no never squash auto force re ☒ ☐",
		filler | adverb: "also just already again too yet anymore then all both finally really actually successfully " +
			"fully recently officially automatically manually indeed here right soon ? ☑",
		filler | adverb | present: "now still currently",
		filler | verb:             "was were has have had does did will would should can could must",
		filler | verb | present:   "is are remains remain stays stay",
		present:                   "needs waiting awaiting",
		irregular:                 "ran took made wrote found left sent",

		speaker:                     "i we",
		pronoun:                     "it this",
		pronoun | plural | listable: "they them these both",
		listable:                    "pr prs N that following ones work changes fixes",

		preposition: "about against as at by for from in into like of on onto over per than to under via with without " +
			"behind except but see unlike cf revert",
		conjunction: "after before once when until unless if whether that",

		carrier: "is are lives pushed landed shipped fixed resolved fix fixes commit commits change changes work update summary status verdict " +
			"branch ci checks green red failing passing passed pass passes conflicts review comments feedback threads anything on enabled main",
		part: "ci checks build review reviews conflicts pipeline diff there everything",
		heading: "status state current pr note notes result outcome verdict summary update progress action next step " +
			"where it stands correction done good news heads up tl dr merge mergeability readiness",
		rival:    "main master trunk develop origin upstream base parent dependency branch patch commits fixes changes feedback",
		stranger: "design plan proposal rfc spec ticket release image tag deploy deployment staging access " + prose.Issue + " " + prose.Foreign,
	}
}
