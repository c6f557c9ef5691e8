package install

import (
	"path/filepath"
	"time"
)

// Codex sets up Codex, which calls a read-only tool without asking.
func (s Setup) Codex() Report {
	r := run{Setup: s}
	dir := r.folder("CODEX_HOME", ".codex")

	path := filepath.Join(dir, "config.toml")
	r.edit(path, "the server", func(f *file) error {
		c, err := openTOML(f)
		if err != nil {
			return err
		}
		if !r.Remove && c.hasHooks() && !r.lacksShell() {
			r.notef("%s has hooks of yours, and setup's go in hooks.json. Codex will warn of hooks in two files. That is harmless.", path)
		}
		want := r.server()
		want.EnvVars = r.Variables
		switch r.plan(want, c.entry != nil, c.decode) {
		case leave:
			r.leave(serverEntry, path)
		case add, update:
			return c.put(want)
		case remove:
			return c.remove()
		}
		return nil
	})

	if r.lacksShell() {
		return r.Report
	}
	path = filepath.Join(dir, "hooks.json")
	outcome := r.editJSON(path, "the hooks", func(d *document) error {
		return r.hooks(d, path, r.hook(time.Second), "SessionStart", "UserPromptSubmit", "Stop", "SubagentStop")
	})
	if !r.Remove && !r.DryRun && outcome != Unchanged {
		r.notef("Start codex, type /hooks, and trust each stillopen hook that is new or changed. Until you do, Codex skips it.")
	}
	return r.Report
}
