package claims

// An effect is what a cue does.
type effect int

const (
	ignore effect = iota // nothing: it keeps a later cue from fitting, as in "merged main"
	open
	asked // open, unless the task is marked as done
	ended
	over // ended, but its denial says nothing: "not closed" may well have merged
	done // ended, if it is the status of an entry that says nothing else

	// Each of these sets the field of that name in the clause's mood.
	notYet
	denied
	past
	unsure
)

// cues is all the English that is understood. At each word, the first pattern
// that fits is taken. In a pattern,
//
//	a|b  is either word
//	#    is a reference, which the cue is then about
//	…    is up to six words
//	^    is the start of a clause
//	$    is the end of a statement: "open" and "open for review", not "open files"
//
// and fillers, such as "is still", may stand between the words.
func cues() []cue {
	const (
		when   = "once|when|after|until|before|unless|soon"
		made   = "opened|reopened|created|raised|submitted"
		review = "review|reviews|reviewer|reviewers|approval|approvals|merge|merged|merging|rebase"
		it     = "#|it|them"
	)
	return []cue{
		{ignore, "merged main|master|origin|upstream|develop"},
		{ignore, "merged … into #|branch"},
		{ignore, "fail|fails|failed closed|open"},
		{ignore, "open|draft|merged|closed : no|not|false|none"},
		{ignore, "waiting|awaiting|ready|pending … release|deploy|deployment"},
		{ignore, "needs|need no"},
		{ignore, "if you"},
		{ignore, "can confirm"},

		// It has ended.
		{ended, "merged|landed it|them"},
		{ended, "merged|landed"},
		{ended, "merge # from"}, // the subject of a merge commit
		{ended, ticked + " merge|land|close #"},
		{over, "closed|shipped|superseded|abandoned|withdrawn|withdrew|declined|reverted"},
		{over, "what shipped"},
		{over, "went in|into"},
		{over, "# went through"},
		{over, "squashed # into|onto main|master"},
		{over, "merge of # succeeded"},
		{over, "finished|done merging"},
		{over, "live in production"},
		{over, "is|are|now|already|it|committed in|on|into|to main|master"},
		{over, "not|no open $"},
		{over, "merge commit|sha"},
		{over, "# merge " + digits + "|" + opaque},
		{done, "^ done|complete|completed|delivered|released|deployed $"},

		// Something waits for it.
		{open, "wait|waits|waiting|blocked|gated on|for|by #"},
		{open, when + "|if " + it + " merges|lands"},

		// It is called open, a draft, in review or ready.
		{open, "ready|up|open for " + review},
		{open, "ready|safe|good|left to merge|land|review|go"},
		{open, "open|draft|unmerged|mergeable|outstanding|pending|blocked|queued|ready $"},
		{open, "is|are up|active|approved|green|failing|stacked $"},
		{open, "in|under|as review|flight|progress|draft $"},
		{open, "merge ready|eligible|order|queue"},
		{open, "in merge queue"},
		{open, "not ready|mergeable $"},
		{open, "awaiting|awaits|waiting"},
		{open, "needs|need|pending … " + review + "|ci"},
		{open, "ci|checks|review|changes|merge pending|running|requested"},
		{open, "auto merge enabled|armed"},

		// It is announced.
		{open, made + " #"},
		{open, made + " as #"},
		{open, made + " pr|prs|pull|draft … :"},
		{open, "#|pr|prs|request " + made + " $"},

		// Someone is to review or merge it.
		{asked, "^ merge|land|review|approve|rebase " + it},
		{open, "please|will|ll|can|should|not|you merge|land|review|approve " + it},
		{open, "need|needs|want|like|free|is|have … to merge|land|review|approve " + it},
		{open, "please|will|ll|can|not merge $"},

		{unsure, "whether|if|maybe|may|might|never|no|none|nothing|example"},
		{unsure, "^ verify|confirm|check"},
		{unsure, "in case"},
		{unsure, "wrote that"},
		{unsure, "^ is|are|has #"},
		{unsure, "not|would be|have"},
		{past, "was|were|had|said|called|listed|described"},
		{denied, "not|neither"},
		{notYet, when + " … is|are|has|have"},
		{notYet, "once|when|until merged|landed"},
		{notYet, "be|get|gets|getting|want|wants|" + unticked},
	}
}

