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

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stillopen/schema"
)

// gh can print whole descriptions beside each number.
const maxInput = 16 << 20

// A belief is the pull requests that check was given.
type belief struct {
	host    string
	repo    schema.Repo // zero unless the input names one
	numbers []int       // distinct, in the order given
}

func readBelief(args []string, stdin io.Reader, host string) (*belief, error) {
	b := &belief{host: host, numbers: []int{}}
	piped := false
	for _, arg := range args {
		var err error
		switch {
		case strings.TrimSpace(arg) == "": // as "$(a failed command)" is
			err = errors.New(`an argument is empty (""); give a pull request, or leave it out`)
		case arg != "-":
			err = b.addText(arg)
		case !piped:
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
	if err := b.locate(repo, word); err != nil {
		return err
	}
	return b.add(n)
}

// locate sets the repository that word names.
func (b *belief) locate(repo schema.Repo, word string) error {
	if !b.repo.IsZero() && b.repo.Key() != repo.Key() {
		return fmt.Errorf("%s is in %s, and an earlier one in %s; check one repository at a time", quote(word), repo, b.repo)
	}
	b.repo = repo
	return nil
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
