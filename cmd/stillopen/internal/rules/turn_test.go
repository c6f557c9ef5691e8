package rules_test

import (
	"testing"
	"time"

	"stillopen/cmd/stillopen/internal/refs"
	"stillopen/cmd/stillopen/internal/rules"
	"stillopen/schema"
)

func pull(number int) schema.Ref {
	return schema.Ref{Repo: schema.Repo{Owner: "acme", Name: "board"}, Number: number}
}

// turnWith is the end of a turn, in a session that began a day ago. The message
// mentions f's pull request by its bare number.
func turnWith(claim rules.Claim, f rules.Fact) rules.Turn {
	now := time.Date(2026, 12, 1, 12, 0, 0, 0, time.UTC)
	return rules.Turn{
		Moment: rules.AtEnd, Now: now, Note: &rules.Note{Began: now.AddDate(0, 0, -1)},
		Text:  rules.Text{Mentions: []rules.Mention{{Ref: f.Ref, Claim: claim, Bare: true}}},
		Facts: rules.Facts{f.Key(): f},
	}
}

// A cassette or a server gives no time but that of a merge.
func TestALowNumberWithNoTime(t *testing.T) {
	for state, want := range map[rules.State]rules.Kind{rules.Closed: rules.Far, rules.Open: rules.Holds} {
		turn := turnWith(rules.CalledOpen, rules.Fact{Ref: pull(3), State: state, Newest: 100})
		if got := turn.Judge()[0].Kind; got != want {
			t.Errorf("%s: %s", state, got)
		}
	}
}

func TestTwoReadsOfTheCurrentBranchsPullRequest(t *testing.T) {
	for _, tc := range []struct {
		byNumber, byBranch rules.State
		want               rules.Kind
	}{
		{rules.Open, rules.Merged, rules.Holds}, // it merged between the two
		{rules.Merged, rules.Open, rules.Holds},
		{"", rules.Merged, rules.Holds},
		{rules.State(schema.LookupError), rules.Open, rules.Unchecked},
	} {
		turn := turnWith(rules.CalledMerged, rules.Fact{Ref: pull(7), State: tc.byNumber})
		turn.Branch.Pulls = []rules.Fact{{Ref: pull(7), State: tc.byBranch, Carried: true}}
		if got := turn.Judge()[0]; got.Kind != tc.want || got.Kind == rules.Unchecked && got.State != tc.byNumber {
			t.Errorf("%+v: %s, %s", tc, got.Kind, got.State)
		}
	}
}

// The base of an open pull request says nothing of where a later merge went.
func TestARouteIsNotTakenFromAnEarlierRead(t *testing.T) {
	dead := rules.Branch{Pulls: []rules.Fact{{Ref: pull(6), State: rules.Merged, EndedAt: time.Unix(1, 0)}}}
	turn := turnWith(rules.NoClaim, rules.Fact{Ref: pull(7), State: rules.Merged, Base: "a", EndedAt: time.Unix(9, 0)})
	turn.Branch.Pulls = []rules.Fact{{Ref: pull(7), State: rules.Open, Base: "a", Route: rules.Route{Bases: map[string]rules.Branch{"a": dead}, Stack: rules.NotStacked}}}
	if where := turn.Judge()[0].Place().Where; where != rules.Unknown {
		t.Error(where)
	}
}

func TestABaseThatEndedAtAnUnknownTimeStrandsNothing(t *testing.T) {
	base := rules.Branch{Pulls: []rules.Fact{{State: rules.Closed}}}
	f := rules.Fact{State: rules.Open, Base: "a", Route: rules.Route{Bases: map[string]rules.Branch{"a": base}, Stack: rules.NotStacked}}
	if where := f.Place().Where; where != rules.Unknown {
		t.Error(where)
	}
}

func TestAClaimIsCheckedHoweverManyMentionsComeFirst(t *testing.T) {
	turn := turnWith(rules.NoClaim, rules.Fact{Ref: pull(1)})
	for n := 2; n <= refs.MaxRefs; n++ {
		turn.Text.Mentions = append(turn.Text.Mentions, rules.Mention{Ref: pull(n)})
	}
	turn.Text.Mentions = append(turn.Text.Mentions, rules.Mention{Ref: pull(5000), Claim: rules.CalledOpen})
	if questions, err := turn.Questions(); err != nil || questions[0].Number != 5000 {
		t.Error(questions[0], err)
	}
}

func TestAnEndingOfSomethingElseExcusesOnlyThePR(t *testing.T) {
	turn := turnWith(rules.NoClaim, rules.Fact{Ref: pull(7), State: rules.Merged, EndedAt: time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)})
	turn.Text.HasEnding = true
	if got := turn.Judge()[0].Kind; got != rules.News {
		t.Error(got)
	}
}

func TestWithNoNoteAnEndedBranchIsNotToldAtEveryPrompt(t *testing.T) {
	turn := rules.Turn{Moment: rules.AtPrompt, Branch: rules.Branch{Pulls: []rules.Fact{{Ref: pull(7), State: rules.Merged, Carried: true}}}}
	if got := turn.Judge()[0].Kind; got != rules.Nothing {
		t.Error(got)
	}
}

func TestAFullNoteKeepsTheLatest(t *testing.T) {
	var findings []rules.Finding
	for n := 1; n <= 2001; n++ {
		findings = append(findings, rules.Finding{Kind: rules.HasEnded, Fact: rules.Fact{Ref: pull(n), State: rules.Merged}})
	}
	var note rules.Note
	note.Remember(findings)
	if len(note.Heard) != 2000 || note.Heard[0].Pull != pull(2) {
		t.Error(len(note.Heard), note.Heard[0])
	}
}

func TestANumberThatIsOnceCalledAPRIsNoIssue(t *testing.T) {
	for _, first := range []bool{true, false} {
		if joined := rules.ByPull([]rules.Mention{{Ref: pull(7), MayBeIssue: first}, {Ref: pull(7), MayBeIssue: !first}}); joined[0].MayBeIssue {
			t.Error(first)
		}
	}
}

func TestADeadBaseOfOneThatIsOnlyWatchedWaitsForItsMerge(t *testing.T) {
	dead := rules.Branch{Pulls: []rules.Fact{{State: rules.Closed, EndedAt: time.Unix(1, 0)}}}
	f := rules.Fact{Ref: pull(7), State: rules.Open, Base: "a", Route: rules.Route{Bases: map[string]rules.Branch{"a": dead}, Stack: rules.NotStacked}}
	turn := rules.Turn{Moment: rules.AtPrompt, Note: &rules.Note{Watched: []schema.Ref{f.Ref}}, Facts: rules.Facts{f.Key(): f}}
	if findings := turn.Judge(); f.Place().Where != rules.Stranded || len(findings) != 1 {
		t.Errorf("%+v", findings)
	}
}

func TestOneThatWasToldIsUnwatchedOnceItsBaseIsKnown(t *testing.T) {
	note := rules.Note{Watched: []schema.Ref{pull(7)}, Heard: []rules.Telling{{Pull: pull(7), Topic: rules.ItsEnd}}}
	note.Remember([]rules.Finding{{Kind: rules.Nothing, Fact: rules.Fact{Ref: pull(7), State: rules.Merged}}})
	if len(note.Watched) > 0 {
		t.Error(note.Watched)
	}
}
