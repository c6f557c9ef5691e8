package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"stillopen/schema"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../docs/*.md") // the pattern is valid
	texts := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(path)] = string(text)
	}
	return texts
}

// In every page, an sh block with a text block right after it is an example
// and its output. A comment "<!-- test: LINE -->" is a line of testscript.
func TestExamplesInTheDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	step := regexp.MustCompile("<!-- test: (.*) -->|```sh\n((?:[^`]|`[^`])*)```\n\n```text\n((?:[^`]|`[^`])*)```")
	params := scriptParams()
	params.Dir = t.TempDir()
	for name, page := range pages(t) {
		var script, files strings.Builder
		examples := 0
		fmt.Fprintln(&script, "env HOME=$WORK") // for the hooks' notes
		for i, m := range step.FindAllStringSubmatch(page, -1) {
			if m[1] != "" {
				fmt.Fprintln(&script, m[1])
				continue
			}
			fmt.Fprintf(&script, "exec sh %d.sh\ncmp stdout %[1]d.txt\n", i)
			fmt.Fprintf(&files, "-- %d.sh --\n%s\nexit 0\n-- %[1]d.txt --\n%[3]s", i, m[2], m[3])
			examples++
		}
		if shown := strings.Count(page, "```\n\n```text\n"); examples != shown {
			t.Errorf("%s shows %d outputs, but %d were found to run", name, shown, examples)
		}
		if examples == 0 {
			continue
		}
		if err := os.WriteFile(filepath.Join(params.Dir, name+".txtar"), []byte(script.String()+files.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, params)
}

// The help is the reference for flags, so a page need not name them all.
func TestEveryFlagInTheDocsExists(t *testing.T) {
	flags := commandsByFlag(t)
	for name, page := range pages(t) {
		for _, flag := range regexp.MustCompile("`--([a-z-]+)").FindAllStringSubmatch(page, -1) {
			if flags[flag[1]] == nil {
				t.Errorf("%s names --%s, which no command has", name, flag[1])
			}
		}
	}
}

func TestTheDocsExplainEveryCode(t *testing.T) {
	page := pages(t)["tool.md"]
	for _, code := range schema.Codes() {
		if !strings.Contains(page, "| `"+string(code)+"` |") {
			t.Errorf("tool.md lacks %s", code)
		}
	}
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	texts := pages(t)
	for name, page := range texts {
		dir := "../../docs"
		if name == "README.md" {
			dir = "../.."
		}
		// A link with a colon in it leads to another site.
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(page, -1) {
			path, anchor := filepath.Join(dir, cmp.Or(link[1], name)), link[2]
			if _, err := os.Stat(path); err != nil || anchor != "" && !slices.Contains(anchors(texts[filepath.Base(path)]), anchor) {
				t.Errorf("%s links to %s#%s", name, link[1], anchor)
			}
		}
	}
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^a-z0-9 _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