// A class is a set of the parts that a word can play.
type class int

const (
	filler      class = 1 << iota // may stand between a cue and what it is about; so may any adverb in -ly
	article                       // after "merged", starts another object: "merged the two files"
	pronoun                       // stands for the pull request last spoken of
	verb                          // links a subject to its state
	preposition                   // the reference after it is not the subject: "the bug in #1 is open"
	boundary                      // ends a clause
	joiner                        // joins references into a list
	tail                          // may follow a state: the $ of a pattern
	counted                       // the #1 after it is not a pull request
	unfinished                    // a line that ends with it goes on in the next

	// These decide only whether an ending is the fact of a merge.
	auxiliary // may stand between a subject and "merged"; so may any adverb in -ly
	sequel    // may follow "merged"
	hedge     // nothing in its sentence is a fact
	unreal    // nothing in its clause or after it is, up to ";", "but" or a clause about "I"
	rival     // "it" may now mean this: "I fetched main and merged it"
)

// classes lists the words of each class.
func classes() map[class]string {
	return map[class]string{
		filler: "i we you ve ll re s been can will should must please also still now already just yet only again longer " +
			"my our your new latest two three four five left kept marked squash status state " + digits + " " + opaque + " " + ticked,
		filler | article: "a an the",
		filler | pronoun: "it they them this these both all pr prs pull request requests",
		filler | verb:    "is are has have remains remain stays stay",
		preposition: "about after against as at before by from for in into like of on onto over per see since than to " +
			"under via with fixes closes resolves replaces supersedes reverts follows blocks unblocks related",
		boundary: ", ; : - | / + & ( ) . and but so then because although though while whereas which",
		joiner:   ", / + & and or nor through",
		tail: "pr prs pull against as at by for on since until when once after with without pending awaiting " +
			"again anymore now here today first next yet " + digits + " " + opaque + " " + ticked,
		counted: "issue issues bug bugs ticket task tasks step steps item items finding findings comment question option " +
			"build run job ci test todo phase round rule problem point priority attempt risk gap blocker decision",
		unfinished: ", and or the is are once when until pr prs merge",

		auxiliary: "i we you ve is are was were has have got been now already just also since it they both all each the this pr pull request " +
			"status state squash auto " + ticked,
		sequel: "into to on as at via through after since about today yesterday earlier later last overnight morning afternoon evening week " +
			"too already now successfully " + ticked,
		hedge: "think thought doubt wonder believe believed guess suspect hope hopefully probably likely apparently presumably supposedly reportedly " +
			"allegedly perhaps maybe possibly seem seems seemed appear appears assume assumes assumed assuming suppose imagine pretend unsure unclear " +
			"unverified unconfirmed say says said saying claim claims claimed told tells heard reported reports according stale noted announced mentioned states " +
			"local locally dry trial scratch throwaway temporary temporarily worktree simulated simulation mock fixture example almost nearly partly partially " +
			"wrong wrongly mistake mistakenly incorrect incorrectly misread",
		unreal: "will ll d let shall should would could might must can need needs want wants like expect expects expected looks sounds " +
			"if unless once until till til whenever moment whether provided before had being get not nobody no none never without except " +
			"plan planned goal goals target next todo tomorrow steps criteria acceptance definition checklist remaining waiting wanted " +
			"prerequisite prerequisites precondition requirement requires require depends ensure sure verify " + unticked,
		rival: "main master trunk develop origin upstream base parent dependency branch patch commits fixes changes feedback",
	}
}
