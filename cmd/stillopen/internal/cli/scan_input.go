package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/claims"
	"stillopen/cmd/stillopen/internal/text"
)

const maxTextMiB = 4

// parseTime reads RFC 3339, a date in UTC, or how long before now.
func parseTime(s string, now time.Time) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if t, err := time.Parse(layout, strings.ToUpper(s)); err == nil {
			return t.Add(time.Nanosecond), nil // never the zero time, which would turn the rule off
		}
	}
	if number, ok := strings.CutSuffix(s, "d"); ok {
		if days, err := strconv.ParseUint(number, 10, 16); err == nil {
			return now.UTC().AddDate(0, 0, -int(days)), nil
		}
	}
	if ago, err := time.ParseDuration(s); err == nil && ago > 0 {
		return now.Add(-ago), nil
	}
	return time.Time{}, fmt.Errorf("%s is not a time; give one such as 2026-07-30T09:00:00Z or 2026-07-30, or how long ago: 90m, 24h or 7d", text.Quote(s))
}

// readFile reads what a file, or standard input for "-", says of pull requests.
func readFile(name string, stdin io.Reader, host string) (claims.Reading, error) {
	r := stdin
	if name != "-" {
		f, err := os.Open(name)
		if err != nil {
			return claims.Reading{}, err
		}
		defer f.Close()
		r = f
	}
	s, err := text.Read(r, maxTextMiB)
	if err != nil {
		return claims.Reading{}, err
	}
	if strings.Contains(s, "\x00") { // nothing would be found in it, which must not pass for "nothing is stale"
		return claims.Reading{}, errors.New("it is not text, or it is UTF-16 with no byte order mark; save it as UTF-8")
	}
	return claims.Read(text.Plain(s), host)
}

// unreadable words the error of [readFile], and names the file just once.
func unreadable(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return usagef("cannot read %s: %w", text.Quote(name), err)
}
