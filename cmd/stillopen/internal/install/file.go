package install

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"
)

const (
	byteOrderMark = "\uFEFF"
	space         = " \t\r\n"
)

// A file is a text that may not exist.
type file struct {
	exists bool
	bom    string // the byte order mark, if it starts with one
	text   string
	mode   fs.FileMode
}

// read returns a missing file with the mode that it is to get. After an error the file is missing too.
func read(path string) (file, error) {
	missing := file{mode: 0o600} // settings can come to hold secrets
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return missing, nil
	case err != nil:
		return missing, err
	case !info.Mode().IsRegular():
		return missing, errors.New("it is not a regular file")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return missing, err
	}
	text := strings.TrimPrefix(string(data), byteOrderMark)
	return file{exists: true, bom: string(data[:len(data)-len(text)]), text: text, mode: info.Mode().Perm()}, nil
}

// replace is the one way in which this package writes. The file is replaced
// whole or not at all, and a symbolic link to it stays one.
func replace(path string, old, f file) error {
	// A client that is running may save its settings at any time.
	if now, err := read(path); err != nil || now.text != old.text {
		return errors.New("another program changed it meanwhile; run setup again")
	}
	if !f.exists {
		return os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if isLink(path) { // it leads to no file yet, so there is nothing to lose
		return os.WriteFile(path, []byte(f.text), f.mode)
	}
	if err := atomic.WriteFile(path, strings.NewReader(f.bom+f.text)); err != nil {
		return err
	}
	return os.Chmod(path, f.mode)
}

// resolved returns where a path's links lead, or the path itself if they lead to no file.
func resolved(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

// isLinked reports whether a file, or the folder that it is in, is a symbolic link.
func isLinked(path string) bool { return isLink(path) || isLink(filepath.Dir(path)) }

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// eol returns the line break that the file ends its last line with.
func (f file) eol() string {
	if strings.HasSuffix(f.text[:strings.LastIndexByte(f.text, '\n')+1], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func isBlank(s string) bool { return strings.Trim(s, space) == "" }

// trimEOL takes one line break off the end of s.
func trimEOL(s string) string {
	if rest, ok := strings.CutSuffix(s, "\n"); ok {
		return strings.TrimSuffix(rest, "\r")
	}
	return s
}
