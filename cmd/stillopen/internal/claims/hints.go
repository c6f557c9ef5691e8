package claims

import (
	"slices"

	"stillopen/cmd/stillopen/internal/prose"
	"stillopen/schema"
)

// hints are the little that counts of a text's quotations and JSON.
type hints struct {
	ended      []schema.Ref
	namesThePR bool
	hasEnding  bool
}

// hints returns the hints of a text that was read as if it had no quotation marks.
func (r *reader) hints() hints {
	h := hints{namesThePR: r.namesThePR, hasEnding: r.hasEnding}
	for _, p := range r.places {
		inEndedObject := p.Object != nil && (r.endedObjects[p.Object] || r.endedObjects[p.Object.Outer])
		if inEndedObject || p.record().claims()&internal != 0 {
			h.ended = append(h.ended, p.Ref)
		}
	}
	return h
}

// noteField takes note of a field of JSON such as "state": "MERGED".
func (r *reader) noteField(f *prose.Field) {
	endings := []string{"merged", "mergedat", "merged_at", "ismerged", "closed", "closedat", "closed_at", "landed"}
	if slices.Contains(endings, f.Text) {
		r.endedObjects[f.Object] = true
		r.hasEnding = true
	}
}
