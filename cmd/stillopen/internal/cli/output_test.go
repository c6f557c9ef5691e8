package cli

import (
	"errors"
	"strings"
	"testing"

	"stillopen/github"
)

func TestOutputForATerminal(t *testing.T) {
	var out strings.Builder
	complain(&out, errors.New("bad\x1b[2J\u202e\nfile"))
	for _, v := range []github.Pull{{State: github.Open}, {State: github.Merged, MergedAt: "noon"}, {State: "unresolved"}} {
		out.WriteString(describe(v, true) + "\n")
	}
	want := `stillopen: bad\x1b[2J\u202e\nfile` + "\n\x1b[32mopen\x1b[0m\n\x1b[31mmerged\x1b[0m at noon\n\x1b[33munresolved\x1b[0m (could not be checked)\n"
	if out.String() != want {
		t.Errorf("got %q", &out)
	}
}
