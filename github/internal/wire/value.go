package wire

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A value is what stands under one key of an answer: its JSON text, or one of
// the constants below.
type value string

const (
	absent   value = ""
	null     value = "null"
	anObject value = "{}" // an object whose members are in slots of their own
	anArray  value = "[]" // an array whose items were read one by one
	repeated value = "?"  // the key occurs twice
)

func (v value) missing() bool { return v == absent || v == null }

func (v value) isText() bool { return strings.HasPrefix(string(v), `"`) }

func (v value) isObject() bool { return v == anObject }

func (v value) isBool() bool { return v == "true" || v == "false" }

// text returns the string that v holds, or "" if v is not a string.
func (v value) text() string {
	if !v.isText() {
		return ""
	}
	if s := string(v[1 : len(v)-1]); !strings.Contains(s, `\`) && utf8.ValidString(s) {
		return s
	}
	s, _ := jsontext.AppendUnquote(nil, v) // fails only for invalid UTF-8, which it replaces
	return string(s)
}

// optional returns the string that v holds, or nil if v is not a string.
func (v value) optional() *string {
	if !v.isText() {
		return nil
	}
	return new(v.text())
}

// positive returns the number that v spells in plain digits, or else 0.
func (v value) positive() int {
	if v == absent || v[0] < '1' || v[0] > '9' {
		return 0
	}
	n, err := strconv.Atoi(string(v))
	if err != nil {
		return 0
	}
	return n
}

// time reads an RFC 3339 string. The JSON decoder holds to the RFC, where
// time.Parse lets a one-digit hour or a 24-hour offset pass.
func (v value) time() (t time.Time, ok bool) {
	ok = v.isText() && json.Unmarshal([]byte(v), &t) == nil
	return t, ok
}

func (v value) isTime() bool {
	_, ok := v.time()
	return ok
}
