// Package verify says what a claim about a pull request is worth. It is handed
// the facts, and asks nobody.
//
// Each claim has one function, a table in which the first row that fits decides.
// Only what GitHub or the clone plainly contradicts is [Refuted]: a hook sends an
// agent back for that, and one that does so wrongly gets uninstalled.
package verify

import (
	"fmt"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/phrase"
	"stillopen/github"
)

// A Read is one look at a pull request, on GitHub and in the clone.
type Read struct {
	github.Pull
	Unpushed github.YesNo // its local branch has commits that GitHub lacks
}

// Reads are the looks that a claim is judged by.
type Reads struct {
	Read         // the latest
	Earlier Read // zero unless there were two
}

// A Verdict is what a claim is worth.
type Verdict int

// The verdicts.
const (
	Moot      Verdict = iota // it is about an open pull request, and this one has ended
	Holds                    // the facts bear it out
	Unchecked                // what it needs could not be read
	Doubted                  // the facts do not bear it out, and do not refute it
	Refuted
)

// A Judgement is a verdict on one claim.
type Judgement struct {
	Claim   claims.Predicate
	Verdict Verdict
	Why     string    // the rest of a sentence: "its checks are failing"
	Trouble []Trouble // that Why tells of
}

// A rule says how a claim is worded and judged.
type rule struct {
	called string // "#12 is called ..."
	judge  func(Reads) Judgement
}

func ruleFor(claim claims.Predicate) rule {
	return [...]rule{
		claims.Open:        {"open", open},
		claims.Merged:      {"merged", merged},
		claims.Green:       {"green", green},
		claims.Approved:    {"approved", approved},
		claims.NoConflicts: {"free of conflicts", noConflicts},
		claims.Ready:       {"ready to merge", ready},
		claims.Pushed:      {"pushed", pushed},
	}[claim]
}

// OfState are the claims that a pull request's state decides. The others need its standing.
func OfState() claims.Set { return claims.SetOf(claims.Open, claims.Merged) }

// Judge returns the verdict on a claim.
func Judge(claim claims.Predicate, r Reads) Judgement {
	var j Judgement
	switch {
	case r.State == "":
		j = Judgement{Verdict: Unchecked, Why: string(r.Doubt)}
	case r.HasEnded() && !OfState().Has(claim):
		j = Judgement{Verdict: Moot}
	default:
		j = ruleFor(claim).judge(r)
	}
	j.Claim = claim
	if j.Verdict == Refuted || j.Verdict == Doubted {
		j.Why += olderCode(r.Read, j.Trouble)
	}
	return j
}

// MayLag reports whether a first read contradicts some claims in a way that only
// a second can confirm. GitHub can take seconds to show a merge or a push.
func MayLag(made claims.Set, first Read) bool {
	for claim := range made.All() {
		once := Judge(claim, Reads{Read: first})
		twice := Judge(claim, Reads{Read: first, Earlier: first})
		if once.Verdict != twice.Verdict {
			return true
		}
	}
	return false
}

// Sentence says what was found of a claim that does not hold. It has no full stop.
func (j Judgement) Sentence(p github.Pull) string {
	called := fmt.Sprintf("%s is called %s", p.Ref, ruleFor(j.Claim).called)
	switch j.Verdict {
	case Unchecked:
		return called + ", and could not be checked: " + j.Why
	case Doubted:
		return called + ", which is in doubt: " + j.Why
	default:
		return called + ", but " + j.Why
	}
}

func holds() Judgement { return Judgement{Verdict: Holds} }

func unchecked(why string) Judgement { return Judgement{Verdict: Unchecked, Why: why} }

func doubted(why string, trouble ...Trouble) Judgement {
	return Judgement{Verdict: Doubted, Why: why, Trouble: trouble}
}

func refuted(why string, trouble ...Trouble) Judgement {
	return Judgement{Verdict: Refuted, Why: why, Trouble: trouble}
}

const readOnce = "GitHub may be lagging, and a second read did not settle it"

func open(r Reads) Judgement {
	if r.HasEnded() {
		return refuted(phrase.Verdict(r.Pull))
	}
	return holds()
}

func merged(r Reads) Judgement {
	switch {
	case r.State == github.Merged:
		return holds()
	case r.State == github.Open && r.Earlier.State != github.Open:
		return unchecked(readOnce)
	default:
		return refuted(phrase.Fate(r.Pull))
	}
}
