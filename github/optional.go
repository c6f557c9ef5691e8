package github

import (
	"slices"
	"strings"
)

// A fieldSet is a set of the optional fields of a pull request. A server may
// lack one, or a token may not read it, and that must cost no other field.
type fieldSet uint32

// The fields, with those first that a token is likeliest to be refused.
const (
	rollupField fieldSet = 1 << iota
	timelineField
	stackField
	approvalsField
	decisionField
	mergeableField
	draftField

	standingFields = draftField | mergeableField | decisionField | approvalsField | rollupField
	historyFields  = timelineField | stackField
)

// first returns the set's first field, which is its lowest bit.
func (set fieldSet) first() fieldSet { return set & -set }

// An optionalField says how a field is asked for and how it is answered.
type optionalField struct {
	field     fieldSet
	names     []string // in GitHub's schema, and any aliases
	selection string
}

func optionalFields() []optionalField {
	return []optionalField{
		{draftField, []string{"isDraft"}, `isDraft`},
		{mergeableField, []string{"mergeable"}, `mergeable`},
		{decisionField, []string{"reviewDecision"}, `reviewDecision`},
		{approvalsField, []string{"reviews"}, `reviews(states:[APPROVED],first:1){totalCount}`},
		{rollupField, []string{"statusCheckRollup"}, `statusCheckRollup{state}`},
		{timelineField, []string{"timelineItems", "forcePushed", "baseDeleted"},
			`forcePushed:timelineItems(itemTypes:[HEAD_REF_FORCE_PUSHED_EVENT],last:1){nodes{...on HeadRefForcePushedEvent{createdAt}}} ` +
				`baseDeleted:timelineItems(itemTypes:[BASE_REF_DELETED_EVENT],last:1){nodes{...on BaseRefDeletedEvent{createdAt}}}`},
		{stackField, []string{"stack"}, `stack{id}`},
	}
}

// fieldsNamed returns the optional fields that have one of these names.
func fieldsNamed(names ...string) (set fieldSet) {
	for _, f := range optionalFields() {
		if slices.ContainsFunc(f.names, func(name string) bool { return slices.Contains(names, name) }) {
			set |= f.field
		}
	}
	return set
}

// selection returns the part of a query that selects the set's fields.
func (set fieldSet) selection() string {
	var text strings.Builder
	for _, f := range optionalFields() {
		if set&f.field != 0 {
			text.WriteString(" " + f.selection)
		}
	}
	return text.String()
}

// optional returns the optional fields that q asks for.
func (q Query) optional() (set fieldSet) {
	if q.Standing {
		set |= standingFields
	}
	if q.History {
		set |= historyFields
	}
	return set
}
