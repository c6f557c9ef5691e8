package wire

import (
	"math"
	"strings"
)

const (
	maxPage   = 100 // rows of a list, or reviewers of a row
	maxErrors = 20_000
)

// A reply is the part of an answer that is the same for every query: all but the repository's fields.
type reply struct {
	resolved         bool // there is a repository, and its errors could be read
	errors           []typedError
	documentationURL string
}

// A typedError is what may be relied on in an entry of "errors".
type typedError struct {
	kind string // its type; "" if it has none
	code string // of its extensions
	saml bool

	atRepository bool   // its path is exactly ["repository"]
	alias        string // if its path is exactly ["repository", alias]
	inReviewer   bool   // its path goes through a requestedReviewer
}

// reply walks a whole answer. It calls inside with each key of the repository,
// and beside with each other key of the data. What they read may be trusted only
// if the reply is resolved.
func (s *scanner) reply(inside, beside func(key string)) (r reply) {
	var top, data, repository, errs, url value
	s.object(&top, func(key string) {
		switch key {
		case "data":
			s.object(&data, func(key string) {
				if key == "repository" {
					s.object(&repository, inside)
				} else {
					beside(key)
				}
			})
		case "errors":
			s.array(&errs, maxErrors, func() { r.errors = append(r.errors, s.typedError()) })
		case "documentation_url":
			s.keep(&url)
		}
	})
	switch {
	case !s.finished():
		return reply{}
	case errs != anArray && !errs.missing(): // with the errors unreadable, no row can be trusted
		return reply{documentationURL: url.text()}
	}
	r.resolved = data == anObject && repository == anObject
	r.documentationURL = url.text()
	return r
}

func ignore(string) {}

func (s *scanner) typedError() (e typedError) {
	var entry, kind, path, extensions, code, saml value
	var steps [2]string // the path's first two
	var length int
	var inReviewer bool
	s.object(&entry, func(key string) {
		switch key {
		case "type":
			s.keep(&kind)
		case "path":
			s.array(&path, math.MaxInt, func() {
				step := s.next().text()
				if length < len(steps) {
					steps[length] = step
				}
				length++
				inReviewer = inReviewer || step == "requestedReviewer"
			})
		case "extensions":
			s.object(&extensions, func(key string) {
				switch key {
				case "code":
					s.keep(&code)
				case "saml_failure":
					s.keep(&saml)
				}
			})
		}
	})
	e.kind = kind.text()
	if extensions == anObject {
		e.code = code.text()
		e.saml = saml == "true"
	}
	if path == anArray {
		e.inReviewer = inReviewer
		e.atRepository = steps[0] == "repository" && length == 1
		if steps[0] == "repository" && length == 2 {
			e.alias = steps[1]
		}
	}
	return e
}

// Faults is what an answer's body says of why a call failed.
type Faults struct {
	RateLimited     bool
	AboutRateLimits bool // its documentation_url points to a page on rate limits
	NoRepository    bool
	Forbidden       bool
	SAML            bool // the token is not authorized for single sign-on
	TooHeavy        bool
	UnknownField    bool // the server's schema lacks a field of the query

	// LacksScope means that nothing was resolved, for want of a token's scope.
	LacksScope bool
}

// ReadFaults reads an answer that holds no data, such as one of the REST API.
func ReadFaults(body []byte) Faults { return newScanner(body).reply(ignore, ignore).faults() }

func (r reply) faults() Faults {
	f := Faults{AboutRateLimits: strings.Contains(r.documentationURL, "rate-limit") || strings.Contains(r.documentationURL, "rate_limit")}
	for _, e := range r.errors {
		f.LacksScope = f.LacksScope || e.kind == "INSUFFICIENT_SCOPES" && !r.resolved
		if e.inReviewer {
			continue // it hides one reviewer, so it is not why the call failed
		}
		switch e.kind {
		case "RATE_LIMIT", "RATE_LIMITED":
			f.RateLimited = true
		case "NOT_FOUND":
			f.NoRepository = f.NoRepository || e.atRepository
		case "FORBIDDEN", "INSUFFICIENT_SCOPES":
			f.Forbidden = true
		case "RESOURCE_LIMITS_EXCEEDED":
			f.TooHeavy = true
		}
		f.SAML = f.SAML || e.saml
		f.UnknownField = f.UnknownField || e.code == "undefinedField"
	}
	return f
}
