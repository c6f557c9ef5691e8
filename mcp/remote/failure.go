package remote

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"stillopen/schema"
)

// A refusal is an HTTP status other than 200.
type refusal struct {
	status     int
	retryAfter string
	body       string
}

func (r *refusal) Error() string { return fmt.Sprintf("HTTP %d: %s", r.status, r.body) }

// errNoAnswer marks a request that got no HTTP answer, as when a proxy refuses to connect.
var errNoAnswer = errors.New("no answer")

func failure(code schema.Code, what string) *schema.Error {
	return &schema.Error{Code: code, Message: "the stillopen server " + what}
}

func untrusted() *schema.Error {
	return failure(schema.GitHubUnavailable, "gave no answer that can be trusted, so nothing was checked. Check --server; --log-level debug shows why.")
}

// unanswered describes a call that got no result. Its err may quote the server, and commands
// print a failure's cause, so only the network's own error becomes one.
func unanswered(ctx context.Context, err error) *schema.Error {
	refused, isHTTP := errors.AsType[*refusal](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case isHTTP && refused.status == http.StatusUnauthorized:
		return failure(schema.Unauthorized, "refused this caller. Set STILLOPEN_SERVER_TOKEN to a key or token that it accepts.")
	case isHTTP && refused.status == http.StatusForbidden:
		return failure(schema.Forbidden, "does not admit this caller. Check the host in --server, and the scopes and claims of STILLOPEN_SERVER_TOKEN.")
	case isHTTP && refused.status == http.StatusTooManyRequests:
		f := failure(schema.RateLimited, "is limiting calls, or a proxy in front of it is.")
		f.RetryIn = wait(refused.retryAfter)
		return f
	case isHTTP:
		return failure(schema.GitHubUnavailable, fmt.Sprintf("answered HTTP %d, so nothing was checked. Try again, and check that --server is the URL of its /mcp.", refused.status))
	case ctx.Err() != nil:
		return failure(schema.GitHubUnavailable, "did not answer in time, so nothing was checked. Try again, or with a longer --timeout.")
	case isCertificate:
		return failure(schema.GitHubUnavailable, "has a certificate that is not trusted. Check --server, or set SSL_CERT_FILE to your company's CA bundle.")
	case errors.Is(err, errNoAnswer):
		f := failure(schema.GitHubUnavailable, "could not be reached, so nothing was checked. Check --server, the network and HTTPS_PROXY.")
		if network, ok := errors.AsType[*net.OpError](err); ok {
			f.Cause = network
		}
		return f
	default:
		return untrusted()
	}
}

// reworded keeps only the code of the server's "CODE: words", and a rate limit's wait.
func reworded(text string) *schema.Error {
	code, _, _ := strings.Cut(text, ": ")
	what, known := map[schema.Code]string{
		schema.InvalidInput:         "refused the repository, so it is probably for another GitHub host. Give its host with --host.",
		schema.NoCredential:         "has no GitHub token. Tell its operator.",
		schema.Unauthorized:         "was refused by GitHub. Its operator must replace its credential; under --auth github, that is your STILLOPEN_SERVER_TOKEN.",
		schema.RateLimited:          "is limiting calls, or GitHub is limiting it.",
		schema.RepositoryNotFound:   "cannot find the repository. Check its spelling, and that the server's credential may read it.",
		schema.Forbidden:            "may not read the repository's pull requests. Ask its operator to give it access.",
		schema.TooHeavy:             "says that GitHub gave up on the query. Try again with a lower limit.",
		schema.GitHubUnavailable:    "got no answer from GitHub, so nothing was checked. Try again shortly.",
		schema.RepositoryNotAllowed: "does not serve this repository to you. Its operator can add it with --allow-repo, or to your key.",
		schema.ReplayMiss:           "is replaying a recording that lacks this call. Ask a live one.",
		schema.Internal:             "met a bug, so nothing was checked. Ask its operator to report it, with its log.",
	}[schema.Code(code)]
	if !known {
		return untrusted()
	}
	f := failure(schema.Code(code), what)
	if f.Code == schema.RateLimited {
		_, seconds, _ := strings.Cut(text, " Retry in ")
		f.RetryIn = wait(strings.TrimSuffix(seconds, " s."))
	}
	return f
}

// wait reads a number of seconds or a date, as in Retry-After. It is a minute
// if there is neither, and never over a day.
func wait(retryAfter string) time.Duration {
	asked := time.Minute
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		asked = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(retryAfter); err == nil {
		asked = time.Until(date)
	}
	return min(asked, 24*time.Hour)
}
