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

	"stillopen/cmd/stillopen/internal/clients"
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

// story has an agent work on a pull request that merges under it. Its dates are
// fixed, so that its commits have the same ids on every run.
const story = `set -e
export HOME="$PWD" STILLOPEN_SCENARIO="$PWD/github.yaml"
export GIT_AUTHOR_DATE=2026-07-30T09:00:00Z GIT_COMMITTER_DATE=2026-07-30T09:00:00Z
commit() { echo "$1" > "$1"; git add "$1"; git commit --quiet --message "$1"; }
github() {
	echo "acme/board:
  - {number: 12, headRefName: fix-login, headRefOid: $(git rev-parse fix-login), $1}
  - {number: 13, checks: failing}" > "$STILLOPEN_SCENARIO"
}
event() { echo "{\"session_id\": \"s\", \"hook_event_name\": $1}" | stillopen hook agent; }

git init --quiet --bare remote.git
git init --quiet --initial-branch main board
cd board
git remote add origin https://github.com/acme/board
git config "url.$HOME/remote.git.insteadOf" https://github.com/acme/board
commit start
git push --quiet origin main
git switch --quiet --create fix-login
commit fix
github 'state: open'
stillopen setup git

git switch --quiet main
event '"Stop", "last_assistant_message": "I opened #12. CI is green on #13."'
event '"PostToolUse", "tool_name": "Bash", "tool_input": {"command": "gh pr merge 13"}'
github 'state: merged, mergedAt: 2026-07-30T09:15:00Z'
event '"UserPromptSubmit", "prompt": "Go on."'
git switch --quiet fix-login
commit late
git push origin fix-login 2>&1 || true
stillopen status
`

// A console block shows what the story prints, but for a line that starts with
// "$ " or is only "…".
func TestTranscriptsInTheDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	var script strings.Builder
	fmt.Fprintln(&script, "[!exec:git] skip\nexec sh story.sh")
	for name, page := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```console\n(.*?)\n```").FindAllStringSubmatch(page, -1) {
			for line := range strings.SplitSeq(block[1], "\n") {
				if !strings.HasPrefix(line, "$ ") && line != "…" {
					fmt.Fprintf(&script, "stdout '%s' # %s\n", strings.ReplaceAll(regexp.QuoteMeta(line), "'", "''"), name)
				}
			}
		}
	}
	params := scriptParams()
	params.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(params.Dir, "story.txtar"), []byte(script.String()+"-- story.sh --\n"+story), 0o644); err != nil {
		t.Fatal(err)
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

func TestEveryCommandInTheDocsHasItsFlags(t *testing.T) {
	flags := commandsByFlag(t)
	command := regexp.MustCompile(`\b(check|scan|stranded|setup|status|serve|stdio|hook agent|hook pre-push)((?: +[^\s|#` + "`" + `]+)+)`)
	for name, page := range pages(t) {
		for _, m := range command.FindAllStringSubmatch(strings.ReplaceAll(page, "\\\n", ""), -1) {
			for _, flag := range regexp.MustCompile(` --([a-z-]+)`).FindAllStringSubmatch(m[2], -1) {
				if !slices.Contains(flags[flag[1]], m[1]) {
					t.Errorf("%s gives --%s to %s, which does not list it", name, flag[1], m[1])
				}
			}
		}
	}
}

func TestTheGuideNamesEveryClientAndItsFiles(t *testing.T) {
	guide := pages(t)["guide.md"]
	for _, c := range clients.All() {
		for _, name := range []string{c.Name, c.Project.Hooks, c.Project.Server} {
			if !strings.Contains(guide, "`"+name+"`") {
				t.Errorf("guide.md lacks %s", name)
			}
		}
	}
}

// A path starts at the top of the repository, or at the command's own packages.
func TestEveryFileThatDevelopmentNamesExists(t *testing.T) {
	exists := func(dir, path string) bool {
		_, err := os.Stat(filepath.Join(dir, path))
		return err == nil
	}
	for _, m := range regexp.MustCompile("`([\\w.]+/[\\w./-]+)`").FindAllStringSubmatch(pages(t)["development.md"], -1) {
		if !exists("../..", m[1]) && !exists("internal", m[1]) {
			t.Errorf("development.md names %s", m[1])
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
