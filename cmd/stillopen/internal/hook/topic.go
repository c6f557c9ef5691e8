package hook

import (
	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/session"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
)

// These are the things that a note remembers to have said of a pull request.

func itsEnd() session.Topic     { return session.Topic{Name: "end"} }
func itsMerge() session.Topic   { return session.Topic{Name: "merge"} }  // its end was one
func itsBranch() session.Topic  { return session.Topic{Name: "branch"} } // new work needs another
func itsRescue() session.Topic  { return session.Topic{Name: "rescue"} }
func unknownWay() session.Topic { return session.Topic{Name: "unknown way"} }

const (
	lateCommit    = "late commit"
	deadWhileOpen = "dead base while open"
	deadOnceEnded = "dead base"
)

// itsBase is told once while a pull request is open, and once more when it has ended.
func itsBase(s *subject) session.Topic {
	if s.State == github.Open {
		return session.Topic{Name: deadWhileOpen}
	}
	return session.Topic{Name: deadOnceEnded}
}

func lateCommits(s *subject) []session.Topic {
	var topics []session.Topic
	for _, id := range s.Late.Commits {
		topics = append(topics, session.Topic{Name: lateCommit, Commit: id})
	}
	return topics
}

func claimAtHead(s *subject, claim claims.Predicate) session.Topic {
	return session.Topic{Name: "called " + claim.String(), Commit: s.Head}
}

func troubleAtHead(s *subject, trouble verify.Trouble) session.Topic {
	return session.Topic{Name: string(trouble), Commit: s.Head}
}

// topicsOf returns all that the verdict on a claim tells of.
func topicsOf(s *subject, j verify.Judgement) []session.Topic {
	var topics []session.Topic
	if s.HasEnded() {
		topics = append(topics, itsEnd())
	}
	if s.HasEnded() || !verify.OfState().Has(j.Claim) {
		topics = append(topics, claimAtHead(s, j.Claim))
	}
	for _, trouble := range j.Trouble {
		topics = append(topics, troubleAtHead(s, trouble))
	}
	return topics
}

// forgetWhatHasPassed makes news again of what is no longer true of an open pull request.
func forgetWhatHasPassed(s *subject) {
	s.memory.Forget(itsEnd().Name, itsBranch().Name, deadOnceEnded) // it may have been reopened
	for _, trouble := range verify.Troubles() {
		if trouble.In(s.Standing) == github.No {
			s.memory.Forget(string(trouble))
		}
	}
}
