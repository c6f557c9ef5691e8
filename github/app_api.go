package github

import (
	"context"
	"crypto/rsa"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/golang-jwt/jwt/v5"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// An appAPI asks GitHub's REST API as the App itself.
type appAPI struct {
	id  string
	key *rsa.PrivateKey
}

// ask makes a request about owner's installation, and decodes the answer into out.
func (a appAPI) ask(ctx context.Context, c *Client, owner, method, path string, body []byte, out any) *schema.Error {
	budget := budgetOf("/app")
	release, failure := c.budgets.acquire(ctx, budget, halfway(ctx))
	if failure != nil {
		return failure
	}
	defer release()
	now := time.Now()
	assertion, err := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
		Issuer:    a.id,
		IssuedAt:  jwt.NewNumericDate(now.Add(-time.Minute)), // GitHub's clock may be behind ours
		ExpiresAt: jwt.NewNumericDate(now.Add(5 * time.Minute)),
	}).SignedString(a.key)
	if err != nil {
		return &schema.Error{Code: schema.NoCredential, Message: "the App's key cannot sign. Check --app-key-file.", Cause: err}
	}
	var retries backoff
	for {
		if failure := c.budgets.paused(budget); failure != nil { // perhaps while this call waited
			return failure
		}
		x, failure := c.send(ctx, method, restRoot(c.cfg.Endpoint)+path, assertion, body)
		if failure == nil {
			failure = readREST(ctx, x, owner, out)
		}
		if failure == nil {
			return nil
		}
		if failure.Code == schema.RateLimited {
			c.budgets.pause(budget, failure.RetryIn)
		}
		if !retries.again(ctx, x, failure) {
			return failure
		}
	}
}

// readREST decodes x into out. Its failures name no repository, since they are
// remembered, and given to calls about the owner's other repositories too.
func readREST(ctx context.Context, x *Exchange, owner string, out any) *schema.Error {
	if x.Status == http.StatusOK || x.Status == http.StatusCreated {
		// This body may hold a token, so neither it nor a complaint about it is logged.
		if json.Unmarshal(x.Body, out) != nil {
			return unavailable("GitHub's answer to the App was not the expected JSON", tryAgain, nil)
		}
		return nil
	}
	x.log(ctx)
	switch {
	case x.Status == http.StatusUnauthorized:
		return &schema.Error{Code: schema.Unauthorized, Message: "GitHub refused the App. Check --app-id, --app-key-file and the server's clock."}
	case x.rateLimited(wire.Decode(x.Body, nil, nil).Faults()):
		return limitedByGitHub(x.retryIn())
	case x.Status == http.StatusNotFound:
		return &schema.Error{Code: schema.RepositoryNotFound, Message: "the repository is missing, or invisible to this GitHub App, which is not installed for " +
			owner + ". Check the spelling, use the new name if the owner was renamed, or install the App there."}
	case x.refusedByProxy():
		return proxyRefusal()
	case x.Status == http.StatusForbidden:
		return &schema.Error{Code: schema.Forbidden, Message: "GitHub refused the App a token for " + owner +
			". Check that its installation is not suspended, and the organization's IP allow list."}
	case x.Status == http.StatusUnprocessableEntity:
		return badInstallation(owner, lacksPermission)
	default:
		return x.unexpected()
	}
}

const lacksPermission = `lacks the permission "Pull requests: read". Add it in the App's settings, and have the owner approve it.`

func badInstallation(owner, fault string) *schema.Error {
	return &schema.Error{Code: schema.Forbidden, Message: "the GitHub App's installation for " + owner + " " + fault}
}

func restRoot(endpoint string) string {
	endpoint = strings.TrimSuffix(endpoint, "/")
	if root, ok := strings.CutSuffix(endpoint, "/api/graphql"); ok {
		return root + "/api/v3"
	}
	return strings.TrimSuffix(endpoint, "/graphql")
}
