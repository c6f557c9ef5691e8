package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"stillopen/schema"
)

func page(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// In these pages, an sh block with a text block right after it is an example
// and its output. A comment "<!-- test: LINE -->" is a line of testscript.
func TestExamplesInTheDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	step := regexp.MustCompile("<!-- test: (.*) -->|```sh\n((?:[^`]|`[^`])*)```\n\n```text\n([^`]*)```")
	params := scriptParams()
	params.Dir = t.TempDir()
	for name, examples := range map[string]int{"replay.md": 4, "commands.md": 2} {
		var script, files strings.Builder
		for i, m := range step.FindAllStringSubmatch(page(t, name), -1) {
			if m[1] != "" {
				fmt.Fprintln(&script, m[1])
				continue
			}
			fmt.Fprintf(&script, "exec sh %d.sh\ncmp stdout %[1]d.txt\n", i)
			fmt.Fprintf(&files, "-- %d.sh --\n%s\nexit 0\n-- %[1]d.txt --\n%[3]s", i, m[2], m[3])
			examples--
		}
		if examples != 0 {
			t.Errorf("%s: the count of examples is off by %d", name, -examples)
		}
		if err := os.WriteFile(filepath.Join(params.Dir, name+".txtar"), []byte(script.String()+files.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, params)
}

func TestTheDocsNameEveryFlagAndCode(t *testing.T) {
	commands, failures := page(t, "commands.md"), page(t, "errors.md")
	for _, command := range kong.Must(new(cli)).Model.Children {
		for _, flag := range command.Flags {
			if !regexp.MustCompile("`--" + flag.Name + "[ `]").MatchString(commands) {
				t.Errorf("commands.md lacks --%s", flag.Name)
			}
		}
	}
	for _, code := range schema.Codes() {
		if !strings.Contains(failures, "| `"+string(code)+"` |") {
			t.Errorf("errors.md lacks %s", code)
		}
	}
}
