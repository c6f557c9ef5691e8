package refs

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
)

// AddInput adds a list that a tool has printed or a person has saved. It
// chooses the list's form once, and all of the input must then be in that form.
func (l *List) AddInput(r io.Reader) error {
	input, err := text.Read(r, maxInputMiB)
	if err != nil {
		return err
	}
	input = unfence(text.Plain(input))
	if strings.TrimFunc(input, separator) == "" {
		// This is what a failed command leaves in a pipe, and must not pass as "all open".
		return errors.New("it is empty; send [] to mean no pull requests")
	}

	notWords := NewList(l.host).AddWords(input)
	switch {
	case notWords == nil:
		if err := refuseGrouped(input); err != nil {
			return err
		}
		return l.AddWords(input)
	case isJSON(input):
		return l.addJSON(input)
	}
	t, err := l.findTable(input)
	switch {
	case err != nil:
		return err
	case t == nil:
		return notWords
	default:
		return l.addTable(t)
	}
}

// unfence takes off the Markdown fence that a chat puts around a list. It keeps the lines' numbers.
func unfence(input string) string {
	for _, fence := range []string{"```", "~~~"} {
		before, rest, _ := strings.Cut(input, fence)
		info, body, _ := strings.Cut(rest, "\n")
		body, closed := strings.CutSuffix(strings.TrimSpace(body), fence)
		if closed && strings.TrimSpace(before) == "" && isLanguage(strings.TrimLeft(info, "`~")) {
			return before + "\n" + strings.TrimRight(body, fence[:1])
		}
	}
	return input
}

// isLanguage reports whether what follows a fence is at most a language's name. Anything else could be a reference.
func isLanguage(info string) bool {
	return regexp.MustCompile(`^ ?([A-Za-z]\w*)? *$`).MatchString(info)
}

// refuseGrouped refuses a spreadsheet's column of numbers with thousands
// separators. A comma separates numbers, so one "16,129" is two, but line after
// line of those would check the wrong pull requests.
func refuseGrouped(input string) error {
	grouped := regexp.MustCompile(`^#?[1-9]\d?[, \x{A0}\x{202F}]\d{3}$`)
	count := 0
	for line := range listItems(input) {
		if grouped.MatchString(line) {
			count++
		}
		if count == 2 {
			return fmt.Errorf("%s could be one number or two; put one on each line, with no thousands separator", text.Quote(line))
		}
	}
	return nil
}
