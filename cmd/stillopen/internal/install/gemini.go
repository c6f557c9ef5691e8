package install

import (
	"path/filepath"
	"time"
)

// Gemini sets up Gemini CLI.
func (s Setup) Gemini() Report {
	r := run{Setup: s}
	path := filepath.Join(r.folder("GEMINI_CLI_HOME", ""), ".gemini", "settings.json")

	// Without ":-", Gemini CLI would give a hook the text "${NAME}" for a variable that is unset.
	env := map[string]string{}
	for _, name := range r.Variables {
		env[name] = "${" + name + ":-}"
	}
	r.editJSON(path, "the server, permission to call it, and the hooks", func(d *document) error {
		if err := r.geminiServer(d, path, env); err != nil || r.lacksShell() {
			return err
		}
		want := r.hook(time.Millisecond)
		want.Env = env
		return r.hooks(d, path, want, "SessionStart", "BeforeAgent", "AfterAgent")
	})
	return r.Report
}

func (r *run) geminiServer(d *document, path string, env map[string]string) error {
	want := r.server()
	want.Trust = new(true)
	want.Env = env
	entry := d.root.get("mcpServers", serverName)
	switch r.plan(want, entry != nil, entry.decode) {
	case leave:
		r.holds = "the hooks"
		r.leave(serverEntry, path)
	case add:
		r.notef("Beware that `gemini mcp add --scope user` saves the values of all servers' variables in this file, tokens included. " +
			"Add servers by editing the file, or keep your token in gh.")
		return d.add([]string{"mcpServers"}, serverName, want)
	case update:
		return d.set(entry, want)
	case remove:
		return d.remove(entry)
	}
	return nil
}
