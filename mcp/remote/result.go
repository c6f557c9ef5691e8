package remote

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stillopen/schema"
)

// read returns the result in reply, if it answers req. It ignores keys that it
// does not know, so that a server can be upgraded before its clients.
func read(reply []byte, req schema.Request) (*schema.Result, error) {
	// The rows are first only counted, since millions of empty ones would fit in a reply and not in memory.
	var outline toolResult[struct {
		Rows []struct{} `json:"pullRequests"`
	}]
	err := json.Unmarshal(reply, &outline)
	switch rows := outline.Result.Rows; {
	case err == nil && outline.IsError && len(outline.Content) > 0:
		return nil, reworded(outline.Content[0].Text)
	case err != nil, outline.IsError, rows == nil, len(rows) > req.Limit:
		return nil, untrusted()
	}

	var whole toolResult[schema.Result]
	if json.Unmarshal(reply, &whole) != nil || !sound(&whole.Result, req.BelievedOpen) {
		return nil, untrusted()
	}
	if whole.Result.Belief != nil {
		sortAs(req.BelievedOpen, whole.Result.Belief)
	}
	return &whole.Result, nil
}

// A toolResult is the part of MCP's CallToolResult that we read.
type toolResult[Structure any] struct {
	IsError bool `json:"isError"`
	Content []struct {
		Text string `json:"text"`
	} `json:"content"`
	Result Structure `json:"structuredContent"`
}

// sound reports whether r has one verdict for each of asked and no other, and
// only the states, reasons and times that the tool gives.
func sound(r *schema.Result, asked []int) bool {
	if r.Count != len(r.PullRequests) || slices.ContainsFunc(r.PullRequests, malformed) {
		return false
	}
	if asked == nil || r.Belief == nil {
		return asked == nil && r.Belief == nil && r.CheckedAt == ""
	}
	judged := slices.Clone(r.Belief.StillOpen)
	for _, f := range r.Belief.Falsified {
		if !ended(f) {
			return false
		}
		judged = append(judged, f.Number)
	}
	for _, u := range r.Belief.Unverifiable {
		if !slices.Contains(schema.Reasons(), u.Reason) {
			return false
		}
		judged = append(judged, u.Number)
	}
	slices.Sort(judged)
	inUTC := isTime(r.CheckedAt) && strings.HasSuffix(r.CheckedAt, "Z")
	return inUTC && slices.Equal(judged, slices.Sorted(slices.Values(asked)))
}

// sortAs puts each bucket in the order in which its numbers were asked.
func sortAs(asked []int, b *schema.Belief) {
	order := func(x, y int) int { return slices.Index(asked, x) - slices.Index(asked, y) }
	slices.SortFunc(b.StillOpen, order)
	slices.SortFunc(b.Falsified, func(x, y schema.Falsified) int { return order(x.Number, y.Number) })
	slices.SortFunc(b.Unverifiable, func(x, y schema.Unverifiable) int { return order(x.Number, y.Number) })
}

func ended(f schema.Falsified) bool {
	if f.MergedAt == nil {
		return f.State == "CLOSED"
	}
	return f.State == "MERGED" && isTime(*f.MergedAt)
}

func malformed(p schema.PullRequest) bool {
	return p.Number < 1 || p.State == "" || !isTime(p.CreatedAt) || p.MergedAt != nil && !isTime(*p.MergedAt)
}

// isTime holds to RFC 3339, as time.Parse does not.
func isTime(s string) bool {
	quoted, err := jsontext.AppendQuote(nil, s)
	return err == nil && json.Unmarshal(quoted, new(time.Time)) == nil
}
