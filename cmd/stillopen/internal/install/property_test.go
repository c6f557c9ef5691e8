package install

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"stillopen/cmd/stillopen/internal/clients"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line can override.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "150") != nil {
		panic("rapid's flags have changed")
	}
	os.Exit(m.Run())
}

func TestRemovingRestoresEveryByte(t *testing.T) {
	for name, generate := range map[string]func(*rapid.T) string{
		claudeSettings: settingsJSON, codexHooks: settingsJSON, geminiSettings: settingsJSON, cursorServers: settingsJSON, codexConfig: configTOML,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			base := newSetup(t, nil)
			rapid.Check(t, func(t *rapid.T) {
				before := tree{name: pick(t, "", "", byteOrderMark) + generate(t)}
				check(t, os.RemoveAll(base.Home.Dir))
				before.write(t, base.Home.Dir)
				equal(t, "removing first", base.removing().must(t, name), before)

				s := elsewhere(t, base)
				after := s.must(t, name)
				equal(t, "a second run", s.must(t, name), after)
				keepsTheirs(t, name, before[name], after[name])

				// From another path, the result is as if the first run had never been.
				moved := elsewhere(t, base)
				replaced := moved.must(t, name)
				equal(t, "after removing", s.removing().must(t, name), before)
				equal(t, "after a move", replaced, moved.must(t, name))
			})
		})
	}
}

// Wherever ours stands, and however the file is laid out, cutting it takes nothing else.
func TestCutTakesOneItem(t *testing.T) {
	gaps := []string{"", " ", "\n", "// c\n", "/* // */"}
	for shape, want := range map[string]string{"[~0~]~": "[]", "[~0~,~]": "[]", "[~0~,~1]": "[1]", "[1~,~0~]": "[1]", "[1,~0~,~2]": "[1,2]"} {
		for i := range len(gaps) * len(gaps) * len(gaps) {
			text := `{"a":` + shape + "}"
			for ; strings.Contains(text, "~"); i /= len(gaps) {
				text = strings.Replace(text, "~", gaps[i%len(gaps)], 1)
			}
			d := openJSON(&Change{old: file{exists: true, text: text}}, clients.Format{})
			items := d.find("a").items()
			d.cut(items[slices.IndexFunc(items, func(n *node) bool { return string(n.entry().json) == "0" })])

			left, err := hujson.Minimize([]byte(d.new.text))
			check(t, err)
			equal(t, text, string(left), `{"a":`+want+"}")
			equal(t, text+" stays strict", json.Valid([]byte(d.new.text)) || !json.Valid([]byte(text)), true)
			equal(t, "comments of "+text, strings.Count(d.new.text, "/"), strings.Count(text, "/"))
		}
	}
}

// keepsTheirs checks that setup only inserted text, that each setting reads as it did, and that ours are there.
func keepsTheirs(t *rapid.T, name, before, after string) {
	rest := after
	for i := range len(before) {
		at := strings.IndexByte(rest, before[i])
		if at < 0 {
			t.Fatalf("byte %d is lost in\n%s", i, after)
		}
		rest = rest[at+1:]
	}
	old, now := settingsOf(t, name, before), settingsOf(t, name, after)
	if !extends(now, old) {
		t.Fatalf("a setting changed in\n%s", after)
	}
	if name == codexConfig || name == geminiSettings {
		servers, _ := now[map[string]string{codexConfig: "mcp_servers", geminiSettings: "mcpServers"}[name]].(map[string]any)
		equal(t, "has a server", servers["stillopen"] != nil, true)
	}
	if name != codexConfig {
		equal(t, "hooks", strings.Count(fmt.Sprint(now["hooks"]), "hook agent"), map[string]int{claudeSettings: 5, codexHooks: 5, geminiSettings: 4}[name])
		if before = strings.TrimPrefix(before, byteOrderMark); (isBlank(before) || json.Valid([]byte(before))) && !json.Valid([]byte(strings.TrimPrefix(after, byteOrderMark))) {
			t.Fatalf("no longer strict JSON:\n%s", after)
		}
	}
	if strings.Contains(before, "\r\n") && strings.Count(before, "\n") == strings.Count(before, "\r\n") {
		equal(t, "CRLFs", strings.Count(after, "\r\n"), strings.Count(after, "\n"))
	}
}

func settingsOf(t tb, name, text string) map[string]any {
	settings, source := map[string]any{}, []byte(strings.TrimPrefix(text, byteOrderMark)+"\n")
	if name == codexConfig {
		check(t, toml.Unmarshal(source, &settings))
	} else if !isBlank(string(source)) {
		source, err := hujson.Standardize(source)
		check(t, err, json.Unmarshal(source, &settings))
	}
	return settings
}

