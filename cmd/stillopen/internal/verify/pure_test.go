package verify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestVerdictsHaveNoInputOutputOrClock(t *testing.T) {
	impure := regexp.MustCompile(`(?m)^\t"(os|io|net|log|context|.*zerolog|.*/facts|.*/git)(/.*)?"$|time\.(Now|Since|Until|Sleep)\(|fmt\.F?[Pp]rint`)
	for _, folder := range []string{".", "../landing"} {
		files, _ := filepath.Glob(folder + "/*.go") // the pattern is valid
		if len(files) == 0 {
			t.Errorf("%s has no code", folder)
		}
		for _, name := range files {
			source, err := os.ReadFile(name)
			if found := impure.Find(source); err != nil || found != nil && !strings.HasSuffix(name, "_test.go") {
				t.Errorf("%s has %s %v", name, found, err)
			}
		}
	}
}
