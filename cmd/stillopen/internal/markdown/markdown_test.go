package markdown_test

import (
	"maps"
	"slices"
	"testing"

	"stillopen/cmd/stillopen/internal/markdown"
)

func TestBlocks(t *testing.T) {
	const text = "# a\nb\nc\n- d\n  1. e\n\n```\ncode\n```\n> quote\n\n    code\n\n[f]: g/h\n\ni\n---\n| j |\n|---|\n| k |\n<!--\n-->l"
	want := []markdown.Block{
		{Kind: markdown.Heading, Text: "# a\n", Line: 1, Rank: 1},
		{Kind: markdown.Paragraph, Text: "b\nc\n", Line: 2, Rank: 7},
		{Kind: markdown.Item, Text: "d\n", Line: 4, Rank: 8},
		{Kind: markdown.Item, Text: "e\n", Line: 5, Rank: 10},
		{Kind: markdown.Heading, Text: "i\n", Line: 16, Rank: 2},
		{Kind: markdown.Header, Text: "| j |\n", Line: 18, Rank: 8},
		{Kind: markdown.Row, Text: "| k |\n", Line: 20, Rank: 9},
		{Kind: markdown.Paragraph, Text: "l", Line: 22, Rank: 7},
	}
	if got := slices.Collect(markdown.Blocks(text)); !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestDefinitions(t *testing.T) {
	got := markdown.Definitions("[A]: a/b \"title\"\n[^1]: a/note\n[b]: word\n[c]: a/b and more\nd]: a/b")
	if !maps.Equal(got, map[string]string{"a": "a/b"}) {
		t.Error(got)
	}
}

func TestSpans(t *testing.T) {
	for text, want := range map[string]markdown.Span{
		"`a``b` c":            {Kind: markdown.Code, Text: "a``b", Length: 6},
		"``a":                 {Length: 2},
		`[a](<b> "c") d`:      {Kind: markdown.Link, Text: "a", Target: "b", Length: 12},
		"[a][Known] b":        {Kind: markdown.Link, Text: "a", Target: "x/y", Length: 10},
		`<a href="b">c</a> d`: {Kind: markdown.Link, Text: "c", Target: "b", Length: 17},
		"~~a~~ b":             {Text: "a", Length: 5},
		"<del>a</del> b":      {Text: "a", Length: 12},
		"<b>a</b>":            {Length: 3},
		"<br/>a":              {Kind: markdown.Break, Length: 5},
		"[unknown]":           {},
		"~~a":                 {},
		"<3 a>":               {},
	} {
		inline := markdown.Inline{Definitions: map[string]string{"known": "x/y"}}
		if got := inline.Span(text); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
