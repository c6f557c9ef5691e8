package install

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/pelletier/go-toml/v2"

	"stillopen/cmd/stillopen/internal/clients"
)

const (
	tomlServers = "mcp_servers"
	tomlKey     = tomlServers + "." + clients.ServerName
)

// A tomlFile is a serverFile in TOML. go-toml drops comments when it writes, so one
// table is appended to the text or cut from it, and go-toml checks that nothing else has changed.
type tomlFile struct {
	*Change
	settings tomlSettings

	// The text of our entry, with all that comes before and after it. They are "" if it has none that can be cut out whole.
	before, written, after string
}

// tomlSettings are what a text comes to.
type tomlSettings struct {
	servers map[string]any
	others  map[string]any
}

func parseTOML(text string) (s tomlSettings, _ error) {
	if err := toml.Unmarshal([]byte(text), &s.others); err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			reason = fmt.Sprintf("line %d: %s", line, reason)
		}
		return tomlSettings{}, fmt.Errorf("it is not valid TOML (%s); mend it, and run setup again", reason)
	}
	servers, isTable := s.others[tomlServers].(map[string]any)
	if !isTable && s.others[tomlServers] != nil {
		return tomlSettings{}, fmt.Errorf("its %q is not a table", tomlServers)
	}
	s.servers = servers
	delete(s.others, tomlServers)
	return s, nil
}

// withoutOurs returns all the other settings, in a form to compare.
// Printing sorts the keys, and unlike reflect.DeepEqual finds a NaN equal to itself.
func (s tomlSettings) withoutOurs() string {
	servers := maps.Clone(s.servers)
	delete(servers, clients.ServerName)
	return fmt.Sprint(servers, s.others)
}

func openTOML(c *Change) *tomlFile {
	f := &tomlFile{Change: c}
	var err error
	if f.settings, err = parseTOML(c.old.text); err != nil {
		c.failToRead(err)
	}
	if f.settings.servers[clients.ServerName] != nil {
		f.locate()
	}
	return f
}

// locate finds the entry's text: a table, or the one line that earlier releases wrote where a table could
// not go. A match may be only a part of it, or be inside a string, so it counts only if cutting it works.
func (f *tomlFile) locate() {
	const (
		text   = `"([^"\\\n]|\\.)*"|'[^'\n]*'`
		pair   = `\w+ *= *(` + text + `|\[(\s|,|` + text + `)*\])`
		table  = `\[` + tomlServers + `\.` + clients.ServerName + `\](\s+` + pair + `)+`
		inline = `(` + tomlServers + `\.)?` + clients.ServerName + ` *= *\{([\s,]*` + pair + `)+\s*\}`
	)
	all := f.old.text
	for _, at := range regexp.MustCompile(table+`|`+inline).FindAllStringIndex(all, -1) {
		f.before, f.written, f.after = all[:at[0]], all[at[0]:at[1]], all[at[1]:]
		if f.isSafe(f.cut(), false) {
			return
		}
	}
	f.before, f.written, f.after = "", "", ""
}

// isSafe reports whether a text has our entry or lacks it, as is wanted, and all else as it was.
func (f *tomlFile) isSafe(text string, withOurs bool) bool {
	now, err := parseTOML(text)
	return err == nil && (now.servers[clients.ServerName] != nil) == withOurs && now.withoutOurs() == f.settings.withoutOurs()
}

// cut returns the text without the entry, and without the comma or the line breaks that came with it.
func (f *tomlFile) cut() string {
	restOfLine, _, _ := strings.Cut(strings.TrimLeft(f.after, " \t"), "\n")
	switch {
	case isBlank(restOfLine):
		return trimEOL(trimEOL(f.before)) + f.after
	case restOfLine[0] == ',':
		return f.before + strings.TrimLeft(f.after, " \t")[1:]
	case restOfLine[0] == '}':
		return strings.TrimRight(f.before, ", \t") + f.after
	default: // a comment, which keeps a line of its own
		return f.before + strings.TrimLeft(f.after, " \t")
	}
}

func (f *tomlFile) change() *Change { return f.Change }

func (f *tomlFile) servers() map[string]entry {
	servers := map[string]entry{}
	for name, server := range f.settings.servers {
		// What locate cannot find has a comment in it, or a layout that setup never wrote.
		servers[name] = entry{json: jsontext.Value(marshal(server)), personal: f.written == ""}
	}
	return servers
}

func (f *tomlFile) putServer(server clients.Server) {
	// TOML reads a string, or a list of them, as JSON does.
	pair := func(key string, value any) string {
		return key + " = " + marshal(value, jsontext.SpaceAfterComma(true))
	}
	pairs := []string{pair("command", server.Command), pair("args", server.Args), pair("env_vars", server.EnvVars)}
	eol := f.old.eol()
	table := "[" + tomlKey + "]" + eol + strings.Join(pairs, eol)
	inline := "{ " + strings.Join(pairs, ", ") + " }"

	f.new.exists = true
	switch {
	case !f.old.exists:
		f.new.text = table + eol
	case f.written == "": // before the last line break, so that the file ends as it did
		body := trimEOL(f.old.text)
		f.new.text = body + eol + eol + table + f.old.text[len(body):]
	case f.written[0] == '[':
		f.new.text = f.before + table + f.after
	default:
		key, _, _ := strings.Cut(f.written, "{")
		f.new.text = f.before + key + inline + f.after
	}
	if !f.isSafe(f.new.text, true) {
		f.fail(fmt.Errorf("setup cannot add a table to its %s, as that is laid out. Add this entry there yourself:\n    %s = %s",
			tomlServers, clients.ServerName, inline))
	}
}

func (f *tomlFile) removeServer() {
	f.new.text = f.cut()
	if f.before == "" { // setup made the file, so only what was added since is left
		f.new.text = strings.TrimLeft(f.new.text, space)
		f.new.exists = f.new.text != ""
	}
}

func (f *tomlFile) strayHooks() (hooks []listedHook) {
	member := func(table any, key string) any {
		members, _ := table.(map[string]any)
		return members[key]
	}
	events, _ := f.settings.others["hooks"].(map[string]any)
	for _, event := range slices.Sorted(maps.Keys(events)) {
		groups, _ := events[event].([]any) // [hooks.state] is none: it records which hooks are trusted
		for _, group := range groups {
			entries, _ := member(group, "hooks").([]any)
			for _, hook := range entries {
				hooks = append(hooks, listedHook{event: event, script: fmt.Sprint(member(hook, "command"))})
			}
		}
	}
	return hooks
}
