package access

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// minKeyLength keeps a line that is no key, such as the heading "API keys", from passing for one.
const minKeyLength = 16

// A KeyFile holds the keys in a file whose lines are NAME KEY [PATTERN ...]. A
// key with patterns may name only the repositories that match one. It is safe
// for concurrent use.
type KeyFile struct {
	path string
	keys atomic.Pointer[[]key]
}

// A key is held as a hash, so that the time taken to compare it does not give away its length.
type key struct {
	hash   [sha256.Size]byte
	caller Caller
}

// OpenKeyFile reads the file at path, which must have a key.
func OpenKeyFile(path string) (*KeyFile, error) {
	f := &KeyFile{path: path}
	count, err := f.Reload()
	switch {
	case err != nil:
		return nil, err
	case count == 0:
		return nil, fmt.Errorf("%s: it has no keys; write NAME KEY on each line", path)
	}
	return f, nil
}

// Reload reads the file again, and returns how many keys it has. A file with
// none revokes them all. After an error, the old keys stay.
func (f *KeyFile) Reload() (count int, _ error) {
	saved, err := os.ReadFile(f.path)
	if err != nil {
		return 0, err
	}
	keys, err := parseKeys(saved)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", f.path, err)
	}
	f.keys.Store(&keys)
	return len(keys), nil
}

// Gate admits the keys that f has at the time of each request.
func (f *KeyFile) Gate() Gate { return Gate{identify: f.identify} }

func (f *KeyFile) identify(_ context.Context, bearer string) (Caller, error) {
	hash := sha256.Sum256([]byte(bearer))
	var who Caller
	for _, k := range *f.keys.Load() { // all of them, so that the time taken says nothing
		if subtle.ConstantTimeCompare(k.hash[:], hash[:]) == 1 {
			who = k.caller
		}
	}
	if who.Name == "" {
		return Caller{}, invalidToken("ask the server's operator for a key")
	}
	return who, nil
}

// parseKeys names faults by line number alone: any word may be a secret.
func parseKeys(saved []byte) ([]key, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return nil, err
	}
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	var keys []key
	lineOf := map[string]int{}
	for i, line := range strings.Split(lineEnds.Replace(string(text)), "\n") {
		words := strings.Fields(line)
		if comment := slices.IndexFunc(words, func(w string) bool { return w[0] == '#' }); comment >= 0 {
			words = words[:comment]
		}
		switch {
		case len(words) == 0:
			continue
		case len(words) == 1:
			return nil, fmt.Errorf("line %d is not NAME KEY [PATTERN ...]", i+1)
		case isPattern(words[1]):
			return nil, fmt.Errorf("line %d has a pattern where its key belongs; write NAME KEY [PATTERN ...]", i+1)
		case utf8.RuneCountInString(words[1]) < minKeyLength:
			return nil, fmt.Errorf("line %d has a key of under %d characters; make one with `openssl rand -hex 32`, "+
				"or if the line is a heading, start it with #", i+1, minKeyLength)
		case strings.Trim(words[1], "-=_*~+|:.") == "":
			return nil, fmt.Errorf("line %d has a row of marks where its key belongs; if the line is a ruler, start it with #", i+1)
		case lineOf[words[1]] != 0:
			return nil, fmt.Errorf("line %d repeats the key of line %d; give each caller its own", i+1, lineOf[words[1]])
		}
		lineOf[words[1]] = i + 1
		grant, err := ParseGrant(words[2:])
		if err != nil {
			return nil, fmt.Errorf("line %d has a word after its key that is not OWNER/NAME, OWNER/* or *", i+1)
		}
		if len(grant) == 0 {
			grant = Everything()
		}
		keys = append(keys, key{sha256.Sum256([]byte(words[1])), Caller{Name: words[0], Grant: grant}})
	}
	return keys, nil
}

// isPattern reports whether a word is a pattern and no key, as on a line whose key was left
// out. A key in base64 can also look like OWNER/NAME, but it has capitals, and none of these marks.
func isPattern(word string) bool {
	_, err := ParseGrant([]string{word})
	return err == nil && (word == strings.ToLower(word) || strings.ContainsAny(word, "*-._"))
}
