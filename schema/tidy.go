package schema

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// blank reports whether v is how some client spells "not given".
func blank(v jsontext.Value) bool {
	s, ok := text(v)
	return ok && s == "" || v.Kind() == 'n'
}

// text returns v without outer spaces, if v is a string.
func text(v jsontext.Value) (string, bool) {
	var s string
	if v.Kind() != '"' || json.Unmarshal(v, &s, jsontext.AllowInvalidUTF8(true)) != nil {
		return "", false
	}
	return strings.TrimSpace(s), true
}

// integer reads a JSON number whose value is exactly an integer: 30, 30.0 or
// 3e1, but not 30.000000000000001, which a float64 would round.
func integer(s string) (int, bool) {
	if n, err := strconv.Atoi(s); err == nil {
		return n, true
	}
	// The float bounds the exponent, so that the exact check stays cheap.
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || len(s) > 64 || math.Abs(f) > MaxNumber || !jsontext.Value(s).IsValid() {
		return 0, false
	}
	if f == 0 {
		return 0, strings.Trim(s, "-0.") == ""
	}
	exact, ok := new(big.Rat).SetString(s)
	return int(f), ok && exact.IsInt()
}

// numberList reads an array of numbers, a string that holds such an array or
// a plain list, or a lone number. Failing that, it returns the offending part.
func numberList(v jsontext.Value) (numbers []int, offender jsontext.Value) {
	items := []jsontext.Value{v}
	if array, ok := arrayItems(v); ok {
		items = array
	} else if s, ok := text(v); ok {
		return numberWords(s, v)
	}
	numbers = make([]int, len(items))
	for i, item := range items {
		n, ok := numberItem(item)
		if !ok {
			return nil, item
		}
		numbers[i] = n
	}
	return numbers, nil
}

// arrayItems returns the items of an array, or of a string that holds one.
func arrayItems(v jsontext.Value) (items []jsontext.Value, ok bool) {
	if s, ok := text(v); ok {
		v = jsontext.Value(s)
	}
	if v.Kind() != '[' || json.Unmarshal(v, &items, jsontext.AllowInvalidUTF8(true)) != nil {
		return nil, false
	}
	return items, true
}

// numberWords reads a plain list such as "1, #2", which was sent as v.
func numberWords(s string, v jsontext.Value) (numbers []int, offender jsontext.Value) {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		n, ok := ParseNumber(word)
		if !ok {
			return nil, v
		}
		numbers = append(numbers, n)
	}
	if numbers == nil {
		return nil, v
	}
	return numbers, nil
}

func numberItem(v jsontext.Value) (int, bool) {
	if s, ok := text(v); ok {
		return ParseNumber(s)
	}
	return integer(string(v))
}

// ParseNumber reads a pull request's number as people write it: 12 or #12.
// It refuses a leading zero, since 024 is more likely the end of 1,024.
func ParseNumber(word string) (int, bool) {
	digits := strings.TrimPrefix(word, "#")
	n, err := strconv.ParseUint(digits, 10, 31)
	return int(n), err == nil && digits[0] != '0'
}
