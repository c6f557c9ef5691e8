package refs

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
)

var errNoTable = errors.New("not a table")
var errWide = errors.New("it has a row of over 20,000 cells; send only the columns that name pull requests")

// addGHRows reads what gh pr list and gh search prs print into a pipe. Their
// rows have no header, so each is known by its column of states.
func (l *List) addGHRows(input string) error {
	states := []string{"open", "draft", "merged", "closed"}
	for line := range strings.Lines(input) {
		err := errNoTable
		switch cells := strings.SplitN(strings.TrimSpace(line), "\t", maxCells+1); {
		case len(cells) > maxCells:
			return errWide
		case cells[0] == "": // a blank line
			continue
		case len(cells) > 2 && strings.Contains(cells[0], "/") && isAny(cells[2], states...): // repository, number, state, …
			err = l.addRecord(cells[1:2], cells[:1], nil)
		case len(cells) > 3 && isAny(cells[3], states...): // number, title, branch, state, …
			err = l.addRecord(cells[:1], nil, cells)
		}
		if err != nil {
			return errNoTable
		}
	}
	return nil
}

// isAny ignores case without making a copy of cell, which may be nearly all of the input.
func isAny(cell string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(cell, word) })
}

// A header says how a table's rows are split, and which of their cells count.
type header struct {
	names        []string
	delimiter    rune
	pulls, repos []int // columns
}

// findHeader reads line as a header, split in whichever way gives most columns.
func findHeader(line string) (best *header) {
	for _, delimiter := range "\t;," {
		h := &header{names: cellsOf(line, delimiter), delimiter: delimiter}
		for i, name := range h.names {
			if isAny(name, "number", "pr", "url") {
				h.pulls = append(h.pulls, i)
			} else if isAny(name, "repo", "repository", "repository.nameWithOwner") {
				h.repos = append(h.repos, i)
			}
		}
		if h.pulls != nil && (best == nil || len(h.names) > len(best.names)) {
			best = h
		}
	}
	return best
}

// addTable reads CSV or TSV with a header, which may have titles above it.
func (l *List) addTable(input string) error {
	lines := strings.SplitAfterN(input, "\n", maxTitles+2)
	for i, line := range lines[:min(len(lines), maxTitles+1)] {
		if isWide(line, '\t') || isWide(line, ';') || isWide(line, ',') {
			return errWide
		}
		h := findHeader(line)
		if h == nil {
			continue
		}
		for j, title := range lines[:i] {
			if l.holdsPulls(title, h) {
				return fmt.Errorf("line %d, %s, stands above the header in line %d; move the header to the top", j+1, text.Quote(strings.TrimSpace(title)), i+1)
			}
		}
		return l.addRows(h, strings.Repeat("\n", i+1)+strings.Join(lines[i+1:], "")) // blank lines keep the numbering
	}
	for _, delimiter := range "\t;," {
		if n := len(cellsOf(lines[0], delimiter)); n > 1 && len(lines) > 1 && n == len(cellsOf(lines[1], delimiter)) {
			return fmt.Errorf("%s looks like a table's first line, but names no number, pr or url column; add such a header, "+
				"or for prose use `stillopen scan`", text.Quote(strings.TrimSpace(lines[0])))
		}
	}
	return errNoTable
}

// holdsPulls reports whether a line above h names pull requests, as "12" does.
// Skipping it as a title would lose them in silence.
func (l *List) holdsPulls(line string, h *header) bool {
	scratch := NewList(l.host)
	if scratch.AddWords(line) == nil {
		return !scratch.Empty()
	}
	return scratch.addRow(h, cellsOf(line, h.delimiter)) == nil || scratch.addGHRows(line) == nil
}

func (l *List) addRows(h *header, body string) error {
	if h.delimiter == '\t' {
		asQuoted, err := h.fitting(body)
		asUnquoted, _ := h.fitting(disarmQuotes(body))
		if err != nil {
			body = disarmQuotes(body)
		} else if asUnquoted > asQuoted {
			return errors.New("a cell that starts with a quotation mark runs on over lines that look like rows; remove the mark, or save the table as CSV")
		}
	}
	found := false
	err := eachRow(body, h.delimiter, func(cells []string) error {
		if slices.Equal(cells, h.names) { // as when files are joined
			return nil
		}
		found = true
		return l.addRow(h, cells)
	})
	if err == nil && !found {
		return fmt.Errorf("there is no row under the header %s; send [] to mean no pull requests, or for prose use `stillopen scan`",
			text.Quote(strings.Join(h.names, string(h.delimiter))))
	}
	return err
}

// fitting counts the rows of body that are as wide as h.
func (h *header) fitting(body string) (n int, err error) {
	err = eachRow(body, h.delimiter, func(cells []string) error {
		if len(cells) == len(h.names) {
			n++
		}
		return nil
	})
	return n, err
}

func (l *List) addRow(h *header, cells []string) error {
	if len(cells) != len(h.names) { // its columns may have shifted
		return fmt.Errorf("%s has %d cells, and the header has %d; quote any cell that holds a %q",
			text.Quote(strings.Join(cells, string(h.delimiter))), len(cells), len(h.names), h.delimiter)
	}
	pick := func(columns []int) (words []string) {
		for _, i := range columns {
			words = append(words, cells[i])
		}
		return filled(words...)
	}
	return l.addRecord(pick(h.pulls), pick(h.repos), cells)
}

// eachRow reads body as CSV does, one row at a time, and hands on the trimmed cells of each that is not blank.
func eachRow(body string, delimiter rune, take func(cells []string) error) error {
	if isWide(body, delimiter) {
		return errWide
	}
	r := csv.NewReader(bufio.NewReaderSize(strings.NewReader(body), len(body)+1)) // or a long line is copied again and again as it is read
	r.Comma = delimiter
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = delimiter != '\t'
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("the table is not valid CSV: %w", err)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			continue
		}
		if err := take(cells); err != nil {
			line, _ := r.FieldPos(0)
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// isWide reports whether a row of body has too many cells. Package csv has no
// such limit, and would take 40 bytes for each before they could be counted.
func isWide(body string, delimiter rune) bool {
	delimiters := 0
	quoted := false
	for _, char := range body {
		switch {
		case char == '"':
			quoted = !quoted
		case char == '\n' && !quoted:
			delimiters = 0
		case char == delimiter && !quoted:
			delimiters++
		}
		if delimiters == maxCells {
			return true
		}
	}
	return false
}

// disarmQuotes turns " into ', which means nothing to package csv. Many programs
// write TSV with no quoting at all, so the mark in `5" disk` is just a character.
func disarmQuotes(tsv string) string { return strings.ReplaceAll(tsv, `"`, "'") }

// cellsOf splits one line, and returns nil if it cannot.
func cellsOf(line string, delimiter rune) (cells []string) {
	err := eachRow(line, delimiter, func(row []string) error {
		cells = row
		return nil
	})
	if err != nil && delimiter == '\t' && strings.Contains(line, `"`) {
		return cellsOf(disarmQuotes(line), delimiter)
	}
	return cells
}
