package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const bom = "\uFEFF"

// A file is a text that may not exist. A change to it is made in memory.
type file struct {
	exists bool
	text   string // without a byte order mark
	mode   fs.FileMode
}

// eol returns the line break that the file ends its last line with.
func (f *file) eol() string {
	if strings.HasSuffix(f.text[:strings.LastIndexByte(f.text, '\n')+1], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// splice puts text in place of the bytes from start to end.
func (f *file) splice(start, end int, text string) {
	f.text = f.text[:start] + text + f.text[end:]
}

// edit is the one way in which this package writes. It applies change to the
// file that path leads to, so a symbolic link stays one. The file keeps its
// mode and owner, and is replaced whole or not at all.
//
// What a link leads to may be a dotfile that is kept elsewhere, so it is never
// deleted. It gets the text that change left in the file instead.
func edit(path string, dryRun bool, change func(*file) error) (Outcome, error) {
	linked := isLinked(path)
	path, err := follow(path)
	if err != nil {
		return Unchanged, err
	}
	old, err := read(path)
	if err != nil {
		return Unchanged, err
	}
	f := old
	f.text = strings.TrimPrefix(old.text, bom)
	if err := change(&f); err != nil {
		return Unchanged, err
	}
	if strings.HasPrefix(old.text, bom) {
		f.text = bom + f.text
	}
	f.exists = f.exists || old.exists && linked

	outcome := Changed
	switch {
	case f == old:
		return Unchanged, nil
	case old.mode&0o200 == 0:
		return Unchanged, errReadOnly
	case !old.exists:
		outcome = Created
	case !f.exists:
		outcome = Deleted
	}
	if dryRun {
		return outcome, nil
	}
	if outcome == Deleted {
		return outcome, os.Remove(path)
	}
	return outcome, replace(path, old, f)
}

// isLinked reports whether a file, or the folder that it is in, is a symbolic link.
func isLinked(path string) bool {
	_, notFile := os.Readlink(path)
	_, notFolder := os.Readlink(filepath.Dir(path))
	return notFile == nil || notFolder == nil
}

// follow returns where a chain of symbolic links ends, even if no file is there yet.
func follow(path string) (string, error) {
	for links := range 40 {
		parent, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(parent)
		if err != nil && links > 0 { // such as a disk that is not mounted
			return "", fmt.Errorf("it is a link into a folder that cannot be reached: %w", err)
		}
		target, _ := os.Readlink(path) // read will report any trouble
		if target == "" {
			return filepath.Join(cmp.Or(dir, parent), name), nil
		}
		path = target
		if !filepath.IsAbs(target) {
			path = dir + string(filepath.Separator) + target // Join would clean a ".." that follows a link
		}
	}
	return "", errors.New("its symbolic links go round in a circle")
}

func read(path string) (file, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return file{mode: 0o600}, nil
	case err != nil:
		return file{}, err
	case !info.Mode().IsRegular():
		return file{}, errors.New("it is not a regular file")
	}
	text, err := os.ReadFile(path)
	return file{true, string(text), info.Mode().Perm()}, err
}

// replace writes f beside path and renames it into place, unless the file there no longer equals old.
func replace(path string, old, f file) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"."+tempMark+"*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.WriteString(f.text)
	if err := errors.Join(err, copyOwner(temp, path), temp.Chmod(f.mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// A client that is running may save its settings at any time.
	if now, err := read(path); err != nil || now != old {
		return errors.New("another program changed it meanwhile; run setup again")
	}
	return os.Rename(temp.Name(), path)
}
