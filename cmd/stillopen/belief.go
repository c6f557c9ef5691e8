package main

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stillopen/schema"
)

// gh can print whole descriptions beside each number.
const maxInput = 16 << 20

// A belief is the pull requests that check was given.
type belief struct {
	host    string
	repo    schema.Repo // named by URLs; zero if there were none
	numbers []int       // distinct, in the order given
}

func readBelief(args []string, stdin io.Reader, host string) (*belief, error) {
	b := &belief{host: host, numbers: []int{}}
	piped := false
	for _, arg := range args {
		var err error
		if arg != "-" {
			err = b.addText(arg)
		} else if !piped {
			piped = true
			if err = b.addInput(stdin); err != nil {
				err = fmt.Errorf("standard input: %w", err)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if len(b.numbers) == 0 && !piped {
		return nil, errors.New("no pull requests: give numbers, URLs, or - for standard input (in a shell, quote '#123')")
	}
	return b, nil
}

func (b *belief) addInput(stdin io.Reader) error {
	// PowerShell and Notepad write a BOM, and often UTF-16.
	decoded := transform.NewReader(stdin, textunicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxInput+1))
	text := strings.TrimSpace(string(data))
	switch {
	case err != nil:
		return err
	case len(data) > maxInput:
		return errors.New("it is over 16 MiB; send only the numbers")
	case strings.HasPrefix(text, "["):
		return b.addJSON(text)
	case strings.TrimFunc(text, separator) == "":
		// This is what a failed command leaves in a pipe, and must not pass as "all open".
		return errors.New("it is empty; send [] to mean no pull requests")
	}
	// A comma separates numbers, so "16,129" is two. But line after line of
	// those is a spreadsheet's column, and would check the wrong pull requests.
	grouped := regexp.MustCompile(`(?m)^#?[1-9]\d?[, \x{A0}\x{202F}]\d{3}\r?$`).FindAllString(text, 2)
	if len(grouped) == 2 {
		return fmt.Errorf("%s could be one number or two; put one on each line, with no thousands separator", quote(strings.TrimSpace(grouped[0])))
	}
	return b.addText(text)
}

func separator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func (b *belief) addText(text string) error {
	for word := range strings.FieldsFuncSeq(text, separator) {
		if err := b.addWord(word); err != nil {
			return err
		}
	}
	return nil
}

func (b *belief) addWord(word string) error {
	if strings.Contains(word, "://") {
		return b.addURL(word)
	}
	n, ok := schema.ParseNumber(word)
	if !ok {
		return fmt.Errorf("%s is not a pull request; give 123, #123 or its URL", quote(word))
	}
	return b.add(n)
}

func (b *belief) addURL(word string) error {
	repo, n, ok := pullAt(word, b.host)
	if !ok {
		return fmt.Errorf("%s is not of the form https://%s/OWNER/NAME/pull/NUMBER (--host sets the host)", quote(word), b.host)
	}
	if !b.repo.IsZero() && b.repo.Key() != repo.Key() {
		return fmt.Errorf("%s is in %s, and an earlier URL in %s; check one repository at a time", quote(word), repo, b.repo)
	}
	b.repo = repo
	return b.add(n)
}

// pullAt reads the URL of a pull request on host, or of one of its tabs.
func pullAt(word, host string) (_ schema.Repo, number int, ok bool) {
	u, err := url.Parse(word)
	if err != nil || u.Scheme != "https" || u.User != nil || !strings.EqualFold(u.Host, host) {
		return schema.Repo{}, 0, false
	}
	parts := strings.Split(u.Path, "/") // "", OWNER, NAME, "pull", NUMBER, ...
	if len(parts) < 5 || parts[3] != "pull" || slices.Contains(parts, "..") || strings.Count(word, "://") > 1 {
		return schema.Repo{}, 0, false
	}
	repo, err := schema.ParseRepo(parts[1]+"/"+parts[2], host)
	number, ok = schema.ParseNumber(parts[4])
	return repo, number, ok && err == nil
}

// addJSON reads an array of numbers, or of objects as gh prints them.
func (b *belief) addJSON(text string) error {
	var items []jsontext.Value
	if err := json.Unmarshal([]byte(text), &items, jsontext.AllowInvalidUTF8(true)); err != nil {
		return fmt.Errorf("%s is not one JSON array: %w", quote(text), err)
	}
	for _, item := range items {
		if err := b.addItem(item); err != nil {
			return err
		}
	}
	return nil
}

func (b *belief) addItem(item jsontext.Value) error {
	number := item
	var fields map[string]jsontext.Value
	if json.Unmarshal(item, &fields, jsontext.AllowInvalidUTF8(true)) == nil {
		number = fields["number"]
	}
	digits, fraction, _ := strings.Cut(string(number), ".") // some programs write 7 as 7.0
	n, ok := schema.ParseNumber(digits)
	if !ok || strings.Trim(fraction, "0") != "" {
		return fmt.Errorf(`%s is not a pull request; give an array such as [123] or [{"number": 123}]`, quote(string(item)))
	}
	// The same number in another repository is another pull request, so a URL
	// beside the number sets the repository, as any URL does.
	var link string
	if json.Unmarshal(fields["url"], &link) == nil && strings.HasSuffix(link, "/pull/"+digits) {
		return b.addURL(link)
	}
	return b.add(n)
}

func (b *belief) add(n int) error {
	if slices.Contains(b.numbers, n) {
		return nil
	}
	if len(b.numbers) == schema.MaxBelieved {
		return fmt.Errorf(`more than %d pull requests, from "%d" on; check them %[1]d at a time`, schema.MaxBelieved, n)
	}
	b.numbers = append(b.numbers, n)
	return nil
}
