package cassettes

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// read returns the content of a cassette or a scenario. It refuses a file of
// more than limit bytes without reading it, and one that git could not merge.
func read(path string, limit int64, tooLarge error) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1)) // a pipe has no size
	switch {
	case err != nil:
		return nil, err
	case int64(len(data)) > limit:
		return nil, tooLarge
	}
	return data, conflict(data)
}

// conflict finds any of git's markers, since a hasty edit may leave just one.
// Text in either kind of file is indented, so it cannot pass for a marker.
func conflict(data []byte) error {
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\uFEFF"))) {
		number++
		switch string(line[:min(len(line), 7)]) {
		case "<<<<<<<", "|||||||", "=======", ">>>>>>>":
			return fmt.Errorf("line %d: this is one of git's conflict markers; finish the merge, or take one side's file whole", number)
		}
	}
	return nil
}

// about starts err with the file's name, which it takes out of a [fs.PathError] so as not to repeat it.
func about(what, path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == path {
		err = failed.Err
	}
	return fmt.Errorf("%s %s: %w", what, path, err)
}
