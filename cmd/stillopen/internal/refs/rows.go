package refs

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

var errWide = errors.New("it has a row of over 20,000 cells; send only the columns that name pull requests")

// readCSV hands take each row of body. It is the only place where a table is split into cells.
func readCSV(body string, delimiter rune, take func(cells []string) error) error {
	if isWide(body, delimiter) {
		return errWide
	}
	// With a smaller buffer, a long line would be copied again and again as it is read.
	r := csv.NewReader(bufio.NewReaderSize(strings.NewReader(body), len(body)+1))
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
		if err := take(cells); err != nil {
			line, _ := r.FieldPos(0)
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// eachRow is [readCSV] with the cells trimmed, and without the blank rows.
func eachRow(body string, delimiter rune, take func(cells []string) error) error {
	return readCSV(body, delimiter, func(cells []string) error {
		blank := true
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
			blank = blank && cells[i] == ""
		}
		if blank {
			return nil
		}
		return take(cells)
	})
}

// cellsOf splits one line, and returns nil if it cannot.
func cellsOf(line string, delimiter rune) (cells []string) {
	line, _ = settleQuotes(line, delimiter) // one line hides no rows
	_ = eachRow(line, delimiter, func(row []string) error {
		cells = row
		return nil
	})
	return cells
}

// isWide reports whether a row of body has too many cells. Package csv has no
// such limit, and would take 40 bytes for each before they could be counted.
func isWide(body string, delimiter rune) bool {
	count := 0
	quoted := false
	for _, char := range body {
		switch {
		case char == '"':
			quoted = !quoted
		case char == '\n' && !quoted:
			count = 0
		case char == delimiter && !quoted:
			count++
		}
		if count == maxCells {
			return true
		}
	}
	return false
}

// settleQuotes allows for the two kinds of TSV. Spreadsheets quote cells as in CSV.
// Most other programs quote nothing, so that the mark in `5" disk` is just a character.
// A body is of the second kind if it is not valid CSV, and is refused if it could be either.
func settleQuotes(body string, delimiter rune) (string, error) {
	if delimiter != '\t' || !strings.Contains(body, `"`) {
		return body, nil
	}
	switch valid, ambiguous := tryQuoted(body); {
	case !valid:
		return disarmQuotes(body), nil
	case ambiguous:
		return "", errors.New("a cell that starts with a quotation mark runs on over lines that look like rows; remove the mark, or save the table as CSV")
	default:
		return body, nil
	}
}

// tryQuoted reads tsv as a spreadsheet would have written it.
func tryQuoted(tsv string) (valid, ambiguous bool) {
	err := readCSV(tsv, '\t', func(cells []string) error {
		ambiguous = ambiguous || hidesRows(cells)
		return nil
	})
	return err == nil, ambiguous
}

// disarmQuotes turns " into ', which means nothing to package csv.
func disarmQuotes(tsv string) string { return strings.ReplaceAll(tsv, `"`, "'") }

// hidesRows reports whether one row of TSV would be several of the same width
// if nothing were quoted. Two stray marks can so pair up, and swallow the rows between them.
func hidesRows(cells []string) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return false
	}
	rows := 0
	for line := range strings.Lines(strings.Join(cells, "\t")) {
		if strings.Count(line, "\t") == len(cells)-1 {
			rows++
		}
	}
	return rows > 1
}
