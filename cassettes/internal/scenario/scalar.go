package scenario

import (
	"encoding/hex"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"stillopen/schema"
)

// A reader takes a value as a T, or refuses it. Each goes by the text of a
// scalar, never by the type that YAML would guess from it: a title may be
// 1.10, a commit all digits, and a time quoted or not.
type reader[T any] = func(value) (T, error)

func into[T any](target *T, read reader[T]) func(value) error {
	return func(v value) (err error) {
		*target, err = read(v)
		return err
	}
}

func orNull[T any](read reader[T]) reader[*T] {
	return func(v value) (*T, error) {
		if v.isNull() {
			return nil, nil
		}
		t, err := read(v)
		return &t, err
	}
}

func text(v value) (string, error) {
	if !v.isText() {
		return "", v.slip("give text, in quotes if need be, not %s", v)
	}
	return v.node.Value, nil
}

// word is text that cannot be empty.
func word(v value) (string, error) {
	if v.isText() && v.node.Value == "" {
		return "", v.slip("give some text, or leave the key out")
	}
	return text(v)
}

// commitID takes a word of under 40 characters as it is, so that a test can write
// "abc". A longer one was meant as a commit's id, and must be one.
func commitID(v value) (string, error) {
	const sha1, sha256 = 40, 64
	n := utf8.RuneCountInString(v.node.Value)
	if _, notHex := hex.DecodeString(v.node.Value); n >= sha1 && (notHex != nil || n != sha1 && n != sha256) {
		return "", v.slip("give a commit's id of 40 or 64 hex digits, as git rev-parse prints it, not %s", v)
	}
	return word(v)
}

// oneOf takes one of the choices, in any case.
func oneOf[T ~string](choices ...T) reader[T] {
	return func(v value) (T, error) {
		for _, choice := range choices {
			if strings.EqualFold(v.node.Value, string(choice)) {
				return choice, nil
			}
		}
		return "", v.slip("give one of %s, not %s", join(choices), v)
	}
}

func join[T ~string](words []T) string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = string(w)
	}
	return strings.Join(all, ", ")
}

func boolean(v value) (bool, error) {
	s, err := oneOf("true", "false")(v)
	return s == "true", err
}

// number refuses a leading zero, which to YAML means octal.
func number(v value) (int, error) {
	n, err := strconv.Atoi(v.node.Value)
	if err != nil || n < 1 || n > schema.MaxNumber || strconv.Itoa(n) != v.node.Value {
		return 0, v.slip("give a number from 1 to %d in plain digits, not %s", schema.MaxNumber, v)
	}
	return n, nil
}

// moment returns a time as GitHub writes one, in RFC 3339 and UTC. It also
// takes the forms in which date and YAML libraries write one.
func moment(v value) (string, error) {
	s := strings.ToUpper(v.node.Value)
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05",
		time.DateTime + "Z07:00", time.DateTime + " Z07:00", time.DateTime, time.DateOnly,
	} {
		t, err := time.Parse(layout, s)
		t = t.UTC()
		if err != nil || t.Year() < 1970 || t.Year() > 9999 {
			continue
		}
		if strings.HasPrefix(s, t.Format("2006-01-02T15:04:05.")) && strings.HasSuffix(s, "Z") {
			return s, nil // with its fraction of a second as it was written
		}
		return t.Format(time.RFC3339Nano), nil
	}
	return "", v.slip("give a time such as 2026-07-30T09:15:00Z, not %s", v)
}

// timeOf parses what [moment] returned. It gives the zero time for "".
func timeOf(s string) time.Time {
	t, _ := time.Parse(time.RFC3339, s)
	return t
}
