package remote

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// read returns the result in reply, if the tool could have given it for req.
func read(reply []byte, req schema.Request) (*schema.Result, error) {
	var r struct {
		IsError bool `json:"isError"`
		Content [1]struct {
			Text string `json:"text"`
		} `json:"content"`
		Structure jsontext.Value `json:"structuredContent"`
	}
	if json.Unmarshal(reply, &r) != nil {
		return nil, untrusted()
	}
	if r.IsError {
		return nil, reworded(r.Content[0].Text)
	}
	// The rows are counted first, since millions of empty ones would fit in a reply and not in memory.
	var page struct {
		Rows []struct{} `json:"pullRequests"`
	}
	var result schema.Result
	if json.Unmarshal(r.Structure, &page) != nil || len(page.Rows) > req.Limit || json.Unmarshal(r.Structure, &result) != nil {
		return nil, untrusted()
	}
	// Decoding passes over a key that is missing, unknown or wrongly null. Encoding again shows it.
	again, err := json.Marshal(result)
	exact := err == nil && sameJSON(string(again), string(r.Structure)) && sameJSON(string(again), r.Content[0].Text)
	if !exact || result.Count != len(page.Rows) || slices.ContainsFunc(result.PullRequests, malformed) || !answers(&result, req.BelievedOpen) {
		return nil, untrusted()
	}
	return &result, nil
}

func sameJSON(a, b string) bool {
	x, y := jsontext.Value(a), jsontext.Value(b)
	return x.Canonicalize() == nil && y.Canonicalize() == nil && string(x) == string(y)
}

// answers reports whether r has a sound verdict for each of asked, in that order, and no other.
func answers(r *schema.Result, asked []int) bool {
	if asked == nil || r.Belief == nil {
		return asked == nil && r.Belief == nil && r.CheckedAt == ""
	}
	rest := *r.Belief // each number must be first in what is left of a bucket
	for _, n := range asked {
		switch {
		case len(rest.StillOpen) > 0 && rest.StillOpen[0] == n:
			rest.StillOpen = rest.StillOpen[1:]
		case len(rest.Falsified) > 0 && rest.Falsified[0].Number == n && ended(rest.Falsified[0]):
			rest.Falsified = rest.Falsified[1:]
		case len(rest.Unverifiable) > 0 && rest.Unverifiable[0].Number == n: // an unknown reason would not have encoded
			rest.Unverifiable = rest.Unverifiable[1:]
		default:
			return false
		}
	}
	return len(rest.StillOpen)+len(rest.Falsified)+len(rest.Unverifiable) == 0 && isTime(r.CheckedAt) && strings.HasSuffix(r.CheckedAt, "Z")
}

func ended(f schema.Falsified) bool {
	return f.State == "CLOSED" && f.MergedAt == nil || f.State == "MERGED" && f.MergedAt != nil && isTime(*f.MergedAt)
}

// isTime holds to RFC 3339, as time.Parse does not.
func isTime(s string) bool {
	quoted, err := jsontext.AppendQuote(nil, s)
	return err == nil && json.Unmarshal(quoted, new(time.Time)) == nil
}

func malformed(p schema.PullRequest) bool {
	words := []*string{&p.URL, &p.State, &p.BaseRefName, &p.HeadRefName, &p.HeadRefOid, p.ReviewDecision, p.MergeStateStatus}
	return p.Number < 1 || p.URL == "" || p.State == "" || slices.ContainsFunc(words, notOneWord) ||
		!isTime(p.CreatedAt) || p.MergedAt != nil && !isTime(*p.MergedAt) || strings.ContainsFunc(p.Title, invisible) ||
		p.Author != nil && p.Author.Login == "" || p.ReviewRequests != nil && slices.ContainsFunc(*p.ReviewRequests, unknownKind)
}

func notOneWord(s *string) bool {
	return s != nil && strings.ContainsFunc(*s, func(r rune) bool { return r <= ' ' })
}

func unknownKind(r schema.ReviewRequest) bool {
	return !slices.Contains([]string{"bot", "mannequin", "team", "unknown", "user"}, r.Kind)
}

// invisible reports whether the tool removes r from titles. A test keeps the two alike.
func invisible(r rune) bool {
	return unicode.IsControl(r) || 0xE0000 <= r && r <= 0xE007F || strings.ContainsRune("\u200B\u2060\uFEFF\u202A\u202B\u202C\u202D\u202E\u2066\u2067\u2068\u2069", r)
}
