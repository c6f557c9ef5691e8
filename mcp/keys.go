package mcp

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// A key is held as a hash, so that comparing does not give away its length.
type key struct {
	name string
	hash [sha256.Size]byte
}

// KeyAuth accepts the keys in the file at path, which has a NAME KEY pair on
// each line. reload reads the file again; if that fails, the old keys stay.
func KeyAuth(path string) (_ *Auth, reload func() error, _ error) {
	var current atomic.Pointer[[]key]
	reload = func() error {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		keys, err := parseKeys(string(text))
		// Commenting out the last key revokes it. A blank file is more likely half written.
		if err == nil && len(keys) == 0 && (current.Load() == nil || !bytes.ContainsRune(text, '#')) {
			err = errors.New("it has no keys; write NAME KEY on each line")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		current.Store(&keys)
		return nil
	}
	if err := reload(); err != nil {
		return nil, nil, err
	}
	return &Auth{identify: func(_ context.Context, bearer string) (identity, error) {
		hash, name := sha256.Sum256([]byte(bearer)), ""
		for _, k := range *current.Load() { // all of them, whichever matches
			if subtle.ConstantTimeCompare(k.hash[:], hash[:]) == 1 {
				name = k.name
			}
		}
		if name == "" {
			return identity{}, fmt.Errorf("%w: ask the server's operator for a key", auth.ErrInvalidToken)
		}
		return identity{name: name}, nil
	}}, reload, nil
}

// parseKeys names faults by line number alone: any word may be a secret.
func parseKeys(text string) ([]key, error) {
	var keys []key
	lineOf := map[string]int{}
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		words := strings.Fields(line)
		if comment := slices.IndexFunc(words, func(w string) bool { return w[0] == '#' }); comment >= 0 {
			words = words[:comment]
		}
		switch {
		case len(words) == 0:
			continue
		case len(words) != 2:
			return nil, fmt.Errorf("line %d is not NAME KEY", i+1)
		case lineOf[words[1]] != 0:
			return nil, fmt.Errorf("line %d repeats the key of line %d; give each caller its own", i+1, lineOf[words[1]])
		}
		lineOf[words[1]] = i + 1
		keys = append(keys, key{words[0], sha256.Sum256([]byte(words[1]))})
	}
	return keys, nil
}
