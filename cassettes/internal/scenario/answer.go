package scenario

import (
	"net/http"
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
