package refs

import (
	"fmt"
	"slices"
	"strings"

	"stillopen/cmd/stillopen/internal/text"
)

// delimiters are those that a table may have.
const delimiters = "\t;,"

// A table is rows of CSV, and what their columns mean.
type table struct {
	rows      string // with a blank line for each one above them, to keep the lines' numbers
	delimiter rune
	header    []string // nil for the rows that gh prints
}

// findTable returns the table that input is, or nil. That is gh's rows, or else
// rows under a header, which may have titles above it.
func (l *List) findTable(input string) (*table, error) {
	if first, _, _ := strings.Cut(strings.TrimSpace(input), "\n"); l.isGHRow(first) {
		return &table{rows: disarmQuotes(input), delimiter: '\t'}, nil
	}
	lines := strings.SplitAfterN(input, "\n", maxTitles+2)
	for i, line := range lines[:min(len(lines), maxTitles+1)] {
		if strings.ContainsFunc(delimiters, func(d rune) bool { return isWide(line, d) }) {
			return nil, errWide
		}
		if t := asHeader(line); t != nil {
			return t, l.fill(t, lines[:i], lines[i+1:])
		}
	}
	if len(lines) > 1 && haveSameColumns(lines[0], lines[1]) {
		return nil, fmt.Errorf("%s looks like a table's first line, but names no number, pr or url column; add such a header, "+
			"or for prose use `stillopen scan`", quoteLine(lines[0]))
	}
	return nil, nil
}

// fill gives t the lines below its header. It refuses a title above the header
// that names pull requests, since skipping it would lose them in silence.
func (l *List) fill(t *table, above, below []string) (err error) {
	headerLine := len(above) + 1
	for i, title := range above {
		if l.namesPulls(title, t) {
			return fmt.Errorf("line %d, %s, stands above the header in line %d; move the header to the top", i+1, quoteLine(title), headerLine)
		}
	}
	t.rows, err = settleQuotes(strings.Repeat("\n", headerLine)+strings.Join(below, ""), t.delimiter)
	return err
}

// asHeader returns a table with line as its header, split in whichever way gives
// most columns. It returns nil if no column names a pull request.
func asHeader(line string) (best *table) {
	for _, delimiter := range delimiters {
		names := cellsOf(line, delimiter)
		if slices.ContainsFunc(names, isPullColumn) && (best == nil || len(names) > len(best.header)) {
			best = &table{delimiter: delimiter, header: names}
		}
	}
	return best
}

func isPullColumn(name string) bool { return isAny(name, "number", "pr", "url") }

func isRepoColumn(name string) bool {
	return isAny(name, "repo", "repository", "repository.nameWithOwner")
}

// isAny ignores case without making a copy of cell, which may be nearly all of the input.
func isAny(cell string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(cell, word) })
}

// namesPulls reports whether line is references, a row of t, or one of gh's.
func (l *List) namesPulls(line string, t *table) bool {
	scratch := NewList(l.host)
	if scratch.AddWords(line) == nil {
		return !scratch.Empty()
	}
	return scratch.addRow(t, cellsOf(line, t.delimiter)) == nil || l.isGHRow(line)
}

func (l *List) isGHRow(line string) bool {
	return NewList(l.host).addGHRow(cellsOf(disarmQuotes(line), '\t')) == nil
}

func haveSameColumns(a, b string) bool {
	return strings.ContainsFunc(delimiters, func(d rune) bool {
		columns := len(cellsOf(a, d))
		return columns > 1 && columns == len(cellsOf(b, d))
	})
}

func (l *List) addTable(t *table) error {
	if t.header == nil {
		return eachRow(t.rows, t.delimiter, l.addGHRow)
	}
	found := false
	err := eachRow(t.rows, t.delimiter, func(cells []string) error {
		if slices.Equal(cells, t.header) { // as when files are joined
			return nil
		}
		found = true
		return l.addRow(t, cells)
	})
	if err == nil && !found {
		return fmt.Errorf("there is no row under the header %s; send [] to mean no pull requests, or for prose use `stillopen scan`",
			quoteRow(t.header, t.delimiter))
	}
	return err
}

// addRow reads a row by the names in t's header.
func (l *List) addRow(t *table, cells []string) error {
	if len(cells) != len(t.header) { // its columns may have shifted
		return fmt.Errorf("%s has %d cells, and the header has %d; quote any cell that holds a %q",
			quoteRow(cells, t.delimiter), len(cells), len(t.header), t.delimiter)
	}
	r := record{others: cells}
	for i, name := range t.header {
		switch {
		case cells[i] == "":
		case isPullColumn(name):
			r.pulls = append(r.pulls, cells[i])
		case isRepoColumn(name):
			r.repos = append(r.repos, cells[i])
		}
	}
	return l.addRecord(r)
}

// addGHRow reads a row that gh prints into a pipe. It has no header, and is known by where its state is.
func (l *List) addGHRow(cells []string) error {
	for len(cells) > 0 && cells[0] == "" { // the row is indented
		cells = cells[1:]
	}
	hasStateAt := func(i int) bool { return i < len(cells) && isAny(cells[i], "open", "draft", "merged", "closed") }
	switch {
	case hasStateAt(2) && strings.Contains(cells[0], "/"): // gh search prs: repository, number, state
		return l.addRecord(record{pulls: cells[1:2], repos: cells[:1]})
	case hasStateAt(3): // gh pr list: number, title, branch, state
		return l.addRecord(record{pulls: cells[:1], others: cells})
	default:
		return fmt.Errorf("%s is not a row of `gh pr list` or `gh search prs`, as the first line is", quoteRow(cells, '\t'))
	}
}

func quoteLine(line string) string { return text.Quote(strings.TrimSpace(line)) }

func quoteRow(cells []string, delimiter rune) string {
	return text.Quote(strings.Join(cells, string(delimiter)))
}
