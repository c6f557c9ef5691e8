// Package text reads what people have saved, and shows it back to them safely.
package text

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns r as UTF-8 with no BOM. PowerShell and Notepad write one, and often UTF-16.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, textunicode.BOMOverride(transform.Nop))
}

// Read returns all that [Decode] does. It fails if that is over the given size.
func Read(r io.Reader, mostMiB int) (string, error) {
	var b strings.Builder
	if _, err := io.Copy(&b, io.LimitReader(Decode(r), int64(mostMiB)<<20+1)); err != nil {
		return "", err
	}
	if b.Len() > mostMiB<<20 {
		return "", fmt.Errorf("it is over %d MiB; send only the part that names pull requests", mostMiB)
	}
	return b.String(), nil
}

// Of returns the text of a saved file, as [Decode] and [Plain] leave it.
func Of(saved []byte) string {
	decoded, _ := io.ReadAll(Decode(bytes.NewReader(saved))) // what cannot be decoded is replaced
	return Plain(string(decoded))
}

// Plain returns s without a terminal's colour codes, and with \n as each line's end.
func Plain(s string) string {
	if strings.Contains(s, "\x1b") {
		s = regexp.MustCompile(`\x1b\[[0-9;]*[mK]`).ReplaceAllString(s, "")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s)
}

// Printable escapes whatever a terminal might act on.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// Quote shows a user's word in a message, at a bounded length.
func Quote(word string) string {
	const most = 120
	if len(word) > most {
		word = strings.ToValidUTF8(word[:most], "") + "…"
	}
	return strconv.Quote(word)
}