// extends reports whether now is old with members added, and elements appended.
func extends(now, old any) bool {
	switch old := old.(type) {
	case map[string]any:
		now, ok := now.(map[string]any)
		for key := range old {
			ok = ok && extends(now[key], old[key])
		}
		return ok
	case []any:
		now, ok := now.([]any)
		return ok && len(now) >= len(old) && slices.EqualFunc(now[:len(old)], old, extends)
	default:
		return fmt.Sprint(now) == fmt.Sprint(old)
	}
}

func elsewhere(t *rapid.T, s Setup) Setup {
	s.Binary = pick(t, "/usr/bin", "/home/mona/Mona's tools", `/c#/"$x" \ é`, "/a, {b} // c") + "/stillopen"
	s.Flags = pick(t, []string{"--host", "a"}, []string{"--host", "git.example.com", "--server", "https://mcp.example.com/mcp"}, []string{"--graphql-url", "http://[::1]:8/a b"})
	return s
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "") }

// some returns any of the options, in any order.
func some(t *rapid.T, options ...string) []string {
	return rapid.Permutation(options).Draw(t, "")[:rapid.IntRange(0, len(options)).Draw(t, "")]
}

// A layout writes JSON with any white space and, unless it is strict, comments and trailing commas.
type layout struct {
	t      *rapid.T
	eol    string
	strict bool
}

func (l layout) gap() string {
	gaps := []string{"", " ", l.eol, l.eol + "  ", l.eol + l.eol + "\t"}
	if !l.strict {
		gaps = append(gaps, ` // "hooks": {}, `+l.eol, "/* ], // */", l.eol+"/*"+l.eol+"*/ ")
	}
	return pick(l.t, gaps...) + pick(l.t, gaps...)
}

func (l layout) container(open, end string, items []string) string {
	text := open
	for i, item := range items {
		text += l.gap() + item + l.gap()
		if i < len(items)-1 || !l.strict && rapid.Bool().Draw(l.t, "trailing comma") {
			text += ","
		}
	}
	return text + l.gap() + end
}

func (l layout) object(members ...string) string { return l.container("{", "}", some(l.t, members...)) }
func (l layout) array(elements ...string) string {
	return l.container("[", "]", some(l.t, elements...))
}

func (l layout) member(name, value string) string {
	return `"` + name + `"` + l.gap() + ":" + l.gap() + value
}

func settingsJSON(t *rapid.T) string {
	l := layout{t, pick(t, "\n", "\r\n"), rapid.Bool().Draw(t, "strict")}
	if rapid.IntRange(0, 20).Draw(t, "blank") == 20 {
		return pick(t, "", " ", l.eol, l.eol+l.eol)
	}
	event := func(name string) string {
		handlers := l.array(`{"type": "command", "command": "say done"}`, `{"command": "stillopen check 12"}`)
		return l.member(name, l.array(l.object(l.member("hooks", handlers), `"matcher": "a/b"`), "{}", "null"))
	}
	text := l.gap() + l.object(
		l.member("hooks", l.object(event("Stop"), event("AfterAgent"), event("SessionStart"), event("PreToolUse"))),
		l.member(pick(t, "mcpServers", `mcp\u0053ervers`), l.object(`"docs": {"command": "docs"}`, `"stillopen2": {}`)),
		l.member("permissions", l.object(l.member("allow", l.array(`"Bash(make test)"`, `"mcp__stillopen"`)), `"deny": []`)),
		`"size": 12345678901234567890.10`, `"note": "\u00e9 \"hooks\": { // é"`, `"nested": {"hooks": {"Stop": []}}`,
	) + l.gap()
	if !l.strict {
		text += pick(t, "", "// the end")
	}
	return text
}

func configTOML(t *rapid.T) string {
	lines := some(t,
		`model = "m" # mine`, "# [mcp_servers.stillopen]", "", "  ", "ratio = nan", "when = 2026-07-30T09:15:00+02:00",
		"prompt = \"\"\"\n[mcp_servers.stillopen]\ncommand = \"x\"\n\"\"\"", "raw = '''\n\nmcp_servers = {\n'''",
		"list = [\n  [1], # one\n  [\"mcp_servers\"],\n]", `"mcp_servers.stillopen" = 1`,
	)
	tables := []string{"[profiles.a.mcp_servers.stillopen]\ncommand = 'theirs'", "[[skills]]\nmcp_servers = {}", "[empty]", "# the end"}
	if root := pick(t, "", "", "", `mcp_servers.docs.command = "docs"`); root != "" {
		lines = append(lines, root)
	} else {
		tables = append(tables, "[mcp_servers]", "[mcp_servers.docs]\ncommand = \"docs\" # keep", "  [ mcp_servers . 'stillopen2' ]")
	}
	text := strings.Join(append(lines, some(t, tables...)...), pick(t, "\n", "\n\n")) + pick(t, "", "\n", "\n\n\n")
	return strings.ReplaceAll(text, "\n", pick(t, "\n", "\r\n"))
}
