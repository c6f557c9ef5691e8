package wire

import "strings"

// Faults is what an answer's body says of why a call failed.
type Faults struct {
	RateLimited     bool
	AboutRateLimits bool // its documentation_url points to a page on rate limits
	NoRepository    bool
	Forbidden       bool
	SAML            bool // the token is not authorized for single sign-on
	TooHeavy        bool

	// UnknownFields names the fields of the query that the server's schema
	// lacks. A name is "" if the server did not give it.
	UnknownFields []string

	// LacksScope means that nothing was resolved, for want of a token's scope.
	LacksScope bool
}

// Faults sums up the reply's errors.
func (r Reply) Faults() Faults {
	url := r.documentationURL
	f := Faults{AboutRateLimits: strings.Contains(url, "rate-limit") || strings.Contains(url, "rate_limit")}
	for _, e := range r.errors {
		if e.kind == "INSUFFICIENT_SCOPES" && !r.Resolved {
			f.LacksScope = true
		}
		if e.inReviewer() {
			continue // it hides one reviewer, so it is not why the call failed
		}
		switch e.kind {
		case "RATE_LIMIT", "RATE_LIMITED":
			f.RateLimited = true
		case "NOT_FOUND":
			f.NoRepository = f.NoRepository || e.path == Repository
		case "FORBIDDEN", "INSUFFICIENT_SCOPES":
			f.Forbidden = true
		case "RESOURCE_LIMITS_EXCEEDED":
			f.TooHeavy = true
		}
		if e.saml {
			f.SAML = true
		}
		if e.undefined {
			f.UnknownFields = append(f.UnknownFields, e.field)
		}
	}
	return f
}
