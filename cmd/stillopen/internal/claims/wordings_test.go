package claims_test

import (
	"os"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/claims"
)

// A check reports whether a text is read right, given what it claims of #1 and of no pull request.
type check func(bound, unbound claims.Set) bool

// checks returns the check for each heading of testdata/wordings.txt.
func checks() map[string]check {
	all := map[string]check{
		"claims nothing":      func(bound, unbound claims.Set) bool { return bound|unbound == 0 },
		"claims at most open": func(bound, unbound claims.Set) bool { return (bound|unbound)&^claims.SetOf(claims.Open) == 0 },
	}
	for p := range (^claims.Set(0)).All() {
		all["claims "+p.String()] = func(bound, _ claims.Set) bool { return bound.Has(p) }
		all["does not claim "+p.String()] = func(bound, unbound claims.Set) bool { return !(bound | unbound).Has(p) }
		all["leaves unbound "+p.String()] = func(_, unbound claims.Set) bool { return unbound.Has(p) }
	}
	return all
}

func TestWordings(t *testing.T) {
	file, err := os.ReadFile("testdata/wordings.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(file), "\n== ")[1:] {
		lines := strings.Split(strings.TrimSpace(section), "\n")
		isRight, known := checks()[lines[0]]
		if !known {
			t.Fatalf("unknown heading %q", lines[0])
		}
		for _, line := range lines[1:] {
			reading := read(t, strings.ReplaceAll(line, `\n`, "\n"))
			var bound claims.Set
			for _, m := range reading.Mentions {
				if m.Number == 1 && !m.Elsewhere(home) {
					bound |= m.Claims
				}
			}
			if !isRight(bound, reading.Unbound) {
				t.Errorf("%s: %s: got %s, and unbound %s", lines[0], line, bound, reading.Unbound)
			}
		}
	}
}
