package rules

import "time"

const recentFor = 7 * 24 * time.Hour

// afterTurn is the table for an agent's last message. Work that is being lost
// is a finding of its own, whatever the message says.
func (t Turn) afterTurn(s subject) []Finding {
	if t.Note == nil { // with no memory, any other finding would come back at every turn
		return []Finding{s.finding(judgeClaim(s.said, s.Fact), "")}
	}
	findings := []Finding{t.judgeWords(s)}

	if (s.State == Open || t.isNews(s)) && !t.Note.heard(s.Ref, deadBase(s.Fact)) && s.Place().Where == Stranded {
		findings = append(findings, s.finding(DeadBase, deadBase(s.Fact)))
	}
	if s.current && !t.Note.heard(s.Ref, aRescue) && !t.Note.heardOfAll(s.Ref, t.Branch.LeftBehind()) {
		findings = append(findings, s.finding(LeftBehind, aRescue).withRescue(t.Branch))
	}
	return findings
}

// judgeWords compares what the message says, or leaves out, with GitHub's answer.
func (t Turn) judgeWords(s subject) Finding {
	asThePR := s.current && t.Text.NamesThePR
	saysEnded := s.said.SaidEnded || asThePR && t.Text.HasEnding
	unaware := s.Ended() && !saysEnded && !t.Note.heard(s.Ref, ItsEnd)
	mergedOrClosed := s.said.Claim == CalledMerged && s.State == Closed // some merge bots close what they land
	switch {
	case mergedOrClosed && t.Note.heard(s.Ref, notMerged):
		return s.finding(Holds, "")
	case mergedOrClosed:
		return s.finding(Wrong, notMerged)
	case s.said.Claim != NoClaim:
		return s.finding(judgeClaim(s.said, s.Fact), "")
	case s.State == Closed && s.said.SaidEnded: // for a merge, only a claim shows that the agent knows
		return s.finding(Holds, "")
	case unaware && (s.mentioned || asThePR) && t.isNews(s):
		return s.finding(News, "")
	case unaware && s.mentioned && t.Now.Sub(s.EndedAt) < recentFor && !t.Note.heard(s.Ref, shownToUser):
		return s.finding(Recent, shownToUser)
	default:
		return s.finding(Nothing, "")
	}
}

// isNews reports whether a pull request has ended since the agent could have known it to be open.
func (t Turn) isNews(s subject) bool {
	return s.Ended() && (s.watched || s.EndedAt.After(t.Note.Began))
}
