package claims

import (
	"slices"
	"strings"
	"sync"
)

const longestGap = 6 // in words

type cue struct {
	effect  effect
	pattern string
}

// A pattern is a cue, split up for matching.
type pattern struct {
	effect   effect
	anchored bool       // by ^
	steps    [][]string // the words that may stand at each step
}

type tables struct {
	classes  map[string]class
	patterns map[string][]*pattern // by first word
}

var lexicon = sync.OnceValue(func() tables {
	t := tables{map[string]class{}, map[string][]*pattern{}}
	for class, words := range classes() {
		for word := range strings.FieldsSeq(words) {
			t.classes[word] |= class
		}
	}
	for _, c := range cues() {
		steps, anchored := strings.CutPrefix(c.pattern, "^")
		p := &pattern{effect: c.effect, anchored: anchored}
		for step := range strings.FieldsSeq(steps) {
			p.steps = append(p.steps, strings.Split(step, "|"))
		}
		for _, word := range p.steps[0] {
			t.patterns[word] = append(t.patterns[word], p)
		}
	}
	return t
})

func (t token) is(c class) bool { return t.class&c != 0 }

// match returns the effect and the length of the cue that starts words, or a
// length of 0. first says whether only fillers come before it in its clause.
func match(words []token, first bool) (effect, int) {
	for _, p := range lexicon().patterns[wordAt(words, 0)] {
		if n, ok := follow(p.steps[1:], words, 1); ok && (first || !p.anchored) {
			return p.effect, n
		}
	}
	return ignore, 0
}

// follow matches steps from words[at] on, and returns where they end.
func follow(steps [][]string, words []token, at int) (int, bool) {
	if len(steps) == 0 {
		return at, true
	}
	if steps[0][0] == "$" {
		return at, at == len(words) || words[at].is(boundary|tail)
	}
	skips := steps[0][0] == "…"
	if skips {
		steps = steps[1:]
	}
	for i := at; i < len(words) && i <= at+longestGap; i++ {
		if slices.Contains(steps[0], words[i].word) {
			return follow(steps[1:], words, i+1)
		}
		if words[i].is(boundary) || !skips && !words[i].is(filler) {
			break
		}
	}
	return 0, false
}
