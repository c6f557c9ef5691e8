package prose

import (
	"slices"
	"strings"
)

const digits = "0123456789"

func isDigit(c rune) bool { return '0' <= c && c <= '9' }
func isLower(c rune) bool { return 'a' <= c && c <= 'z' }
func isAlnum(c rune) bool { return isDigit(c) || isLower(c) || 'A' <= c && c <= 'Z' }

// span returns how many bytes at the start of s are ok.
func span(s string, ok func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, ok)) }

// run returns how many bytes at the start of s are among chars.
func run(s, chars string) int { return len(s) - len(strings.TrimLeft(s, chars)) }

func isAny(word string, choices ...string) bool { return slices.Contains(choices, word) }

// cutAny removes the first of the prefixes that s has, in any case.
func cutAny(s string, prefixes ...string) (string, bool) {
	for _, p := range prefixes {
		// Most differ in their first byte, whatever its case.
		if len(s) >= len(p) && s[0]|0x20 == p[0]|0x20 && strings.EqualFold(s[:len(p)], p) {
			return s[len(p):], true
		}
	}
	return s, false
}
