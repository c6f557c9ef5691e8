package hook

import (
	"errors"
	"fmt"

	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
)

// A finding is what one row of a table has to say of one pull request.
//
// Its words may reach an agent. So they hold only our own, and numbers, times,
// commit ids and plain names.
type finding struct {
	about    *subject
	row      string // for the debug log
	audience audience
	words    string          // whole sentences, and perhaps a rescue
	topics   []session.Topic // that it tells of

	// failure is why something could not be checked. With theUser as its
	// audience, it is told in place of words.
	failure error
}

// An audience is who must hear of a finding.
type audience int

const (
	nobody audience = iota
	theUser
	theAgent
)

// userIf returns the user if they must hear, and else nobody.
func userIf(mustHear bool) audience {
	if mustHear {
		return theUser
	}
	return nobody
}

func (f finding) to(a audience) finding {
	f.audience = a
	return f
}

func tell(s *subject, row, words string, topics ...session.Topic) finding {
	return finding{about: s, row: row, audience: theAgent, words: words, topics: topics}
}

func passes(s *subject, row string) finding { return finding{about: s, row: row} }

func failed(s *subject) finding {
	return finding{about: s, row: "a lookup failed", failure: s.Failure}
}

func unchecked(s *subject, j verify.Judgement) finding {
	f := finding{about: s, row: "the claim could not be checked", audience: theUser}
	if s.Failure != nil {
		f.failure = s.Failure
	} else {
		f.failure = fault{string(s.Doubt), errors.New(j.Sentence(s.Pull) + ".")}
	}
	return f
}

func refuted(s *subject, j verify.Judgement) finding {
	return tell(s, "the claim is false", j.Sentence(s.Pull)+".", topicsOf(s, j)...)
}

func doubted(s *subject, j verify.Judgement) finding {
	return tell(s, "the claim is in doubt", j.Sentence(s.Pull)+".", topicsOf(s, j)...).to(theUser)
}

func inTrouble(s *subject, trouble verify.Trouble) finding {
	return tell(s, "it is in trouble", trouble.Sentence(s.Read)+".", troubleAtHead(s, trouble)).to(theUser)
}

func notMergedYet(s *subject) finding {
	const words = "%s is still open. The merge may only have been queued, or set to happen once its checks pass. Do not report it as merged yet."
	return tell(s, "the merge has not happened", fmt.Sprintf(words, s.Ref))
}

func hasEnded(s *subject) finding {
	return tell(s, "it has ended", fmt.Sprintf("%s %s.%s", s.Ref, phrase.Fate(s.Pull), ownNone(s)), itsEnd())
}

func missedEnd(s *subject) finding {
	return tell(s, "the text misses its end", verify.Omitted(s.Pull)+"."+ownNone(s), itsEnd())
}

// ownNone returns a further sentence about a pull request that stands in for the current branch's.
func ownNone(s *subject) string {
	if !s.standsIn {
		return ""
	}
	return " The current branch has the name of its branch, but these commits have no pull request, and need a new one."
}

func endedBranch(s *subject) finding {
	words := "The current branch is that of " + phrase.Ending(s.Pull) + ". " +
		"Commits pushed to it will not land, so new work needs a new branch from the updated base."
	if len(s.Late.Commits) > 0 {
		words += "\n" + s.Late.WayOut(s.Pull)
	}
	return tell(s, "the current branch has ended", words, append(lateCommits(s), itsEnd(), itsBranch())...)
}

func leftBehind(s *subject) finding {
	words := fmt.Sprintf("The branch of %s, has later commits, which did not arrive through that pull request.\n%s", phrase.Ending(s.Pull), s.Late.WayOut(s.Pull))
	return tell(s, "commits are left behind", words, append(lateCommits(s), itsEnd(), itsRescue())...)
}

func deadBase(s *subject) finding {
	words := fmt.Sprintf("%s %s. ", s.Ref, s.Place.Why(phrase.Branch))
	if s.State == github.Open {
		return tell(s, "its base is dead", words+"Give it another base, or its work will not land.", itsBase(s))
	}
	words += "So its work did not arrive through it, and needs a new pull request unless someone has landed it again."
	return tell(s, "its base is dead", words, itsBase(s), itsEnd())
}

func unknownBase(s *subject) finding {
	words := fmt.Sprintf("It is not known whether the work of %s has arrived. It %s.", s.Ref, s.Place.Why(phrase.Branch))
	return tell(s, "its way is unknown", words, unknownWay()).to(theUser)
}
