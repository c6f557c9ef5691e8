package scenario

import (
	"strings"
	"time"

	"stillopen/github"
	"stillopen/schema"
)

// maxEnded is how many pull requests GitHub lists for [github.Query.Ended].
const maxEnded = 100

// Find answers q as of now, and fails as Ask does. A scenario has no forks, so a
// branch is found by its name alone. Nor does it say which pull request is the
// newest, since a test's low numbers must not be taken for old ones.
func (w *World) Find(q github.Query, now time.Time) (github.Found, error) {
	if err := q.Validate(); err != nil {
		return github.Found{}, err
	}
	answer, err := w.Ask(schema.Request{Repo: q.Repo, State: schema.Open, Limit: 1, BelievedOpen: []int{}}, now)
	if err != nil {
		return github.Found{}, err
	}
	repo := w.repos[q.Repo.Key()]
	found := github.Found{CheckedAt: answer.Result.CheckedAt}
	for _, number := range q.Numbers {
		pull := github.Pull{Ref: schema.Ref{Repo: q.Repo, Number: number}, Doubt: schema.NotFound}
		if p := repo.find(number); p != nil {
			pull = p.found(q)
		}
		found.Pulls = append(found.Pulls, pull)
	}
	for _, branch := range q.Branches {
		found.Branches = append(found.Branches, repo.branch(q, branch))
	}
	for _, p := range repo.pulls {
		if q.Ended && p.State != "OPEN" && len(found.Ended) < maxEnded {
			found.Ended = append(found.Ended, p.found(q))
		}
	}
	return found, nil
}

func (r repository) branch(q github.Query, branch github.Branch) (b github.BranchPulls) {
	var ended []github.Pull
	for _, p := range r.pulls {
		if p.BaseRefName == branch.Name {
			b.BaseOf++
		}
		if p.HeadRefName != branch.Name {
			continue
		}
		pull := p.found(q)
		pull.From = branch
		switch {
		case pull.Doubt != "":
			b.Doubtful = true
		case pull.HasEnded():
			ended = append(ended, pull)
		default:
			b.Pulls = append(b.Pulls, pull)
		}
	}
	b.Pulls = append(b.Pulls, ended...)
	return b
}

// found returns what q learns of p. It leaves out a head and a time of creation
// that are made up, since a clone's commits would be compared with them.
func (p *pull) found(q github.Query) github.Pull {
	ref := schema.Ref{Repo: q.Repo, Number: p.Number}
	if p.staged != "" {
		return github.Pull{Ref: ref, Doubt: p.staged}
	}
	pull := github.Pull{
		Ref: ref, State: github.State(p.State), Created: p.created,
		Base: p.BaseRefName, From: github.Branch{Repo: q.Repo, Name: p.HeadRefName},
		Carried: p.created.IsZero() && !p.hasHead,
	}
	if p.hasHead {
		pull.Head = strings.ToLower(p.HeadRefOid)
	}
	if p.endedAt != nil {
		pull.Ended = timeOf(*p.endedAt)
	}
	if p.MergedAt != nil {
		pull.MergedAt = *p.MergedAt
	}
	if q.Standing && pull.State == github.Open {
		pull.Standing = p.standing()
	}
	if q.History {
		pull.History.Known = true
		pull.Stacked = github.No
	}
	if q.History && p.forcePushedAt != nil {
		pull.History.ForcePushed = timeOf(*p.forcePushedAt)
	}
	return pull
}

func (p *pull) standing() github.Standing {
	s := github.Standing{
		Draft:     github.YesIf(p.IsDraft),
		Conflicts: github.YesIf(upper(p.MergeStateStatus) == "DIRTY"),
		Checks:    github.NoChecks,
	}
	if p.checks != nil {
		s.Checks = *p.checks
	}
	switch upper(p.ReviewDecision) {
	case "":
		s.Review = github.NoReview
	case "APPROVED":
		s.Review = github.ReviewApproved
	case "CHANGES_REQUESTED":
		s.Review = github.ChangesRequested
	case "REVIEW_REQUIRED":
		s.Review = github.ReviewRequired
	default: // a word that GitHub does not use says nothing
		return s
	}
	s.Approved = github.YesIf(s.Review == github.ReviewApproved)
	return s
}

func upper(word *string) string {
	if word == nil {
		return ""
	}
	return strings.ToUpper(*word)
}
