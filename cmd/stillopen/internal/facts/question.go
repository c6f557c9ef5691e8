package facts

import (
	"fmt"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/landing"
	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/verify"
	"stillopen/github"
	"stillopen/schema"
)

// A Question says what must be learned of one pull request, beside its state.
type Question struct {
	schema.Ref
	Claims   claims.Set // learn all that their verdicts need
	Standing bool       // learn its standing, even if no claim needs that
	Follow   When       // learn where its work is
}

func (q Question) needsStanding() bool { return q.Standing || q.Claims&^verify.OfState() != 0 }

// and returns a question that asks all that q and another about the same pull request do.
func (q Question) and(other Question) Question {
	q.Claims |= other.Claims
	q.Standing = q.Standing || other.Standing
	q.Follow.Open = q.Follow.Open || other.Follow.Open
	if other.Follow.Ended && (!q.Follow.Ended || other.Follow.After.Before(q.Follow.After)) {
		q.Follow.Ended = true
		q.Follow.After = other.Follow.After
	}
	return q
}

// A When says in which states a pull request's work is followed. That can take
// more requests. The zero When is never.
type When struct {
	Open, Ended bool
	After       time.Time // if it is set, an ending before this does not count
}

// Always is the [When] for every state.
func Always() When { return When{Open: true, Ended: true} }

func (w When) applies(p github.Pull) bool {
	return w.Open && p.State == github.Open || w.Ended && p.HasEnded() && !p.Ended.Before(w.After)
}

// A Fact is the answer to a [Question]. Sources differ in what they know, so a
// part that is zero is unknown.
type Fact struct {
	verify.Reads
	CheckedAt string // as in a [schema.Result]
	Newest    int    // the number of its repository's newest pull request

	// These two are set if its work was followed.
	Place landing.Place
	Late  landing.Late

	// Failure is that of a call, which left it without a state, a second read or a known place.
	Failure *schema.Error

	// Unfinished is set after a failure, or if time ran out while its work was
	// followed. To ask again may then tell more.
	Unfinished bool

	asked  Question
	branch *foundBy // nil if it was looked up by its number
}

// foundBy is the branch by which a pull request was found, and GitHub's answer about that.
type foundBy struct {
	push        Push
	answer      github.BranchPulls
	beingPushed bool
}

// Facts holds a [Fact] for each pull request that was asked about, by [schema.Ref.Key].
type Facts map[schema.Ref]Fact

// Of returns the zero Fact for a pull request that was not asked about.
func (fs Facts) Of(ref schema.Ref) Fact { return fs[ref.Key()] }

// Choose returns one question for each pull request: all those with a claim, and
// as many others as one run has room for. It fails if there is no room for the claims.
func Choose(questions []Question) (chosen []Question, leftOut bool, _ error) {
	room := quota{pulls: map[schema.Ref]int{}, repos: map[schema.Repo]bool{}}
	for _, q := range questions {
		if q.Claims != 0 && !room.take(q) {
			const tooMuch = "too much is claimed: the limit is %d pull requests in %d repositories; scan a part at a time"
			return nil, false, fmt.Errorf(tooMuch, refs.MaxRefs, refs.MaxRepos)
		}
	}
	for _, q := range questions {
		if !room.take(q) {
			leftOut = true
		}
	}
	return room.taken, leftOut, nil
}

// A quota holds as many pull requests as one run may look up.
type quota struct {
	taken []Question
	pulls map[schema.Ref]int // where each is in taken
	repos map[schema.Repo]bool
}

// take reports whether q's pull request is among those taken, now or before.
func (room *quota) take(q Question) bool {
	key := q.Key()
	if i, taken := room.pulls[key]; taken {
		room.taken[i] = room.taken[i].and(q)
		return true
	}
	if len(room.pulls) == refs.MaxRefs || len(room.repos) == refs.MaxRepos && !room.repos[key.Repo] {
		return false
	}
	room.pulls[key] = len(room.taken)
	room.repos[key.Repo] = true
	room.taken = append(room.taken, q)
	return true
}
