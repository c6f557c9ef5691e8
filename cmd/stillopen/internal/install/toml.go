package install

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const tomlServers = "mcp_servers"

// A config is Codex's config.toml. go-toml drops comments when it writes, so
// the text is edited, and go-toml only finds the places and checks the result.
type config struct {
	*file
	entry  any            // our server's settings, or nil
	others map[string]any // all the other settings

	// Where the entry is, if it is written in one piece; otherwise end is 0.
	start, end int

	// The key that put gives the entry if it is to have no header, or "".
	key string

	// Just past the brace of "mcp_servers = {", or 0. No header can add to such a table.
	inline int
}

func openTOML(f *file) (*config, error) {
	c := &config{file: f, others: map[string]any{}}
	if err := toml.Unmarshal([]byte(f.text), &c.others); err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			reason = fmt.Sprintf("line %d: %s", line, reason)
		}
		return nil, errors.New("it is not valid TOML (" + reason + "); mend it, and run setup again")
	}
	servers, isTable := c.others[tomlServers].(map[string]any)
	if !isTable && c.others[tomlServers] != nil {
		return nil, fmt.Errorf("its %q is not a table", tomlServers)
	}
	c.entry = servers[serverName]
	delete(servers, serverName)
	if len(servers) == 0 {
		delete(c.others, tomlServers)
	}
	c.locate()
	return c, nil
}

// locate finds where the entry is in the text, or what put must know to add it.
func (c *config) locate() {
	path := []string{tomlServers, serverName}
	var table []string // the key of the last [header]
	inside := false    // the last expression was part of the entry
	pieces := 0        // the runs of the entry's keys that stand under no header of its own
	var p unstable.Parser
	p.Reset([]byte(c.text))
	for p.NextExpression() {
		e := p.Expression()
		if e.Kind != unstable.KeyValue {
			table = keyOf(e)
			inside = slices.Equal(table, path)
			if inside {
				c.start = strings.LastIndexByte(c.text[:e.Child().Raw.Offset], '[')
			}
			continue
		}
		key := slices.Concat(table, keyOf(e))
		ours := len(key) >= len(path) && slices.Equal(key[:len(path)], path)
		if ours && !inside && len(table) < len(path) { // an inline table, or dotted keys
			c.start = int(e.Raw.Offset)
			c.key = strings.Join(path[len(table):], ".")
			pieces++
		}
		inside = ours
		if ours {
			c.end = int(e.Raw.Offset + e.Raw.Length)
		}
		if slices.Equal(key, []string{tomlServers}) {
			c.inline = int(e.Value().Raw.Offset) + 1
			c.key = serverName
			for members := e.Value().Children(); members.Next(); {
				if m := members.Node(); slices.Equal(keyOf(m), []string{serverName}) {
					c.start = int(m.Raw.Offset)
					c.end = c.start + int(m.Raw.Length)
				}
			}
		}
	}
	if pieces > 1 {
		c.end = 0
	}
}

// hasHooks reports whether the file defines hooks. [hooks.state] only records which ones are trusted.
func (c *config) hasHooks() bool {
	events, _ := c.others["hooks"].(map[string]any)
	return len(events) > 1 || len(events) == 1 && events["state"] == nil
}

func keyOf(n *unstable.Node) (parts []string) {
	for key := n.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
	}
	return parts
}

// decode reports whether v can hold all of the entry, so that replacing it
// would lose neither a key that v lacks nor a comment.
func (c *config) decode(v any) bool {
	text, err := toml.Marshal(c.entry)
	if err != nil || c.end == 0 || toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(v) != nil {
		return false
	}
	// Any "#" that the values don't account for starts a comment.
	return strings.Count(c.text[c.start:c.end], "#") == bytes.Count(text, []byte("#"))
}

// put writes the entry in place of the old one, or else adds it.
func (c *config) put(s server) error {
	pairs := []string{"command = " + tomlValue(s.Command), "args = " + tomlValue(s.Args), "env_vars = " + tomlValue(s.EnvVars)}
	eol := c.eol()
	entry := "[" + tomlServers + "." + serverName + "]" + eol + strings.Join(pairs, eol)
	if c.key != "" {
		entry = c.key + " = { " + strings.Join(pairs, ", ") + " }"
	}

	switch {
	case c.entry != nil:
		c.splice(c.start, c.end, entry)
	case c.inline > 0 && c.others[tomlServers] != nil:
		c.splice(c.inline, c.inline, entry+",")
	case c.inline > 0:
		c.splice(c.inline, c.inline, entry)
	case c.exists: // before the last line break, so that the file ends as it did
		at := len(trimEOL(c.text))
		c.splice(at, at, eol+eol+entry)
	default:
		c.exists = true
		c.text = entry + eol
	}
	return c.check(true)
}

// remove undoes put.
func (c *config) remove() error {
	before := c.text[:c.start]
	after := c.text[c.end:]
	restOfLine, _, _ := strings.Cut(after, "\n")
	switch {
	case c.inline > 0:
		if rest, ok := strings.CutPrefix(strings.TrimLeft(after, " \t"), ","); ok {
			after = rest
		} else if rest, ok := strings.CutSuffix(strings.TrimRight(before, " \t"), ","); ok {
			before = rest
		}
	case !blank(restOfLine): // a comment, which keeps a line of its own
		after = strings.TrimLeft(after, " \t")
	case before == "" && blank(after):
		c.exists = false
		after = ""
	default:
		before = trimEOL(trimEOL(before))
	}
	c.text = before + after
	return c.check(false)
}

// check makes sure that an edit has changed no setting but the entry.
func (c *config) check(wantEntry bool) error {
	now, err := openTOML(c.file)
	// Printing sorts the keys, and unlike reflect.DeepEqual finds a NaN equal to itself.
	if err != nil || (now.entry != nil) != wantEntry || fmt.Sprint(now.others) != fmt.Sprint(c.others) {
		return fmt.Errorf("its layout is one that setup cannot edit safely; edit [%s.%s] by hand", tomlServers, serverName)
	}
	return nil
}

// tomlValue writes a string, or a list of them, as JSON, which TOML reads alike.
func tomlValue[T string | []string](v T) string {
	text, _ := json.Marshal(v, jsontext.SpaceAfterComma(true), jsontext.AllowInvalidUTF8(true)) // strings cannot fail
	return string(text)
}
