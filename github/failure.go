package github

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"stillopen/github/internal/wire"
	"stillopen/schema"
)

// A 502 or 504 that takes this long is GitHub giving up on the query, and not
// a passing fault in front of it.
const slowGateway = 5 * time.Second

// failure is the table in docs/tool.md, for an exchange that does not answer
// its call: the first case that fits decides.
func (x *Exchange) failure(repo schema.Repo, f wire.Faults) *schema.Error {
	switch {
	case x.Status == http.StatusUnauthorized:
		return &schema.Error{Code: schema.Unauthorized,
			Message: "GitHub refused the token. It may be mistyped, expired, revoked or for another host: replace it, or run `gh auth login`."}
	case x.rateLimited(f):
		return limitedByGitHub(x.retryIn())
	case f.NoRepository:
		return &schema.Error{Code: schema.RepositoryNotFound,
			Message: repo.String() + " is missing, or invisible to this token. Check its spelling, and that the token may read it."}
	case x.refusedByProxy():
		return proxyRefusal()
	case f.Forbidden, x.Status == http.StatusForbidden:
		return forbidden(repo, f)
	case f.TooHeavy, x.badGateway() && x.Took >= slowGateway:
		return &schema.Error{Code: schema.TooHeavy,
			Message: "GitHub gave up on the query. Try again with a lower limit; limit 1 is enough to check believedOpen."}
	case len(f.UnknownFields) > 0:
		return unavailable("the server refused the query", "It lacks a field that stillopen needs, and may be too old: ask its administrator to upgrade it.", nil)
	case x.Status == http.StatusOK:
		return unavailable("GitHub's answer was incomplete, too large or not the expected JSON", "Try again; if it lasts, --log-level debug shows the answer.", nil)
	default:
		return x.unexpected()
	}
}

// unexpected describes a status that has no meaning of its own here.
func (x *Exchange) unexpected() *schema.Error {
	if x.Status < http.StatusInternalServerError { // a redirect, or not GitHub's endpoint
		return unavailable(fmt.Sprintf("the endpoint answered HTTP %d", x.Status), "Check --host and --graphql-url.", nil)
	}
	return unavailable(fmt.Sprintf("GitHub answered HTTP %d", x.Status), tryAgain, nil)
}

func (x *Exchange) badGateway() bool {
	return x.Status == http.StatusBadGateway || x.Status == http.StatusGatewayTimeout
}

func (x *Exchange) rateLimited(f wire.Faults) bool {
	toldToWait := x.Header.Get("Retry-After") != ""
	return f.RateLimited || x.Status == http.StatusTooManyRequests ||
		x.Status == http.StatusOK && toldToWait ||
		x.Status == http.StatusForbidden && (toldToWait || x.pointsSpent() || f.AboutRateLimits)
}

// pointsSpent reports whether no points are left. That alone is no rate limit:
// the request that spends the last point succeeds.
func (x *Exchange) pointsSpent() bool { return x.Header.Get("X-Ratelimit-Remaining") == "0" }

// retryIn returns how long after x's arrival GitHub may be asked again.
func (x *Exchange) retryIn() time.Duration {
	wait := time.Minute
	after := x.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 31); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(after); err == nil {
		wait = date.Sub(x.Arrived)
	} else if reset, err := strconv.ParseInt(x.Header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && x.pointsSpent() {
		wait = time.Unix(reset, 0).Sub(x.Arrived)
	}
	// Neither a skewed clock nor a garbled header may cancel the wait or make it endless.
	return min(max(wait, time.Second), 24*time.Hour)
}

func limitedByGitHub(wait time.Duration) *schema.Error {
	return &schema.Error{Code: schema.RateLimited, Message: "GitHub is limiting this credential's requests.", RetryIn: wait, LimitedBy: "github"}
}

func forbidden(repo schema.Repo, f wire.Faults) *schema.Error {
	remedy := `Give it the repo scope or "Pull requests: read", and check the organization's token policy and IP allow list.`
	if f.SAML {
		remedy = "The organization requires SAML SSO: authorize the token for it in GitHub's token settings."
	}
	return &schema.Error{Code: schema.Forbidden, Message: "the token may not read the pull requests of " + repo.String() + ". " + remedy}
}

// refusedByProxy reports whether x is a 403 that did not come from GitHub, which gives every answer an id.
func (x *Exchange) refusedByProxy() bool {
	return x.Status == http.StatusForbidden && x.Header.Get("X-Github-Request-Id") == ""
}

func proxyRefusal() *schema.Error {
	return &schema.Error{Code: schema.Forbidden, Message: "a proxy refused the request, so it never reached GitHub. " +
		"Have the proxy let it through, or use --server to ask a stillopen server that can reach GitHub."}
}

const tryAgain = "Try again shortly."

func unavailable(what, remedy string, cause error) *schema.Error {
	return &schema.Error{Code: schema.GitHubUnavailable, Message: what + ", so nothing was checked. " + remedy, Cause: cause}
}

// unanswered describes a call that ended with no HTTP answer.
func unanswered(ctx context.Context, cause error) *schema.Error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](cause)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return unavailable("the call ran out of time", "Try again, with a longer --timeout, or a lower limit if you gave one.", cause)
	case ctx.Err() != nil:
		return unavailable("the call was cancelled", "Call again if you still need the answer.", cause)
	case untrusted:
		return unavailable("GitHub's certificate is not trusted", "Set SSL_CERT_FILE to your company's CA bundle.", cause)
	default:
		return unavailable("GitHub could not be reached", "Try again; if it lasts, check the network, HTTPS_PROXY and --host.", cause)
	}
}
