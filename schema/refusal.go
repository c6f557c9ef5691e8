package schema

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const argumentNames = "repo, state, limit and believedOpen"

func fault(argument, problem, remedy string) error {
	return fmt.Errorf("%s: %s; %s", argument, problem, remedy)
}

// refusal joins the faults that are not nil, and the misleading keys, into one
// error. With neither it returns nil.
//
// The message stays under 1,000 characters: every echo of the input is
// clipped, and keys that no longer fit are counted instead.
func refusal(faults []error, keys []string) error {
	const roomForKeys = 830

	var b strings.Builder
	for _, err := range faults {
		if err != nil {
			fmt.Fprintf(&b, "%v. ", err)
		}
	}
	for i, key := range keys {
		if i > 0 {
			b.WriteString(", ")
		}
		if b.Len()+len(quote(key)) > roomForKeys {
			fmt.Fprintf(&b, "%d more", len(keys)-i)
			break
		}
		b.WriteString(quote(key))
	}
	if len(keys) > 0 {
		b.WriteString(": not supported, and not safe to ignore; the arguments are exactly " + argumentNames + ".")
	}
	if b.Len() == 0 {
		return nil
	}
	return &Error{Code: InvalidInput, Message: strings.TrimSpace(b.String())}
}

// show returns a short, printable form of a value that a caller sent.
func show(v jsontext.Value) string {
	switch v.Kind() {
	case '"':
		s, _ := text(v)
		return quote(s)
	case '[':
		return "an array"
	case '{':
		return "an object"
	}
	return clip(string(v), 24)
}

func quote(s string) string { return clip(strconv.Quote(s), 60) }

// clip cuts s to about most bytes, and marks the cut.
func clip(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "…"
}
