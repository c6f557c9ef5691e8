package install

import (
	"os"
	"path/filepath"
	"strings"
)

const (
	pushHook    = "pre-push"
	shebang     = "#!/bin/sh\n"
	pushComment = "# Written by `stillopen setup git`. To take it out, add --remove.\n"
	pushArgs    = ` "$@"`
	orStop      = " || exit"
)

// Git plans the pre-push hook of a clone. dir is the clone's own folder of hooks, and
// hooksPath is the folder that core.hooksPath puts in its place in this worktree,
// os.DevNull if it turns hooks off, or "".
func (s Setup) Git(dir, hooksPath string) Plan {
	p := &planner{Setup: s}
	own := filepath.Join(dir, pushHook)
	switch {
	case hooksPath == "", hooksPath == dir && p.isOurPushHook(own):
		p.planPushHook(own)
	case p.Remove:
		p.planPushHook(own) // ours may be older than the setting
		if hooksPath != os.DevNull {
			p.adviseOnPushHook(filepath.Join(hooksPath, pushHook), "")
		}
	case hooksPath == os.DevNull:
		p.notef("core.hooksPath turns git's hooks off, and is left alone. To guard pushes, unset it and run setup again, "+
			"or point it at a folder whose pre-push hook has this line:\n    %s", p.pushLine(p.Flags))
	default:
		p.adviseOnPushHook(filepath.Join(hooksPath, pushHook), "core.hooksPath is set, so the hooks are left alone.")
	}
	return p.finish()
}

func (s Setup) pushLine(flags []string) string {
	return s.line(append([]string{"hook", pushHook}, flags...)...) + pushArgs + orStop
}

// readPushHook reports whether a script holds no more than setup writes, and returns its flags.
func (s Setup) readPushHook(script string) (flags []string, ours bool) {
	body, isSh := strings.CutPrefix(script, shebang)
	line := strings.TrimRight(strings.TrimPrefix(body, pushComment), "\n")
	line, passesArgs := strings.CutSuffix(strings.TrimSuffix(line, orStop), pushArgs)
	flags, ours = s.readLine(line, "hook", pushHook)
	return flags, ours && isSh && passesArgs
}

func (s Setup) isOurPushHook(path string) bool {
	f, _ := read(path) // what cannot be read is not known to be ours
	_, ours := s.readPushHook(f.text)
	return ours
}

func (p *planner) planPushHook(path string) {
	old, _ := read(path) // open reports an error
	flags, ours := p.readPushHook(old.text)
	switch {
	case isLinked(path):
		p.adviseOnPushHook(path, "A symbolic link leads to this clone's hook, which may be shared or committed, so it is left alone.")
		return
	case old.exists && !ours:
		p.adviseOnPushHook(path, "This clone has a pre-push hook already, which is left alone.")
		return
	case ours:
		p.foundOurs(flags)
	}

	c := p.open(path)
	c.Holds = []string{"the pre-push hook"}
	c.new.exists = !p.Remove
	if p.Remove {
		return
	}
	if script := shebang + pushComment + p.pushLine(p.flagsFor(flags)) + "\n"; script != requoted(old.text) {
		c.new.text = script
	}
	if !p.isExecutable(old) {
		c.new.mode = 0o755
	}
}

// adviseOnPushHook says what to do about a hook that is someone else's. path is the one that git would run.
func (p *planner) adviseOnPushHook(path, why string) {
	started, _ := read(path) // what cannot be read cannot be run
	script := path
	if dir := filepath.Dir(path); filepath.Base(dir) == "_" && !p.runs(started.text, "hook pre-push") {
		script = filepath.Join(filepath.Dir(dir), pushHook) // husky generates "_", and runs the user's hooks from the folder above
	}
	f, err := read(script)
	if err != nil {
		p.open(script) // which reports it
		return
	}

	switch hasLine := p.runs(f.text, "hook pre-push"); {
	case p.Remove && hasLine:
		p.notef("%s is your own, so it is left alone. Take its `hook pre-push` line out yourself.", script)
	case p.Remove:
	case !hasLine:
		p.notef("%s Add this line at the start of your pre-push hook (%s):\n    %s\n"+
			"It reads standard input. If the rest of the hook does too, as Git LFS does, docs/guide.md shows how to give each a copy.",
			why, script, p.pushLine(p.Flags))
	case !started.exists:
		p.notef("%s has a line for stillopen, but git runs %s, which this worktree lacks. Run husky here to make it.", script, path)
	case !p.isExecutable(started):
		p.notef("%s has a line for stillopen, but git skips a hook that is not executable. Run:\n    chmod +x %s", script, quote(path))
	default:
		p.theirs = true
		p.notef("%s has a line for stillopen's `hook pre-push` already, and is left alone.", script)
	}
}

// isExecutable reports whether git would run a hook.
func (s Setup) isExecutable(f file) bool { return f.exists && (s.Windows || f.mode&0o100 != 0) }
