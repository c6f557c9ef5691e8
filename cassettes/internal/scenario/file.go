package scenario

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A File is a scenario as it was read.
type File struct {
	Name string // only its extension matters
	Data []byte
	Host string // for the URLs that are made up
}

// read takes YAML or JSON, in UTF-8 or UTF-16, with any line ends.
func (f File) read() (*yaml.Node, error) {
	data, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), f.Data) // decoders replace, and never fail
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, slip(i+1, "this is not UTF-8 text; save the file as UTF-8")
		}
	}
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, slip(1, "it is empty; "+howToStart)
	case strings.EqualFold(filepath.Ext(f.Name), ".json"), jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true)):
		return readJSON(data)
	default:
		return readYAML(data)
	}
}

const howToStart = "start with a line such as acme/board: [{number: 12}]"

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

// slip returns the error for a mistake in the file, at a line.
func slip(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}
