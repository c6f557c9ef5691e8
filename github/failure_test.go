package github

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"stillopen/schema"
)

func TestFailures(t *testing.T) {
	typed := func(kind, more string) string {
		return `{"data":{"repository":null},"errors":[{"message":"THEIR WORDS"},{"type":"` + kind + `","message":"THEIR WORDS"` + more + `}]}`
	}
	brokenBody := func(status int) step {
		return func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: status, Body: io.NopCloser(iotest.ErrReader(io.ErrUnexpectedEOF))}, nil
		}
	}
	const remaining, reset = "X-Ratelimit-Remaining", "X-Ratelimit-Reset"
	const hidden = `{"type":"FORBIDDEN","path":["repository","pullRequests","nodes",0,"reviewRequests","nodes",0,"requestedReviewer","login"]}`
	midnight := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // where a synctest clock starts
	in90s := fmt.Sprint(midnight.Unix() + 90)

	for _, tc := range []struct {
		name     string
		step     step
		code     schema.Code
		requests int
		says     string
	}{
		{"401 with no points left", answer(401, `{}`, remaining, "0"), schema.Unauthorized, 1, "gh auth login"},

		{"RATE_LIMIT with points left", answer(200, typed("RATE_LIMIT", ""), remaining, "9", reset, in90s), schema.RateLimited, 1, `in 60 s\.$`},
		{"RATE_LIMITED with none", answer(200, typed("RATE_LIMITED", ""), remaining, "0", reset, in90s), schema.RateLimited, 1, `in 90 s\.$`},
		{"retry-after before the reset", answer(429, ``, "Retry-After", "17", remaining, "0", reset, in90s), schema.RateLimited, 1, `in 17 s\.$`},
		{"retry-after as a date", answer(403, ``, "Retry-After", midnight.Add(time.Hour).Format(http.TimeFormat)), schema.RateLimited, 1, `in 3600 s\.$`},
		{"retry-after garbled", answer(403, ``, "Retry-After", "-5"), schema.RateLimited, 1, `in 60 s\.$`},
		{"a reset in the past", answer(403, ``, remaining, "0", reset, "1"), schema.RateLimited, 1, `in 1 s\.$`},
		{"403 that links to rate limits", answer(403, `{"documentation_url":"https://docs.github.com/x#secondary-rate-limits"}`), schema.RateLimited, 1, `in 60 s\.$`},
		{"200 with retry-after", answer(200, `{"errors":[{"message":"THEIR WORDS"}]}`, "Retry-After", "45"), schema.RateLimited, 1, `in 45 s\.$`},
		{"429 whose body breaks off", brokenBody(429), schema.RateLimited, 1, ""},
		{"503 with a typed limit", answer(503, typed("RATE_LIMITED", "")), schema.RateLimited, 1, ""},

		{"no repository", answer(200, typed("NOT_FOUND", `,"path":["repository"]`)), schema.RepositoryNotFound, 1, "missing, or invisible"},
		{"NOT_FOUND below it", answer(200, typed("NOT_FOUND", `,"path":["repository","pullRequests"]`)), schema.GitHubUnavailable, 1, ""},

		{"FORBIDDEN", answer(200, typed("FORBIDDEN", "")), schema.Forbidden, 1, "Pull requests: read"},
		{"SAML", answer(200, typed("FORBIDDEN", `,"extensions":{"saml_failure":true}`)), schema.Forbidden, 1, "SSO"},
		{"403 whose words alone say limit", answer(403, `{"message":"THEIR WORDS: rate limit"}`, requestID, "A1"), schema.Forbidden, 1, "Pull requests: read"},
		{"403 from a proxy", answer(403, `{"message":"THEIR WORDS"}`), schema.Forbidden, 1, `^forbidden: a proxy[^:]*--server[^:]*$`},
		{"INSUFFICIENT_SCOPES twice", answer(200, typed("INSUFFICIENT_SCOPES", "")), schema.Forbidden, 2, ""},
		{
			"INSUFFICIENT_SCOPES after resolving some",
			answer(200, `{"data":{"repository":{"pullRequests":{"nodes":[null]}}},"errors":[{"type":"INSUFFICIENT_SCOPES"}]}`), schema.Forbidden, 1, "",
		},

		{"RESOURCE_LIMITS_EXCEEDED", answer(200, typed("RESOURCE_LIMITS_EXCEEDED", "")), schema.TooHeavy, 1, "lower limit"},
		{"a hidden reviewer beside it", answer(200, `{"errors":[`+hidden+`,{"type":"RESOURCE_LIMITS_EXCEEDED"}]}`), schema.TooHeavy, 1, ""},
		{"a slow 502", after(5*time.Second, answer(502, `<html>`)), schema.TooHeavy, 1, ""},
		{"a slow 504 whose body breaks off", after(6*time.Second, brokenBody(504)), schema.TooHeavy, 1, ""},
		{"a slow 504", after(11*time.Second, answer(504, ``)), schema.TooHeavy, 1, ""},

		{"a quick 502", after(5*time.Second-1, answer(502, `<html>`)), schema.GitHubUnavailable, 3, "502"},
		{"a quick 504", answer(504, ``), schema.GitHubUnavailable, 3, ""},
		{"503", answer(503, ``), schema.GitHubUnavailable, 3, ""},
		{"a dropped connection", failWith(io.EOF), schema.GitHubUnavailable, 3, ""},
		{"a refused connection", failWith(&net.OpError{Op: "dial", Err: errors.New("refused")}), schema.GitHubUnavailable, 1, "HTTPS_PROXY"},
		{"an unknown authority", failWith(&tls.CertificateVerificationError{Err: errors.New("x")}), schema.GitHubUnavailable, 1, "SSL_CERT_FILE"},
		{"a hang", after(time.Hour, nil), schema.GitHubUnavailable, 1, "--timeout"},
		{"500 with a whole list", answer(500, listOf(wholeRow)), schema.GitHubUnavailable, 1, ""},
		{"a redirect", answer(307, ``, "Location", "https://elsewhere.invalid/"), schema.GitHubUnavailable, 1, "--graphql-url"},
		{"a hidden reviewer alone", answer(200, `{"errors":[`+hidden+`]}`), schema.GitHubUnavailable, 1, ""},
		{"an unknown field", answer(200, `{"errors":[{"extensions":{"code":"undefinedField"}}]}`), schema.GitHubUnavailable, 1, `refused the query.*too old.*upgrade it\.$`},
		{"a login page", answer(200, `<html>THEIR WORDS`), schema.GitHubUnavailable, 1, ""},
		{"half a body", answer(200, listOf(wholeRow)[:200]), schema.GitHubUnavailable, 1, ""},
		{"two bodies", answer(200, listOf(wholeRow)+"{}"), schema.GitHubUnavailable, 1, ""},
		{"a null row", answer(200, listOf(wholeRow+",null")), schema.GitHubUnavailable, 1, ""},
		{"a null list", answer(200, `{"data":{"repository":{"pullRequests":{"nodes":null}}}}`), schema.GitHubUnavailable, 1, ""},
		{"a key in another case", answer(200, strings.Replace(listOf(""), "nodes", "Nodes", 1)), schema.GitHubUnavailable, 1, ""},
		{"errors that are no list", answer(200, `{"errors":{},`+listOf("")[1:]), schema.GitHubUnavailable, 1, ""},
		{"over 2 MiB", answer(200, paddedTo(maxBody+1)), schema.GitHubUnavailable, 1, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newScript(slices.Repeat([]step{tc.step}, 9)...)
				err := ask(t.Context(), clientOn(s, nil), testToken)
				if codeOf(err) != tc.code || s.requests() != tc.requests {
					t.Fatalf("got %v after %d requests, want %s after %d", err, s.requests(), tc.code, tc.requests)
				}
				if !regexp.MustCompile(tc.says).MatchString(err.Error()) || regexp.MustCompile(`THEIR|FORBIDDEN|_(FOUND|LIMIT|SCOPES)`).MatchString(err.Error()) {
					t.Errorf("%q must match %q, and hold nothing of GitHub's", err, tc.says)
				}
			})
		})
	}
}

func paddedTo(size int) string { return listOf("") + strings.Repeat(" ", size-len(listOf(""))) }

func TestOnlyALiveAnswerIsCapped(t *testing.T) {
	if err := ask(t.Context(), clientOn(answer(200, paddedTo(2<<20)), nil), testToken); err != nil {
		t.Errorf("a live answer of 2 MiB: %v", err)
	}
	got, err := clientOn(answer(401, paddedTo(2<<20+1)), nil).Ask(t.Context(), request(), testToken)
	if codeOf(err) != schema.Unauthorized || got.Exchange.Body != nil {
		t.Errorf("a larger refusal: %v, with %d bytes kept", err, len(got.Exchange.Body))
	}
	recorded := Exchange{Status: http.StatusOK, Body: []byte(paddedTo(8 << 20))}
	if _, err := recorded.Result(request()); err != nil {
		t.Errorf("a recorded answer of 8 MiB: %v", err)
	}
}
