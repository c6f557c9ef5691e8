package rules_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestRulesHaveNoInputOutputOrClock(t *testing.T) {
	impure := regexp.MustCompile(`(?m)^\t"(os|io|net|log|context|.*zerolog|.*/facts)(/.*)?"$|time\.(Now|Since|Until|Sleep)\(|fmt\.F?[Pp]rint`)
	files, _ := filepath.Glob("*.go") // the pattern is valid
	for _, name := range files {
		source, err := os.ReadFile(name)
		if found := impure.Find(source); err != nil || found != nil && !strings.HasSuffix(name, "_test.go") {
			t.Errorf("%s has %s %v", name, found, err)
		}
	}
}
