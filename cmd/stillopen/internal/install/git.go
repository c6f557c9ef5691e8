package install

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const (
	pushLine    = `test ! -x %[1]s || %[1]s hook pre-push%[2]s "$@" || exit`
	pushComment = "# Written by `stillopen setup git`. To take it out, add --remove.\n"
	pushScript  = "#!/bin/sh\n" + pushComment + pushLine + "\n"

	// pushPattern matches pushScript, and the plainer scripts that people write by hand.
	pushPattern = `#!/bin/sh\n(?:` + pushComment + `)?` + startPattern + ` hook pre-push` + flagsPattern + ` "\$@"(?: \|\| exit)?\n*`
)

// Git sets up the pre-push hook of a clone. dir is the clone's own folder of
// hooks, and hooksPath is the folder that core.hooksPath puts in its place,
// os.DevNull if it turns hooks off, or "".
func (s Setup) Git(dir, hooksPath string) Report {
	r := run{Setup: s}
	r.deleteLeftovers(filepath.Join(dir, "pre-push")) // even if the hook is now the user's
	if filepath.Base(hooksPath) == "_" {              // husky generates this folder, and runs the user's hooks from the one above
		hooksPath = filepath.Dir(hooksPath)
	}
	switch {
	case hooksPath == os.DevNull && !r.Remove:
		r.notef("core.hooksPath turns git's hooks off, and is left alone. To guard pushes, unset it and run setup again, "+
			"or point it at a folder whose pre-push hook has this line:\n    %s", r.line(pushLine))
	case hooksPath != "" && !r.Remove:
		r.adviseGit(filepath.Join(hooksPath, "pre-push"), "core.hooksPath is set, so the hooks are left alone.")
	default:
		r.pushHook(filepath.Join(dir, "pre-push"))
		if hooksPath != "" && hooksPath != dir { // the user may have added our line there
			r.adviseGit(filepath.Join(hooksPath, "pre-push"), "")
		}
	}
	return r.Report
}

func (r *run) pushHook(path string) {
	switch f, _ := read(path); {
	case isLinked(path):
		r.adviseGit(path, "A symbolic link leads to this clone's hook, which may be shared or committed, so it is left alone.")
		return
	case f.exists && !r.isOurs(pushPattern, f.text):
		r.adviseGit(path, "This clone has a pre-push hook already, which is left alone.")
		return
	}
	r.edit(path, "the pre-push hook", func(f *file) error {
		if r.Remove {
			*f = file{mode: f.mode}
			return nil
		}
		if f.exists {
			r.foundOurs(f.text)
		}
		if f.mode&0o100 == 0 && runtime.GOOS != "windows" { // git would skip it
			f.mode = 0o755
		}
		f.exists = true
		f.text = r.line(pushScript)
		return nil
	})
}

// adviseGit says what to do about a hook that is someone else's.
func (r *run) adviseGit(path, why string) {
	f, err := read(path)
	if err != nil { // setup goes on, since such a hook needs the same advice
		r.found.Errors = append(r.found.Errors, fmt.Errorf("%s cannot be read: %w", path, err))
	}
	switch runsUs := r.runsHook(f.text, "pre-push"); {
	case r.Remove && runsUs:
		r.notef("%s is your own, so it is left alone. Take its `hook pre-push` line out yourself.", path)
	case runsUs:
		r.found.theirs = true
		r.notef("%s has a line for stillopen's `hook pre-push` already, and is left alone.", path)
	case !r.Remove:
		r.notef("%s Add this line at the start of your pre-push hook (%s):\n    %s\n"+
			"It reads standard input. If the rest of the hook does too, as Git LFS does, docs/guide.md shows how to give each a copy.", why, path, r.line(pushLine))
	}
}
