package github

import (
	"slices"
	"strings"
)

// A fieldSet is a set of the optional fields of a pull request. A server may
// lack one, or a token may not read it, and that must cost no other field.
type fieldSet uint32

const (
	draftField fieldSet = 1 << iota
	mergeableField
	decisionField
	approvalsField
	rollupField
	timelineField
	stackField

	standingFields = draftField | mergeableField | decisionField | approvalsField | rollupField
	historyFields  = timelineField | stackField
)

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

// A fallback is the optional fields that are still worth asking for.
type fallback struct {
	usable   fieldSet
	suspect  fieldSet   // left out for now, on a guess
	suspects []fieldSet // the guesses to come
}

func newFallback(wanted fieldSet) *fallback {
	return &fallback{usable: wanted, suspects: []fieldSet{rollupField, timelineField, stackField, wanted}}
}

func (f *fallback) current() fieldSet { return f.usable &^ f.suspect }

// drop gives up on some fields.
func (f *fallback) drop(fields fieldSet) { f.usable &^= fields }

// guess answers a refusal that names no field. Each likely field is left out in
// turn, so that it costs no other, and at last all are. Some field must be current.
func (f *fallback) guess() {
	next := slices.IndexFunc(f.suspects, func(suspect fieldSet) bool { return suspect&f.usable != 0 })
	f.suspect = f.suspects[next]
	f.suspects = f.suspects[next+1:]
}
