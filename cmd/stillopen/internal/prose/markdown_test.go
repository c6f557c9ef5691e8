package prose

import (
	"maps"
	"slices"
	"testing"
)

func TestBlocks(t *testing.T) {
	const text = "# a\nb\nc\n- d\n  1. e\n\n```\ncode\n```\n> quote\n\n    code\n\n[f]: g/h\n\ni\n---\n| j |\n|---|\n| k |\n<!--\n-->l"
	want := []block{
		{kind: Heading, text: "# a\n", line: 1, rank: 1},
		{kind: Paragraph, text: "b\nc\n", line: 2, rank: 7},
		{kind: Item, text: "d\n", line: 4, rank: 8},
		{kind: Item, text: "e\n", line: 5, rank: 10},
		{kind: Heading, text: "i\n", line: 16, rank: 2},
		{kind: Header, text: "| j |\n", line: 18, rank: 8},
		{kind: Row, text: "| k |\n", line: 20, rank: 9},
		{kind: Paragraph, text: "l", line: 22, rank: 7},
	}
	if got := slices.Collect(blocks(text)); !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestDefinitions(t *testing.T) {
	got := definitions("[A]: a/b \"title\"\n[^1]: a/note\n[b]: word\n[c]: a/b and more\nd]: a/b")
	if !maps.Equal(got, map[string]string{"a": "a/b"}) {
		t.Error(got)
	}
}

func TestMarkup(t *testing.T) {
	for text, want := range map[string]markup{
		"`a``b` c":            {kind: code, text: "a``b", length: 6},
		"``a":                 {length: 2},
		`[a](<b> "c") d`:      {kind: link, text: "a", target: "b", length: 12},
		"[a][Known] b":        {kind: link, text: "a", target: "x/y", length: 10},
		`<a href="b">c</a> d`: {kind: link, text: "c", target: "b", length: 17},
		"~~a~~ b":             {text: "a", length: 5},
		"<del>a</del> b":      {text: "a", length: 12},
		"<b>a</b>":            {length: 3},
		"<br/>a":              {kind: lineBreak, length: 5},
		"[unknown]":           {},
		"~~a":                 {},
		"<3 a>":               {},
	} {
		in := inline{definitions: map[string]string{"known": "x/y"}}
		if got := in.markup(text); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
