package claims

import "slices"

const (
	widestTable   = 32 // columns whose header counts
	longestHeader = 4  // in tokens
)

// cells splits a row at its bars.
func cells(row []token) (all [][]token) {
	if row[0].word == "|" {
		row = row[1:]
	}
	for len(row) > 0 {
		n := slices.IndexFunc(row, func(t token) bool { return t.word == "|" })
		if n < 0 {
			return append(all, row)
		}
		all = append(all, row[:n])
		row = row[n+1:]
	}
	return all
}

// headers returns the words that head each column. A long header counts as none.
func headers(row []token) [][]token {
	columns := cells(slices.Clone(row))
	for i, cell := range columns {
		columns[i] = slices.DeleteFunc(cell, func(t token) bool { return t.isReference() || t.is(boundary) })
		if len(columns[i]) > longestHeader || i >= widestTable {
			columns[i] = nil
		}
	}
	return columns
}

// withHeaders makes a sentence of a row. A cell that starts with a reference is
// read after its header, as in "blocked by #1", and a date or a yes under
// "Merged" as that word.
func withHeaders(row []token, columns [][]token) []token {
	words := make([]token, 0, 2*len(row))
	for column, cell := range cells(row) {
		if column < len(columns) && len(cell) > 0 {
			header, answer := columns[column], cell[0].word
			effect, _ := match(header, true)
			switch {
			case answer == reference:
				words = append(words, header...)
			case effect != ended && effect != over: // the cell stands as it is
			case answer == "no" || answer == "not":
				cell = append([]token{newToken("not")}, header...)
			case answer == "yes" || answer == ticked || answer == opaque || answer == digits || wordAt(cell, 1) == digits:
				cell = header
			}
		}
		words = append(words, cell...)
		words = append(words, newToken("|"))
	}
	return words
}
