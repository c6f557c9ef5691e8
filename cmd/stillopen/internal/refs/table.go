package refs

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
)

var errNoTable = errors.New("not a table")

// readGHRows reads what gh pr list and gh search prs print into a pipe. Their
// rows have no header, so each is known by its column of states.
func (l *List) readGHRows(input string) (entries []entry, ok bool) {
	isState := func(s string) bool {
		return slices.Contains([]string{"open", "draft", "merged", "closed"}, strings.ToLower(s))
	}
	for line := range strings.Lines(input) {
		var e entry
		err := errNoTable
		switch cells := strings.Split(strings.TrimSpace(line), "\t"); {
		case cells[0] == "": // a blank line
			continue
		case len(cells) > 2 && strings.Contains(cells[0], "/") && isState(cells[2]): // repository, number, state, …
			e, err = l.readRecord(cells[1:2], cells[:1], nil)
		case len(cells) > 3 && isState(cells[3]): // number, title, branch, state, …
			e, err = l.readRecord(cells[:1], nil, cells)
		}
		if err != nil {
			return nil, false
		}
		entries = append(entries, e)
	}
	return entries, true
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
			switch strings.ToLower(name) {
			case "number", "pr", "url":
				h.pulls = append(h.pulls, i)
			case "repo", "repository", "repository.namewithowner":
				h.repos = append(h.repos, i)
			}
		}
		if h.pulls != nil && (best == nil || len(h.names) > len(best.names)) {
			best = h
		}
	}
	return best
}

// readTable reads CSV or TSV with a header, which may have titles above it.
func (l *List) readTable(input string) ([]entry, error) {
	const mostTitles = 100

	lines := strings.SplitAfterN(input, "\n", mostTitles+2)
	for i, line := range lines[:min(len(lines), mostTitles+1)] {
		h := findHeader(line)
		if h == nil {
			continue
		}
		for j, title := range lines[:i] {
			if l.holdsPulls(title, h) {
				return nil, fmt.Errorf("line %d, %s, stands above the header in line %d; move the header to the top", j+1, text.Quote(strings.TrimSpace(title)), i+1)
			}
		}
		return l.readRows(h, strings.Repeat("\n", i+1)+strings.Join(lines[i+1:], "")) // blank lines keep the numbering
	}
	for _, delimiter := range "\t;," {
		if n := len(cellsOf(lines[0], delimiter)); n > 1 && len(lines) > 1 && n == len(cellsOf(lines[1], delimiter)) {
			return nil, fmt.Errorf("%s looks like a table's first line, but names no number, pr or url column; add such a header, "+
				"or for prose use `stillopen scan`", text.Quote(strings.TrimSpace(lines[0])))
		}
	}
	return nil, errNoTable
}

// holdsPulls reports whether a line above h names pull requests, as "12" does.
// Skipping it as a title would lose them in silence.
func (l *List) holdsPulls(line string, h *header) bool {
	if entries, err := l.readWords(line); err == nil {
		return len(entries) > 0
	}
	_, notRow := l.readRow(h, cellsOf(line, h.delimiter))
	_, fromGH := l.readGHRows(line)
	return notRow == nil || fromGH
}

func (l *List) readRows(h *header, body string) (entries []entry, _ error) {
	rows, err := split(body, h.delimiter)
	if err != nil {
		return nil, fmt.Errorf("the table is not valid CSV: %w", err)
	}
	if h.delimiter == '\t' && h.fitting(splitUnquoted(body)) > h.fitting(rows) {
		return nil, errors.New("a cell that starts with a quotation mark runs on over lines that look like rows; remove the mark, or save the table as CSV")
	}
	for _, row := range rows {
		if row.blank() || slices.Equal(row.cells, h.names) { // as when files are joined
			continue
		}
		e, err := l.readRow(h, row.cells)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.line, err)
		}
		entries = append(entries, e)
	}
	if entries == nil {
		return nil, fmt.Errorf("there is no row under the header %s; send [] to mean no pull requests, or for prose use `stillopen scan`",
			text.Quote(strings.Join(h.names, string(h.delimiter))))
	}
	return entries, nil
}

// fitting counts the rows that are as wide as h, and not blank.
func (h *header) fitting(rows []row) (n int) {
	for _, row := range rows {
		if len(row.cells) == len(h.names) && !row.blank() {
			n++
		}
	}
	return n
}

func (l *List) readRow(h *header, cells []string) (entry, error) {
	if len(cells) != len(h.names) { // its columns may have shifted
		return entry{}, fmt.Errorf("%s has %d cells, and the header has %d; quote any cell that holds a %q",
			text.Quote(strings.Join(cells, string(h.delimiter))), len(cells), len(h.names), h.delimiter)
	}
	pick := func(columns []int) (words []string) {
		for _, i := range columns {
			words = append(words, cells[i])
		}
		return filled(words...)
	}
	return l.readRecord(pick(h.pulls), pick(h.repos), cells)
}

type row struct {
	line  int
	cells []string // trimmed
}

func (r row) blank() bool { return strings.Join(r.cells, "") == "" }

// split reads rows as CSV does. Many programs write TSV with no quoting at all,
// so a stray quote there is just a character.
func split(body string, delimiter rune) (rows []row, _ error) {
	r := csv.NewReader(strings.NewReader(body))
	r.Comma = delimiter
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = delimiter != '\t'
	for {
		cells, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil && delimiter == '\t':
			return splitUnquoted(body), nil
		case err != nil:
			return nil, err
		}
		line, _ := r.FieldPos(0)
		rows = append(rows, row{line, trimEach(cells)})
	}
}

func splitUnquoted(body string) (rows []row) {
	for line := range strings.Lines(body) {
		rows = append(rows, row{len(rows) + 1, trimEach(strings.Split(line, "\t"))})
	}
	return rows
}

func trimEach(cells []string) []string {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// cellsOf splits one line, and returns nil if it cannot.
func cellsOf(line string, delimiter rune) []string {
	if rows, _ := split(line, delimiter); len(rows) > 0 {
		return rows[0].cells
	}
	return nil
}
