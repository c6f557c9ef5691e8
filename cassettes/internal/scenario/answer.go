package scenario

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"stillopen/github"
	"stillopen/schema"
)

// Ask answers req as of now, or fails with a [*schema.Error].
func (w *World) Ask(req schema.Request, now time.Time) (github.Answer, error) {
	if code := w.repos[req.Repo.Key()].failure; ownFailure(code) != "" {
		return github.Answer{}, &schema.Error{Code: code, Message: ownFailure(code)}
	}
	status, r := w.reply(req)
	body, err := json.Marshal(r)
	if err != nil {
		return github.Answer{}, &schema.Error{Code: schema.Internal, Message: "the scenario's answer could not be written. Please report this.", Cause: err}
	}
	x := &github.Exchange{Status: status, Header: http.Header{}, Body: body, Arrived: now}
	result, err := x.Result(req)
	return github.Answer{Result: result, Exchange: x}, err
}

// ownFailure returns the message for a code that no answer of GitHub's comes
// to, and otherwise "".
func ownFailure(code schema.Code) string {
	switch code {
	case schema.NoCredential:
		return "no GitHub token was found. Set GH_TOKEN or GITHUB_TOKEN, or run `gh auth login`."
	case schema.RepositoryNotAllowed:
		return "this server does not let you name that repository. Its operator can add it with --allow-repo."
	case schema.Internal:
		return "the server failed, as the scenario says it does. Nothing was checked."
	default:
		return ""
	}
}

func (w *World) reply(req schema.Request) (status int, r reply) {
	repo, found := w.repos[req.Repo.Key()]
	switch {
	case !found:
		return refusal(schema.RepositoryNotFound)
	case repo.failure != "":
		return refusal(repo.failure)
	}
	var rows page
	for _, p := range repo.pulls {
		if len(rows.Nodes) < req.Limit && (req.State == schema.All || strings.EqualFold(p.State, string(req.State))) {
			rows.Nodes = append(rows.Nodes, &p.node)
		}
	}
	r.Data.Repository = map[string]any{"pullRequests": rows}
	for _, n := range req.BelievedOpen {
		r.lookUp(n, repo.find(n))
	}
	return http.StatusOK, r
}

// AskPulls looks up n's numbers, and fails as Ask does. A scenario has no
// stacks. Nor does it say which pull request is the newest, since a test's low
// numbers must not be taken for old ones.
func (w *World) AskPulls(n github.Numbers, now time.Time) (github.Pulls, error) {
	answer, err := w.Ask(schema.Request{Repo: n.Repo, State: schema.Open, Limit: 1, BelievedOpen: append([]int{}, n.Numbers...)}, now)
	if err != nil {
		return github.Pulls{}, err
	}
	doubts := answer.Result.Belief.Unverifiable
	var pulls github.Pulls
	for _, number := range n.Numbers {
		if i := slices.IndexFunc(doubts, func(u schema.Unverifiable) bool { return u.Number == number }); i >= 0 {
			pulls.Pulls = append(pulls.Pulls, github.Pull{Number: number, Doubt: doubts[i].Reason})
		} else {
			pulls.Pulls = append(pulls.Pulls, w.repos[n.Repo.Key()].find(number).details())
		}
	}
	return pulls, nil
}

// details leaves out a time of creation that is made up. That must not show
// that a branch carries p, and no commit is older than the zero time.
func (p *pull) details() github.Pull {
	d := github.Pull{
		Number: p.Number, State: p.State, Created: p.created, Base: p.BaseRefName, HeadOid: strings.ToLower(p.HeadRefOid),
		Carried: p.created.IsZero() && !p.hasHead,
	}
	if p.endedAt != nil {
		d.Ended = timeOf(*p.endedAt)
	}
	if p.MergedAt != nil {
		d.MergedAt = *p.MergedAt
	}
	return d
}

// AskBranch finds b's pull requests by its name alone, since a scenario has no
// forks, and then asks about their numbers. It fails as Ask does.
func (w *World) AskBranch(b github.Branch, now time.Time) (*github.BranchPulls, error) {
	repo, pulls := w.repos[b.Repo.Key()], new(github.BranchPulls)
	numbers := []int{}
	for _, p := range repo.pulls {
		if p.HeadRefName == b.Name {
			numbers = append(numbers, p.Number)
		}
		if p.BaseRefName == b.Name {
			pulls.IsBase = true
			pulls.BaseOf++
		}
	}
	if b.Number != 0 {
		numbers = []int{b.Number}
	}
	answer, err := w.Ask(schema.Request{Repo: b.Repo, State: schema.Open, Limit: 1, BelievedOpen: numbers}, now)
	if err != nil {
		return nil, err
	}
	belief := answer.Result.Belief
	pulls.CheckedAt = answer.Result.CheckedAt
	pulls.Doubtful = len(belief.Unverifiable) > 0
	pulls.Open = belief.StillOpen
	for _, number := range belief.StillOpen {
		pulls.Pulls = append(pulls.Pulls, repo.find(number).details())
	}
	for _, ended := range belief.Falsified {
		p := repo.find(ended.Number).details()
		pulls.Pulls = append(pulls.Pulls, p)
		pulls.Ended = append(pulls.Ended, github.EndedPull{Falsified: ended, Created: p.Created, HeadOid: p.HeadOid, Base: p.Base, Carried: p.Carried})
	}
	return pulls, nil
}
