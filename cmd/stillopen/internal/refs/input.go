package refs

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
)

// AddInput adds a list that a tool has printed or a person has saved: words,
// JSON or a table.
func (l *List) AddInput(r io.Reader) error {
	input, err := text.Read(r, maxInputMiB)
	if err != nil {
		return err
	}
	input = unwrapInput(input)
	if strings.TrimFunc(input, separator) == "" {
		// This is what a failed command leaves in a pipe, and must not pass as "all open".
		return errors.New("it is empty; send [] to mean no pull requests")
	}
	notWords := l.try((*List).AddWords, input)
	switch {
	case notWords == nil:
		return refuseGrouped(input)
	case isJSON(strings.TrimSpace(input)):
		return l.addJSON(strings.TrimSpace(input))
	}
	if err := l.try((*List).addGHRows, input); !errors.Is(err, errNoTable) {
		return err
	}
	if err := l.addTable(input); !errors.Is(err, errNoTable) {
		return err
	}
	return notWords
}

// unwrapInput takes off what terminals, editors and chats put around a list.
// It keeps the lines' numbers.
func unwrapInput(input string) string {
	input = text.Plain(input)
	for _, fence := range []string{"```", "~~~"} {
		before, rest, _ := strings.Cut(input, fence)
		info, body, _ := strings.Cut(rest, "\n")
		body, closed := strings.CutSuffix(strings.TrimSpace(body), fence)
		// A language may follow the fence. Anything else there could be a reference.
		if closed && strings.TrimSpace(before) == "" && regexp.MustCompile(`^[`+"`"+`~]* ?([A-Za-z]\w*)? *$`).MatchString(info) {
			return before + "\n" + strings.TrimRight(body, fence[:1])
		}
	}
	return input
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
